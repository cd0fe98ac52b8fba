package raster

import (
	"errors"
	"image"
	"image/color"

	"github.com/tickshot/tickshot/internal/display"
)

// Paint fills a shape, with one colour or a gradient. The zero Paint is clear.
type Paint struct {
	kind     display.SourceKind
	color    color.NRGBA
	from, to Point // of a radial gradient: the centre, and the radius in to.X
	stops    []Stop
	bands    int
}

// A Stop is a gradient's colour at a place from 0 to 1. It never gains a field.
type Stop struct {
	At    float32
	Color color.NRGBA
}

// Solid is one colour.
func Solid(c color.NRGBA) Paint { return Paint{color: c} }

// Linear is a gradient along a line, whose end colours carry on past its
// ends. The stops must be in order; two at one place make a hard edge. A
// gradient with no length draws nothing.
func Linear(from, to Point, stops ...Stop) Paint {
	return Paint{kind: display.Mapped, from: from, to: to, stops: stops}
}

// Radial is a gradient from a centre out to a radius.
func Radial(center Point, radius float32, stops ...Stop) Paint {
	return Paint{kind: display.Radial, from: center, to: Point{X: radius}, stops: stops}
}

// Banded returns the gradient in n flat steps, from its first colour to its
// last. Bands make far smaller PNGs than a smooth gradient does.
func (p Paint) Banded(n int) Paint {
	p.bands = min(n, rampSize)
	return p
}

// rampSize is the number of colours in a gradient.
const rampSize = 256

// source resolves a paint under the current state. It reports false if the
// paint would change nothing.
func (c *Canvas) source(p *Paint) (display.Source, bool) {
	if p.kind == display.Flat {
		s := display.Source{Color: c.ink(p.color)}
		return s, s.Color != 0
	}
	if !ordered(p.stops) {
		c.fail(errors.New("a gradient's stops are missing or out of order: give at least one, with At rising from 0 to 1"))
		return display.Source{}, false
	}
	// One step along x in the ramp's own space is one of its colours.
	x, y := float64(p.from.X), float64(p.from.Y)
	dx, dy := float64(p.to.X), float64(p.to.Y)
	if p.kind == display.Mapped {
		dx, dy = dx-x, dy-y
	}
	dx, dy = float64(dx/rampSize), float64(dy/rampSize)
	toRamp, ok := c.state.toPixels.Mul(display.Affine{A: dx, B: dy, C: -dy, D: dx, E: x, F: y}).Inverse()
	if !ok {
		return display.Source{}, false
	}
	if p.kind == display.Mapped {
		toRamp.B, toRamp.D, toRamp.F = 0, 0, 0
	}
	ramp := c.borrowTexture()
	ramp.Resize(rampSize, 1)
	p.fillRamp(ramp.Row(0))
	ramp.Seal()
	s := display.Source{
		Kind: p.kind, Color: c.ink(RGB(0xffffff)),
		Texture: ramp, Area: image.Rect(0, 0, rampSize, 1), ToTexture: toRamp,
	}
	return s, s.Color != 0
}

func ordered(stops []Stop) bool {
	var last float32
	for _, s := range stops {
		if !(s.At >= last && s.At <= 1) {
			return false
		}
		last = s.At
	}
	return len(stops) > 0
}

// fillRamp mixes premultiplied colours, so that a clear stop's hue never shows.
func (p *Paint) fillRamp(ramp []uint32) {
	next := 0
	from := premultiply(p.stops[0].Color)
	to := from
	for i := range ramp {
		t := float32(i) / (rampSize - 1)
		if p.bands > 0 {
			t = float32(i*p.bands/rampSize) / float32(max(p.bands-1, 1))
		}
		for next < len(p.stops) && p.stops[next].At <= t {
			next++
			from, to = to, premultiply(p.stops[min(next, len(p.stops)-1)].Color)
		}
		if from == to {
			ramp[i] = from
			continue
		}
		a, b := p.stops[next-1].At, p.stops[next].At
		weight := uint32(float32((t-a)/(b-a)*65536) + 0.5)
		var mixed uint32
		for shift := 0; shift < 32; shift += 8 {
			mixed |= ((from>>shift&0xff)*(65536-weight) + (to>>shift&0xff)*weight + 32768) >> 16 << shift
		}
		ramp[i] = mixed
	}
}
