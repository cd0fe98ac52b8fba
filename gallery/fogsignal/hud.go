package fogsignal

import (
	"fmt"
	"strconv"

	"github.com/tickshot/tickshot/gallery/internal/kit/ui"
	"github.com/tickshot/tickshot/raster"
)

// The theme is a keeper's logbook: navy and red ink on cream paper.
var theme = ui.Theme{Plate: rgb(0xf1e8d2), Ink: rgb(0x1c2b3d), Accent: rgb(0xa82c26), Radius: 2, Heading: raster.Mono()}

func newHUD(g *game) *ui.View {
	return ui.New(theme, func(f *ui.Frame) {
		panel := ui.Panel{At: ui.Right, Controls: g.Controls(), Cursor: &g.Cursor, Width: 200}
		switch g.Phase {
		case playing:
			drawStatus(f, g)
			return
		case title:
			panel.At, panel.Width, panel.Banner = ui.BottomRight, 250, true
			panel.Title, panel.Text = "Fog Signal", "Boats follow your light.\nThe horn holds the rest."
		case paused:
			f.Dim()
			panel.Title, panel.Rows = "Paused", g.logbook()
		case won:
			panel.Title, panel.Text, panel.Rows = "Daybreak", "The fleet is in.", g.logbook()
		case lost:
			panel.Title, panel.Text, panel.Rows = "Relieved of duty", g.fate(g.LastLost), g.logbook()
		}
		f.Panel(panel)
	})
}

func outOf(n, all int) string { return fmt.Sprintf("%d of %d", n, all) }

func (g *game) logbook() []ui.Row {
	return []ui.Row{
		{Label: "Boats home", Text: outOf(g.Home, len(fleet))},
		{Label: "Boats lost", Text: strconv.Itoa(g.Lost)},
		{Label: "Horn blasts", Text: strconv.Itoa(g.Blasts)},
	}
}

func drawStatus(f *ui.Frame, g *game) {
	controls := g.Controls()
	f.Buttons(ui.TopRight, controls[0])
	f.Buttons(ui.BottomRight, controls[1])
	if f.Touch {
		f.Pad(ui.BottomLeft)
	}
	f.Values(ui.TopLeft, ui.Value{Label: "Home", Text: outOf(g.Home, len(fleet))}, ui.Value{Label: "Lost", Text: outOf(g.Lost, lossLimit)})
	f.Values(ui.TopRight, ui.Bar("Air", float32(g.Air)/fullAir, rgb(0x2b7a8c)))
	side := f.Points(78)
	drawChart(f.Canvas, f.Reserve(ui.TopRight, side, side), g)
	f.Message(g.Message, g.Now)
}

// drawChart shows what the fog and the camera hide: every rock, and every boat at sea.
func drawChart(c *raster.Canvas, box raster.Box, g *game) {
	const west, north, span = -36, -14, 104
	c.Push()
	defer c.Pop()
	c.FillBox(box, raster.Solid(theme.Plate))
	box = box.Inset(float32(box.W * 0.04))
	c.Clip(box)
	c.Translate(box.X, box.Y)
	c.Scale(box.W/span, box.H/span)
	c.Translate(-west, -north)
	c.Rect(west, north, span, span, rgb(0x27465a))
	c.Rect(west, north, span, shoreline-north, rgb(0x8a9a78))
	c.Rect(harbourMouth.X-mouthRadius, -8, 2*mouthRadius, 13, rgb(0x27465a))
	dot := func(at raster.Vec3, radius float32, hex uint32) { c.Circle(at.X, at.Z, radius, raster.Solid(rgb(hex))) }
	pool, light := g.Lamp.pool(), raster.Solid(raster.Alpha(lampColor, 0.5))
	c.Line(raster.Point{}, raster.Point{X: pool.X, Y: pool.Z}, raster.Pen{Width: 1.2}, light)
	c.Circle(pool.X, pool.Z, g.sight(), light)
	dot(raster.Vec3{}, stackRadius, 0x8a9a78)
	dot(raster.Vec3{}, 3.5, 0xa82c26)
	for _, r := range rocks {
		dot(r.at, r.radius, 0x0d1822)
	}
	for i, b := range g.Boats {
		if b.Voyage == atSea {
			dot(b.At, 4, 0xffffff)
			dot(b.At, 2.7, fleet[i].paint)
		}
	}
}
