package nightcoast

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/tickshot/tickshot/gallery/internal/kit/ui"
	"github.com/tickshot/tickshot/raster"
)

var theme = ui.Theme{Plate: rgb(0x0c1226), Ink: rgb(0xe6f0ff), Accent: rgb(0x7cf5c8), Radius: 2}

func newHUD(g *game) *ui.View {
	return ui.New(theme, func(f *ui.Frame) {
		panel := ui.Panel{At: ui.BottomRight, Controls: g.Controls(), Cursor: &g.Cursor, Width: 200, Rows: []ui.Row{
			{Label: "Wraiths melted", Text: strconv.Itoa(g.Tally.Melted)},
			{Label: "Hearths lost", Text: strconv.Itoa(g.Tally.Lost)},
		}}
		switch g.Phase {
		case playing:
			drawWatch(f, g)
			return
		case title:
			panel.Title, panel.Banner, panel.Text, panel.Rows = "Nightcoast", true, "Hold the shore until dawn.", nil
			panel.Width = 230
		case paused:
			f.Dim()
			panel.At, panel.Title = ui.Center, "Paused"
		case frozen:
			panel.Title = hamletNames[g.fallen()] + " is dark"
		case dawn:
			panel.Title = "The shore held"
		case walked:
			panel.Title, panel.Text, panel.Rows = "The road is lit", "Every waymark is burning.", nil
		}
		f.Panel(panel)
	})
}

// drawWatch keeps to the bottom of the screen where it can, to leave the sky clear.
func drawWatch(f *ui.Frame, g *game) {
	controls, h := g.Controls(), g.hamlet()
	f.Buttons(ui.TopRight, controls[0])
	f.Buttons(ui.BottomRight, controls[1:]...)
	f.Values(ui.BottomLeft, ui.Value{Label: "Oil", Text: fmt.Sprintf("%d/%d", g.Warden.Oil, fullCan), Icon: drawDrop})
	if g.Calm {
		f.Values(ui.TopLeft, ui.Value{Label: "Waymarks", Text: fmt.Sprintf("%d/%d", g.Tally.Waymarks, waymarks)})
	} else {
		f.Values(ui.TopLeft,
			ui.Bar("Dawn", float32(g.Night)/nightTicks, rgb(0xffb3c0)),
			ui.Value{Label: hamletNames[h], Text: fmt.Sprintf("%d/%d", g.hearths(h), housesEach), Icon: drawHearth})
	}
	f.Message(g.Message, g.Now)
}

// icon fills a polygon whose corners are given in tenths of a box.
func icon(c *raster.Canvas, b raster.Box, hex uint32, xy ...float32) {
	var corners []raster.Point
	for p := range slices.Chunk(xy, 2) {
		corners = append(corners, raster.Point{X: mad(p[0], b.W/10, b.X), Y: mad(p[1], b.H/10, b.Y)})
	}
	c.Polygon(raster.Solid(rgb(hex)), corners...)
}

func drawDrop(c *raster.Canvas, b raster.Box) {
	icon(c, b, 0xffc257, 5, 0, 8.2, 5.6, 8, 8, 6.3, 9.6, 3.7, 9.6, 2, 8, 1.8, 5.6)
}

func drawHearth(c *raster.Canvas, b raster.Box) {
	icon(c, b, 0xe0584a, 5, 0.5, 10, 5, 8.5, 5, 8.5, 9.5, 1.5, 9.5, 1.5, 5, 0, 5)
	icon(c, b, 0xffe08a, 3.7, 5, 6.3, 5, 6.3, 8, 3.7, 8)
}
