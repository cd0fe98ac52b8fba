package pierpressure

import (
	"fmt"

	"github.com/tickshot/tickshot/gallery/internal/kit/ui"
	"github.com/tickshot/tickshot/raster"
)

var theme = ui.Theme{
	Plate: raster.RGB(0x701a36), Ink: raster.RGB(0xfff4dc), Accent: raster.RGB(0xffc94a), Shadow: raster.RGB(0x2a0c22),
	Radius: 3,
}

func newHUD(g *game) *ui.View {
	return ui.New(theme, func(f *ui.Frame) {
		if g.Phase == playing {
			g.showPlay(f)
			return
		}
		if g.Phase == paused {
			f.Dim()
		}
		p := g.panel(f.Touch)
		p.Controls, p.Cursor = g.Controls(), &g.Cursor
		f.Panel(p)
	})
}

func (g *game) showPlay(f *ui.Frame) {
	f.Buttons(ui.TopRight, g.Controls()[:2]...)
	f.Values(ui.TopLeft,
		ui.Value{Label: g.today().name, Text: ui.ClockFace(g.Clock.Now())},
		ui.Value{Label: "Till", Text: pounds(g.Cash)},
		ui.Value{Label: "Rent due", Text: pounds(g.today().rent)},
		ui.Value{Label: "Barrow", Text: fmt.Sprintf("%d / %d", g.Porter.Crates, barrowSize)},
	)
	message := g.Message
	if message.Text == welcome && !f.Touch {
		message.Text = "Click a plot to build. Arrows push the barrow; hold Shift to load or stock."
	}
	f.Message(message, g.Now)
}

func row(label, text string) ui.Row { return ui.Row{Label: label, Text: text} }

func (g *game) panel(touch bool) ui.Panel {
	beside := ui.Right // of the open plot, so that it stays in sight
	if g.Plot > plots/2 {
		beside = ui.Left
	}
	accounts := []ui.Row{
		row("Sales", pounds(g.Today.Sales)), row("Stock and stalls", pounds(g.Today.Spent)),
		row("Rent", pounds(g.today().rent)), row("In the till", pounds(g.Cash)),
	}
	switch g.Phase {
	case naming:
		return ui.Panel{Title: "Name your pier", Text: g.Name + "_", Footer: fmt.Sprintf("Type up to %d letters, or leave it as %s", maxName, usualName)}
	case building:
		return ui.Panel{At: beside, Title: "Build a stall", Text: "You have " + pounds(g.Cash) + "."}
	case pricing:
		s := g.Stalls[g.Plot]
		return ui.Panel{At: beside, Title: trades[s.Trade].name, Footer: "Or type a price, from 1 to 9", Rows: []ui.Row{
			row("Price", pounds(s.Price)), row("Going rate", pounds(trades[s.Trade].fair)), row("Sold", fmt.Sprint(s.Sold)),
		}}
	case paused:
		p := ui.Panel{Title: "Paused at " + ui.ClockFace(g.Clock.Now()), Footer: "Hold Shift at the gate to load, and at a stall to stock it"}
		if touch {
			p.Footer = "Hold the deck at the gate to load, and at a stall to stock it"
		}
		for _, d := range season[g.Day-1:] {
			p.Rows = append(p.Rows, row(d.name, d.forecast+", "+pounds(d.rent)))
		}
		return p
	case ledger:
		next := season[g.Day]
		return ui.Panel{At: ui.Left, Title: g.today().name, Rows: accounts,
			Text: fmt.Sprintf("Next is %s: %s.\nThe rent will be %s.", next.name, next.forecast, pounds(next.rent))}
	case won:
		return ui.Panel{At: ui.Left, Title: "The pier is yours", Text: "The lease on " + g.Name + " is paid in full.", Rows: accounts}
	case lost:
		return ui.Panel{Title: "The bailiffs are in", Rows: accounts,
			Text: fmt.Sprintf("%s was %s short.", g.Name, pounds(g.today().rent-g.Cash))}
	}
	return ui.Panel{At: ui.TopLeft, Title: "Pier Pressure", Banner: true, Text: "Five stalls, three days, rent at midnight."}
}
