package ui

import (
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// A Panel is a plate with any of a title, wrapped text, a table and a menu. It
// serves as a title screen, a pause menu, a result or a line of dialogue. When
// the screen is short, it grows wider and sets its menu in columns.
type Panel struct {
	At       Anchor
	Title    string
	Banner   bool // the title is the game's name, and is set large
	Text     string
	Rows     []Row
	Controls []sim.Control
	Cursor   *Cursor // marks the chosen control; if nil, the first enabled one is marked
	Footer   string  // small print, such as which keys to press
	Width    float32 // the width to try first, in units; 0 is 280
	Prose    bool    // the title and text are aligned left, as for dialogue
}

// A Row is one line of a panel's table.
type Row struct{ Label, Text string }

// A fit is one way to lay a panel out.
type fit struct {
	width   float32
	columns int
	tight   bool // smaller text and spaces
}

// Panel draws a panel, and returns its box.
func (f *Frame) Panel(p Panel) raster.Box {
	var how fit
	var b raster.Box
	for _, how = range f.fits(p) {
		var ok bool
		if b, ok = f.find(p.At, how.width, f.flow(p, how, raster.Point{}, false)); ok {
			break
		}
	}
	f.taken = append(f.taken, b)
	f.card(b, float32(f.look.Radius*1.75))
	f.flow(p, how, raster.Point{X: b.X, Y: b.Y}, true)
	return b
}

// The space round a panel's contents, in units.
const panelPad = 18

// fits lists the ways to lay a panel out, from the best to the most compact.
func (f *Frame) fits(p Panel) []fit {
	least := f.Points(280)
	if p.Width > 0 {
		least = f.Points(p.Width)
	}
	pads, button := f.Points(2*panelPad), float32(0)
	least = max(least, width(f.titleStyle(p, false), p.Title)+pads+f.Points(12))
	for _, r := range p.Rows {
		least = max(least, width(f.body(bodyText, f.look.Ink), r.Label)+width(f.strong(bodyText, f.look.Ink), r.Text)+pads+f.Points(24))
	}
	for _, c := range p.Controls {
		button = max(button, f.buttonWidth(c))
	}
	var all []fit
	for _, tight := range [...]bool{false, true} {
		for _, w := range [...]float32{least, max(least, float32(f.Area.W*0.7)), f.Area.W} {
			most := max(1, len(p.Controls))
			for i := range most {
				columns := i + 1
				if p.Prose {
					columns = most - i // dialogue stays low, to leave the speaker in view
				}
				if needs := times(columns, button+f.Gap) - f.Gap + pads; columns == 1 || needs <= w {
					all = append(all, fit{min(max(w, needs), f.Area.W), columns, tight})
				}
			}
		}
	}
	return all
}

func (f *Frame) titleStyle(p Panel, tight bool) raster.TextStyle {
	size := float32(headingText)
	switch {
	case p.Banner && !tight:
		size = titleText
	case !p.Banner && (tight || p.Prose):
		size = bodyText + 3
	}
	return f.strong(size, f.look.heading)
}

// flow goes down a panel's contents, and returns its height. Measuring and
// drawing share it, so they cannot disagree.
func (f *Frame) flow(p Panel, how fit, corner raster.Point, draw bool) float32 {
	pad, space, size := f.Points(panelPad), f.Points(10), float32(bodyText)
	edge := f.Points(panelPad - 2)
	if how.tight {
		space, size, edge = f.Points(5), smallText, f.Points(10)
	}
	y, inner := corner.Y+edge, how.width-pad-pad
	next := func(h, after float32) raster.Box {
		b := raster.Box{X: corner.X + pad, Y: y, W: inner, H: h}
		y += h + after
		return b
	}
	align := raster.AlignCenter
	if p.Prose {
		align = raster.AlignLeft
	}
	paragraph := func(text string, style raster.TextStyle) {
		if text == "" {
			return
		}
		style.Wrap, style.LineHeight = inner, 1.25
		_, h := style.Measure(text)
		if b := next(h, space); draw {
			f.label(text, b, style, align)
		}
	}

	if paragraph(p.Title, f.titleStyle(p, how.tight)); p.Title != "" && p.Text != "" {
		y -= half(space)
	}
	paragraph(p.Text, f.body(size, f.look.Ink))
	for i, r := range p.Rows {
		if b := next(f.Points(size+9), 0); draw {
			f.Canvas.FillBox(raster.Box{X: b.X, Y: b.Y, W: b.W, H: f.Unit}, raster.Solid(f.look.well))
			f.label(r.Label, b, f.body(size, f.look.muted), raster.AlignLeft)
			f.label(r.Text, b, f.strong(size, f.look.Ink), raster.AlignRight)
		}
		if i == len(p.Rows)-1 {
			y += space
		}
	}
	if n := len(p.Controls); n > 0 {
		pitch := f.Row + f.Gap + f.Points(2)
		if b := next(times((n-1)/how.columns, pitch)+f.Row+f.Points(2), space); draw {
			f.menu(p, b, how.columns, pitch)
		}
	}
	paragraph(p.Footer, f.body(smallText, f.look.muted))
	return y - space + edge - corner.Y
}

func (f *Frame) menu(p Panel, b raster.Box, columns int, pitch float32) {
	chosen := 0
	if p.Cursor != nil {
		chosen = p.Cursor.Index
	}
	step := (b.W + f.Gap) / float32(columns)
	for i, c := range p.Controls {
		if i == chosen && !c.Enabled {
			chosen++
		}
		f.button(c, raster.Box{X: b.X + times(i%columns, step), Y: b.Y + times(i/columns, pitch), W: step - f.Gap, H: f.Row}, i == chosen)
	}
}
