package ui

import (
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// Buttons draws controls over the game, each as wide as its label needs.
func (f *Frame) Buttons(at Anchor, controls ...sim.Control) {
	for _, c := range controls {
		f.button(c, f.Reserve(at, f.buttonWidth(c), f.Row), false)
	}
}

func (f *Frame) buttonWidth(c sim.Control) float32 {
	return max(f.Row, width(f.strong(bodyText, f.look.Ink), c.Label)+f.Points(28))
}

func (f *Frame) button(c sim.Control, b raster.Box, chosen bool) {
	face, ink := f.look.button, f.look.onButton
	switch {
	case !c.Enabled:
		face, ink = f.look.Plate, f.look.faded
	case chosen:
		face, ink = f.look.Accent, f.look.onAccent
	}
	if c.Enabled {
		f.plate(b, f.look.Radius, raster.Solid(face), raster.Solid(raster.Mix(face, f.look.Shadow, 0.45)))
	} else {
		radius := min(f.Points(f.look.Radius), half(b.H))
		f.Canvas.RoundBox(b, radius, raster.Solid(f.look.button))
		f.Canvas.RoundBox(b.Inset(f.Unit), max(0, radius-f.Unit), raster.Solid(face))
	}
	if c.Label != "" {
		style := f.strong(bodyText, ink)
		style.Wrap = b.W - f.Points(16)
		f.label(c.Label, b, style, raster.AlignCenter)
	}
	f.Canvas.Control(c.ID, b)
}

// Pad draws a cross of arrows, three rows wide and high, for the controls
// "up", "right", "down" and "left".
func (f *Frame) Pad(at Anchor) {
	b := f.Reserve(at, times(3, f.Row), times(3, f.Row))
	for _, arm := range [...]struct {
		id   string
		x, y int
	}{{"up", 0, -1}, {"left", -1, 0}, {"right", 1, 0}, {"down", 0, 1}} {
		key := raster.Box{X: b.X + times(arm.x+1, f.Row), Y: b.Y + times(arm.y+1, f.Row), W: f.Row, H: f.Row}
		f.button(sim.Control{ID: arm.id, Enabled: true}, key, false)
		mid, size := key.Center(), f.Points(3.5)
		point := func(along, aside int) raster.Point {
			return raster.Point{X: mid.X + times(along*arm.x+aside*arm.y, size), Y: mid.Y + times(along*arm.y+aside*arm.x, size)}
		}
		f.Canvas.Polygon(raster.Solid(f.look.onButton), point(2, 0), point(-1, 2), point(-1, -2))
	}
}
