package burrowrun

import (
	"fmt"

	"github.com/tickshot/tickshot/gallery/internal/kit/ui"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

var theme = ui.Theme{
	Plate: raster.RGB(0xfff6e3), Ink: raster.RGB(0x43302b), Accent: raster.RGB(0xff9a3c), Shadow: raster.RGB(0x2a1f33),
	Radius: 9,
}

func newHUD(g *game) *ui.View {
	return ui.New(theme, func(f *ui.Frame) {
		if g.Phase == playing || g.Phase == caught {
			g.showPlay(f)
			return
		}
		p := g.panel(f.Touch)
		p.Controls, p.Cursor = g.Controls(), &g.Cursor
		if g.Phase != title {
			f.Dim()
		}
		f.Panel(p)
	})
}

func (g *game) showPlay(f *ui.Frame) {
	if g.Phase == playing {
		f.Buttons(ui.TopRight, g.Controls()[0])
		if f.Touch {
			f.Pad(ui.Right)
		}
	}
	field := &g.Field
	f.Values(ui.TopLeft,
		ui.Value{Label: fmt.Sprintf("Field %d of %d", g.Level+1, len(levels)), Text: levels[g.Level].name},
		ui.Value{Label: "Carrots", Text: fmt.Sprintf("%d / %d", field.Picked, field.Picked+len(field.Carrots)), Icon: icon(brush.carrotIcon)},
		ui.Value{Label: "Lives", Text: fmt.Sprint(g.Lives), Icon: icon(brush.heart)},
		ui.Value{Label: "Time", Text: seconds(g.Time), Icon: icon(brush.watch)},
	)
	f.Message(g.Message, g.Now)
}

func (g *game) panel(touch bool) ui.Panel {
	var splits []ui.Row
	for i, ticks := range g.Splits {
		splits = append(splits, ui.Row{Label: levels[i].name, Text: fmt.Sprintf("%d ticks", ticks)})
	}
	switch g.Phase {
	case paused:
		return ui.Panel{Title: "Paused", Text: levels[g.Level].hint}
	case cleared:
		return ui.Panel{Title: "Safe underground", Rows: splits}
	case won:
		text := fmt.Sprintf("Every carrot in %s: a new best!", seconds(g.Time))
		if g.Best < g.Time {
			text = fmt.Sprintf("Every carrot in %s. Your best is %s.", seconds(g.Time), seconds(g.Best))
		}
		return ui.Panel{Title: "Home by nightfall", Text: text, Rows: splits}
	case lost:
		return ui.Panel{Title: "No supper tonight", Text: fmt.Sprintf("You got as far as %s.", levels[g.Level].name)}
	}
	p := ui.Panel{Title: "Burrow Run", Banner: true, Text: "Four fields, one hungry rabbit,\nand far too many foxes.", Footer: "Arrow keys to hop"}
	if touch {
		p.Footer = "Tap the arrows to hop"
	}
	return p
}

func seconds(ticks int) string {
	tenths := ticks * 10 / sim.DefaultTickRate
	return fmt.Sprintf("%d.%d s", tenths/10, tenths%10)
}

// icon fits a drawing of one cell into a value's box.
func icon(draw func(brush)) func(*raster.Canvas, raster.Box) {
	return func(c *raster.Canvas, b raster.Box) {
		c.Translate(b.X, b.Y)
		c.Scale(b.W/cell, b.H/cell)
		draw(brush{Canvas: c})
	}
}
