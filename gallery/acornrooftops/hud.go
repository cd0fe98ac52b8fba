package acornrooftops

import (
	"fmt"

	"github.com/tickshot/tickshot/gallery/internal/kit/ui"
	"github.com/tickshot/tickshot/raster"
)

var theme = ui.Theme{
	Plate: raster.RGB(0x35213f), Ink: raster.RGB(0xfff1d6), Accent: raster.RGB(0xffbe45), Shadow: raster.RGB(0x170d22),
}

func newHUD(g *game) *ui.View {
	return ui.New(theme, func(f *ui.Frame) {
		if g.Phase == playing || g.Phase == hurt {
			g.showPlay(f)
			return
		}
		if g.Phase == paused || g.Phase == lost {
			f.Dim()
		}
		p := g.panel(f.Touch)
		p.Controls, p.Cursor = g.Controls(), &g.Cursor
		f.Panel(p)
	})
}

func (g *game) showPlay(f *ui.Frame) {
	if controls := g.Controls(); g.Phase == playing {
		f.Buttons(ui.TopRight, controls[0])
		if f.Touch {
			f.Buttons(ui.BottomLeft, controls[1:3]...)
			f.Buttons(ui.BottomRight, controls[3])
		}
	}
	f.Values(ui.TopLeft,
		ui.Value{Label: fmt.Sprintf("Street %d of %d", g.Street+1, len(streets)), Text: g.street().name},
		ui.Value{Label: "Acorns", Text: fmt.Sprintf("%d / %d", g.Acorns, toll), Icon: art().acorn.icon},
		ui.Value{Label: "Hearts", Text: fmt.Sprint(g.Hearts), Icon: art().heart.icon},
	)
	f.Message(g.Message, g.Now)
}

func (g *game) panel(touch bool) ui.Panel {
	var hoard []ui.Row
	for i, acorns := range g.Hoard {
		hoard = append(hoard, ui.Row{Label: streets[i].name, Text: fmt.Sprintf("%d of %d", acorns, len(streets[i].acorns))})
	}
	switch g.Phase {
	case paused:
		return ui.Panel{Title: "Paused", Text: g.street().hint}
	case cleared:
		return ui.Panel{At: ui.Left, Title: "Acorns stored", Rows: hoard}
	case won:
		return ui.Panel{At: ui.Left, Title: "Ready for winter", Rows: hoard, Width: 230}
	case lost:
		return ui.Panel{Title: "A hungry winter", Text: fmt.Sprintf("You got as far as %s.", g.street().name)}
	}
	p := ui.Panel{
		At: ui.TopRight, Title: "Acorn Rooftops", Banner: true, Width: 340,
		Text: "Winter is near. Fill three oaks\nbefore the cats catch you.", Footer: "Left and right to run, up to jump and glide",
	}
	if touch {
		p.Footer = "Tap Jump to leap, and hold it to glide"
	}
	return p
}
