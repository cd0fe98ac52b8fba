package ui

import (
	"cmp"
	"fmt"
	"image/color"

	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// A Value is something for the player to keep an eye on: a small label over a
// text, a bar or both. Any part may be left out.
type Value struct {
	Label, Text string
	Icon        func(c *raster.Canvas, b raster.Box) // draws in a square on the left
	Bar         bool
	Fill        float32     // of the bar, from 0 to 1
	Color       color.NRGBA // of the bar; the theme's accent if zero
}

// Bar returns a value that is a labelled bar.
func Bar(label string, fill float32, col color.NRGBA) Value {
	return Value{Label: label, Bar: true, Fill: fill, Color: col}
}

// ClockFace returns a time of day as 14:05.
func ClockFace(t sim.Time) string { return fmt.Sprintf("%02d:%02d", t.Hour(), t.Minute()) }

// Values draws each value on a plate of its own.
func (f *Frame) Values(at Anchor, values ...Value) {
	for _, v := range values {
		f.value(at, v)
	}
}

func (f *Frame) value(at Anchor, v Value) {
	small, large := f.body(smallText, f.look.muted), f.strong(bodyText+1, f.look.Ink)
	pad := f.Points(10)
	textWidth, barWidth, iconWidth := width(large, v.Text), float32(0), float32(0)
	if v.Bar {
		barWidth = f.Points(68)
		if v.Text != "" {
			textWidth += f.Gap
		}
	}
	if v.Icon != nil {
		iconWidth = f.Points(28)
	}
	inner := max(width(small, v.Label), textWidth+barWidth)
	b := f.Reserve(at, pad+iconWidth+inner+pad, f.Row)
	f.card(b, f.look.Radius)

	middle := b.Center().Y
	if v.Icon != nil {
		f.Canvas.Push()
		v.Icon(f.Canvas, raster.Box{X: b.X + f.Points(7), Y: middle - f.Points(13), W: f.Points(26), H: f.Points(26)})
		f.Canvas.Pop()
	}
	line := raster.Box{X: b.X + pad + iconWidth, Y: middle, W: inner} // a line with no height, to centre on
	if v.Label != "" {
		shift := float32(0)
		if v.Bar || v.Text != "" {
			shift = f.Points(8)
		}
		line.Y = middle - shift
		f.label(v.Label, line, small, raster.AlignLeft)
		line.Y = middle + f.Points(7)
	}
	if v.Text != "" {
		f.label(v.Text, line, large, raster.AlignLeft)
	}
	if v.Bar {
		f.bar(raster.Box{X: line.X + textWidth, Y: line.Y - f.Points(4), W: inner - textWidth, H: f.Points(8)}, v)
	}
}

func (f *Frame) bar(b raster.Box, v Value) {
	radius := min(f.Points(f.look.Radius), half(b.H))
	f.Canvas.RoundBox(b, radius, raster.Solid(f.look.button))
	if filled := float32(b.W * sim.Clamp(v.Fill, 0, 1)); filled > 0 {
		b.W = max(filled, radius+radius)
		f.Canvas.RoundBox(b, radius, raster.Solid(cmp.Or(v.Color, f.look.Accent)))
	}
}
