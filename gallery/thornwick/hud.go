package thornwick

import "github.com/tickshot/tickshot/gallery/internal/kit/ui"

// theme is ink on parchment.
var theme = ui.Theme{Plate: rgb(0xf7ebcf), Ink: rgb(0x33221a), Accent: rgb(0x8e2f24), Shadow: rgb(0x2a1820), Radius: 3}

func newHUD(g *game) *ui.View {
	return ui.New(theme, func(f *ui.Frame) {
		panel := ui.Panel{At: ui.Left, Controls: g.Controls(), Cursor: &g.Cursor, Width: 215}
		switch g.Phase {
		case playing:
			drawStatus(f, g)
			return
		case title:
			panel.At, panel.Title, panel.Banner, panel.Text = ui.BottomLeft, "Thornwick", true, "Three favours before ten bells."
		case talking:
			panel.Title, panel.Text, panel.Prose, panel.Width = nameOf(g.Talk.With), script[g.Talk.Line].text, true, 270
		case journal:
			f.Dim()
			panel.At, panel.Title, panel.Rows = ui.Center, "Journal", g.record()
		case won:
			panel.Title, panel.Text = "Lantern Night!", "The frost turns back at the hedge, and Thornwick dances until dawn."
		case lost:
			panel.Title, panel.Text, panel.Rows = "Ten bells", "The bonfire is dark, and the frost has come to stay.", g.record()
		}
		f.Panel(panel)
		if g.Phase == title { // where a load may fail
			f.Message(g.Message, g.Now)
		}
	})
}

func (g *game) record() (rows []ui.Row) {
	for _, f := range g.favours() {
		rows = append(rows, ui.Row{Label: f.name, Text: f.progress()})
	}
	return rows
}

func drawStatus(f *ui.Frame, g *game) {
	controls := g.Controls()
	f.Buttons(ui.TopRight, controls[0])
	f.Values(ui.TopRight, ui.Value{Label: "Time", Text: ui.ClockFace(g.Clock.Now())})
	var favours []ui.Value
	for _, row := range g.record() {
		favours = append(favours, ui.Value{Label: row.Label, Text: row.Text})
	}
	f.Values(ui.TopLeft, favours...)
	f.Buttons(ui.BottomRight, controls[1:]...)
	if g.Taper > 0 {
		f.Values(ui.BottomLeft, ui.Bar("Taper", float32(g.Taper)/taperTicks, rgb(0xd9701c)))
	}
	f.Message(g.Message, g.Now)
}
