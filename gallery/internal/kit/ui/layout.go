package ui

import (
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// Metrics are the kit's sizes on a pass, in points. A game's other views use
// them to keep clear of it.
type Metrics struct {
	Area  raster.Box // the safe area, less a margin
	Unit  float32    // 1 on a phone, and more on a larger screen
	Row   float32    // the height of a button, and of a value
	Line  float32    // the height of a message of one line
	Gap   float32    // between two things
	Touch bool
}

// Measure returns the kit's sizes on a pass.
func Measure(pass harness.Pass) Metrics {
	w, h := pass.Points()
	m := Metrics{Unit: sim.Clamp(min(w/915, h/515), 1, 4), Touch: pass.Touch}
	m.Row, m.Line, m.Gap = m.Points(39), m.Points(30), m.Points(6)
	if pass.Touch {
		m.Row = max(m.Row, 45) // still 44 once it is rounded to pixels
	}
	m.Area = pass.SafeArea().Inset(m.Points(8))
	return m
}

// Points converts units to points.
func (m Metrics) Points(units float32) float32 { return float32(units * m.Unit) }

// An Anchor is the part of the screen that a thing keeps to.
type Anchor int

// The anchors, row by row. The zero Anchor is Center.
const (
	TopLeft Anchor = iota - 4
	Top
	TopRight
	Left
	Center
	Right
	BottomLeft
	Bottom
	BottomRight
)

// Reserve takes the free place of this size, in points, that is nearest an
// anchor. A game can draw something of its own there, such as a map.
func (f *Frame) Reserve(at Anchor, w, h float32) raster.Box {
	b, _ := f.find(at, w, h)
	f.taken = append(f.taken, b)
	return b
}

// find returns the free place nearest an anchor. If there is none it reports
// false, with the anchor's own place.
func (f *Frame) find(at Anchor, w, h float32) (raster.Box, bool) {
	a, column, row := f.Area, int(at-TopLeft)%3, int(at-TopLeft)/3
	home := raster.Box{X: a.X + times(column, half(a.W-w)), Y: a.Y + times(row, half(a.H-h)), W: w, H: h}
	// The best place is at home, or else touches something that is in the way.
	xs, ys := append(make([]float32, 0, 32), home.X), append(make([]float32, 0, 32), home.Y)
	for _, t := range f.taken {
		xs, ys = append(xs, t.X+t.W+f.Gap, t.X-f.Gap-w), append(ys, t.Y+t.H+f.Gap, t.Y-f.Gap-h)
	}
	// Things fill a row from a corner, and stack anywhere else.
	across, down := 8, 1
	if column != 1 && row != 1 {
		across, down = 1, 100
	}
	best, least, found := home, float32(0), false
	for _, y := range ys {
		for _, x := range xs {
			b := raster.Box{X: x, Y: y, W: w, H: h}
			cost := times(across, max(x-home.X, home.X-x)) + times(down, max(y-home.Y, home.Y-y))
			if (!found || cost < least) && f.free(b) {
				best, least, found = b, cost, true
			}
		}
	}
	return best, found
}

// slack forgives rounding when boxes are compared.
const slack = 0.01

func (f *Frame) free(b raster.Box) bool {
	a := f.Area.Inset(-slack)
	if b.X < a.X || b.Y < a.Y || b.X+b.W > a.X+a.W || b.Y+b.H > a.Y+a.H {
		return false
	}
	for _, t := range f.taken {
		if t = t.Inset(slack - f.Gap); b.X < t.X+t.W && t.X < b.X+b.W && b.Y < t.Y+t.H && t.Y < b.Y+b.H {
			return false
		}
	}
	return true
}
