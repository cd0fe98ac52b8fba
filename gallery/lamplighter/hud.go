package lamplighter

import (
	"fmt"

	"github.com/tickshot/tickshot/gallery/internal/kit/ui"
	"github.com/tickshot/tickshot/raster"
)

var theme = ui.Theme{
	Plate: raster.RGB(0x090816), Ink: raster.RGB(0xf6ead0), Accent: raster.RGB(0xffc857), Shadow: raster.RGB(0x05040f),
}

// sideWidth is the width of a panel that leaves the street in sight, in ui units.
const sideWidth = 190

func newHUD(g *game) *ui.View {
	return ui.New(theme, func(f *ui.Frame) {
		s := g.street()
		p := ui.Panel{Controls: g.Controls(), Cursor: &g.Cursor}
		switch g.Phase {
		case playing:
			g.showPlay(f)
			return
		case title:
			p.At, p.Title, p.Banner, p.Text = ui.TopLeft, "Lamplighter", true, "Four dark streets, one flask of oil."
			if !f.Touch {
				p.Footer = "Arrow keys to walk"
			}
		case paused:
			f.Dim()
			p.Title, p.Text = "Paused", s.hint
		case lost:
			f.Dim()
			p.Title, p.Text = "Out of oil", fmt.Sprintf("%s stays dark: %d of %d lit.", s.name, g.Lit, s.lamps)
		case cleared:
			p.At, p.Width, p.Title, p.Text = ui.TopRight, sideWidth, s.name, fmt.Sprintf("Lit in %d moves.", len(g.History))
		case won:
			p.At, p.Width, p.Title = ui.TopRight, sideWidth, "All alight!"
			for i, moves := range g.Scores {
				p.Rows = append(p.Rows, ui.Row{Label: streets[i].name, Text: fmt.Sprintf("%d moves", moves)})
			}
		}
		f.Panel(p)
	})
}

func (g *game) showPlay(f *ui.Frame) {
	s := g.street()
	f.Buttons(ui.TopRight, g.Controls()[:2]...)
	if f.Touch {
		f.Pad(ui.Right)
	}
	f.Values(ui.TopLeft,
		ui.Value{Label: fmt.Sprintf("Street %d of %d", g.Level+1, len(streets)), Text: s.name},
		ui.Value{Label: "Lamps", Text: fmt.Sprintf("%d / %d", g.Lit, s.lamps)},
		ui.Value{Label: "Oil", Text: fmt.Sprint(g.Turn.Oil), Icon: func(c *raster.Canvas, b raster.Box) { c.Sprite(theArt().can, b) }},
	)
	f.Message(g.Message, g.Now)
}
