package tideline

import (
	"fmt"
	"strconv"

	"github.com/tickshot/tickshot/gallery/internal/kit/ui"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

var theme = ui.Theme{Plate: raster.RGB(0x14303c), Ink: raster.RGB(0xf6f0df), Accent: raster.RGB(0xffc65c), Radius: 7}

func newHUD(g *game) *ui.View {
	return ui.New(theme, func(f *ui.Frame) {
		panel := ui.Panel{At: ui.Left, Controls: g.Controls(), Cursor: &g.Cursor, Width: 210}
		switch g.Phase {
		case playing:
			drawStatus(f, g)
			return
		case title:
			panel.Title, panel.Banner, panel.Text = "Tideline", true, "Last the night.\nLight the beacon."
		case paused:
			f.Dim()
			panel.Title, panel.Rows = "Paused", g.record()
		case dead:
			panel.Title, panel.Text, panel.Rows = "You died", g.Player.Harm, g.record()
		case rescued:
			panel.Title, panel.Text, panel.Rows = "Rescued!", "A boat is putting off for you.", g.record()
		}
		f.Panel(panel)
		if g.Phase == title || g.Phase == dead { // where a load may fail
			f.Message(g.Message, g.Now)
		}
	})
}

func (g *game) record() []ui.Row {
	now := g.Clock.Now()
	return []ui.Row{{Label: fmt.Sprintf("Day %d", now.Day()), Text: ui.ClockFace(now)}, {Label: "Gathered", Text: strconv.Itoa(len(g.Used))}}
}

func drawStatus(f *ui.Frame, g *game) {
	p, now, controls := &g.Player, g.Clock.Now(), g.Controls()
	f.Buttons(ui.TopRight, controls[0])
	f.Values(ui.TopLeft,
		ui.Bar("Health", float32(p.Health)/full, raster.RGB(0xf2695c)),
		ui.Bar("Food", float32(p.Food)/full, raster.RGB(0x9bd35a)),
		ui.Bar("Warmth", float32(p.Warmth)/full, raster.RGB(0xffb347)))
	f.Values(ui.TopRight, ui.Value{Label: fmt.Sprintf("Day %d", now.Day()), Text: ui.ClockFace(now)})
	f.Values(ui.BottomLeft,
		ui.Value{Label: "Wood", Text: strconv.Itoa(p.Wood)},
		ui.Value{Label: "Flint", Text: strconv.Itoa(p.Flint)},
		ui.Value{Label: "Meals", Text: strconv.Itoa(p.Rations)})
	// Only what can be done now gets a button, which keeps the view clear.
	var actions []sim.Control
	for _, control := range controls[1:] {
		if control.Enabled {
			actions = append(actions, control)
		}
	}
	f.Buttons(ui.BottomRight, actions...)
	f.Message(g.Message, g.Now)
}
