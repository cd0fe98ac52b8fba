package raster

import (
	"math"

	"github.com/tickshot/tickshot/raster/internal/outline"
	"github.com/tickshot/tickshot/sim"
)

// A Path is an outline of lines and curves, in one or more pieces. The zero
// Path is empty. A canvas keeps nothing of a path, so it may be reset and reused.
type Path struct {
	// EvenOdd fills only what an odd number of outlines surround. Otherwise
	// a hole is a piece that runs the other way round.
	EvenOdd bool

	steps []outline.Step
}

// Reset empties the path and keeps its memory.
func (p *Path) Reset() { p.steps = p.steps[:0] }

func (p *Path) step(verb outline.Verb, xy ...float32) {
	s := outline.Step{Verb: verb}
	copy(s.XY[:], xy)
	p.steps = append(p.steps, s)
}

// MoveTo starts a new piece.
func (p *Path) MoveTo(x, y float32) { p.step(outline.Move, x, y) }

// LineTo adds a straight line. On an empty path it starts a piece.
func (p *Path) LineTo(x, y float32) { p.step(outline.Line, x, y) }

// QuadTo adds a quadratic Bézier curve with one control point.
func (p *Path) QuadTo(cx, cy, x, y float32) { p.step(outline.Quad, cx, cy, x, y) }

// CubicTo adds a cubic Bézier curve with two control points.
func (p *Path) CubicTo(c1x, c1y, c2x, c2y, x, y float32) {
	p.step(outline.Cubic, c1x, c1y, c2x, c2y, x, y)
}

// Close joins the piece to its start. The next line starts a new piece.
func (p *Path) Close() { p.step(outline.Close) }

// Arc adds a line to the start of a circular arc, and then the arc. Angles run
// clockwise from the x axis; a negative sweep runs the other way.
func (p *Path) Arc(x, y, radius, start, sweep float32) {
	if !finite(sweep) {
		p.LineTo(sweep, sweep) // spoils the path, as any such coordinate does
		return
	}
	turn := max(-2*math.Pi, min(float64(sweep), 2*math.Pi))
	pieces := max(1, int(math.Ceil(math.Abs(turn)/1.6)))
	angle := turn / float64(pieces)
	reach := float32(sim.Sin(angle/4) / sim.Cos(angle/4) * 4 / 3)
	at := func(i int) (dx, dy float32) {
		a := float64(start) + float64(angle*float64(i))
		return float32(radius * float32(sim.Cos(a))), float32(radius * float32(sim.Sin(a)))
	}
	x, y = float32(x), float32(y)
	x0, y0 := at(0)
	p.LineTo(x+x0, y+y0)
	for i := range pieces {
		x1, y1 := at(i + 1)
		p.CubicTo(x+x0-float32(reach*y0), y+y0+float32(reach*x0), x+x1+float32(reach*y1), y+y1-float32(reach*x1), x+x1, y+y1)
		x0, y0 = x1, y1
	}
}

// Polygon adds a closed piece through the points.
func (p *Path) Polygon(points ...Point) {
	if len(points) == 0 {
		return
	}
	p.MoveTo(points[0].X, points[0].Y)
	for _, pt := range points[1:] {
		p.LineTo(pt.X, pt.Y)
	}
	p.Close()
}

// Box adds a rectangle, clockwise.
func (p *Path) Box(b Box) {
	if !b.empty() {
		left, top, right, bottom := b.sides()
		p.Polygon(Point{left, top}, Point{right, top}, Point{right, bottom}, Point{left, bottom})
	}
}

// RoundBox adds a rectangle with rounded corners, clockwise.
func (p *Path) RoundBox(b Box, radius float32) {
	if radius = min(radius, b.W/2, b.H/2); radius > 0 {
		p.rounded(b, radius, radius)
	} else {
		p.Box(b)
	}
}

// Ellipse adds the ellipse that fills a box, clockwise.
func (p *Path) Ellipse(b Box) {
	if !b.empty() {
		p.rounded(b, float32(b.W/2), float32(b.H/2))
	}
}

func (p *Path) rounded(b Box, rx, ry float32) {
	// A quarter circle's control points lie this far from its corner.
	const pull = 1 - 0.5522847
	left, top, right, bottom := b.sides()
	px, py := float32(rx*pull), float32(ry*pull)
	p.MoveTo(left+rx, top)
	p.LineTo(right-rx, top)
	p.CubicTo(right-px, top, right, top+py, right, top+ry)
	p.LineTo(right, bottom-ry)
	p.CubicTo(right, bottom-py, right-px, bottom, right-rx, bottom)
	p.LineTo(left+rx, bottom)
	p.CubicTo(left+px, bottom, left, bottom-py, left, bottom-ry)
	p.LineTo(left, top+ry)
	p.CubicTo(left, top+py, left+px, top, left+rx, top)
	p.Close()
}
