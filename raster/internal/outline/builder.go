// Package outline turns paths into fixed-point edges, and edges into coverage.
package outline

import (
	"image"
	"math"

	"github.com/tickshot/tickshot/internal/display"
)

type point struct{ x, y float64 }

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) times(s float64) point { return point{float64(p.x * s), float64(p.y * s)} }
func (p point) dot(q point) float64   { return float64(p.x*q.x) + float64(p.y*q.y) }
func (p point) length() float64       { return math.Sqrt(p.dot(p)) }

// A Builder collects the edges of one shape. It keeps its memory for the next.
type Builder struct {
	list      *display.List
	op        display.Op
	lo, hi    point // the frame
	min, max  point // the shape, before clipping
	spoilt    bool  // a coordinate was not finite
	toPixels  display.Affine
	tolerance float64 // in the path's own units

	piece, stroke []point
	handles       [2]point // the control points next to the piece's start and end
}

// Begin starts a shape whose edges are added to a list and kept within frame.
func (b *Builder) Begin(list *display.List, frame image.Rectangle) {
	b.list, b.spoilt = list, false
	b.op = display.Op{Range: display.Range{First: int32(len(list.Edges))}, Pieces: display.Range{First: int32(len(list.Pieces))}}
	b.lo, b.hi = point{float64(frame.Min.X), float64(frame.Min.Y)}, point{float64(frame.Max.X), float64(frame.Max.Y)}
	b.min, b.max = point{math.Inf(1), math.Inf(1)}, point{math.Inf(-1), math.Inf(-1)}
}

// End returns an op with the shape's edges and bounds. A shape with a
// coordinate that is not finite has neither.
func (b *Builder) End(shape display.Shape) display.Op {
	if b.spoilt {
		b.list.Edges, b.list.Pieces = b.list.Edges[:b.op.Range.First], b.list.Pieces[:b.op.Pieces.First]
		return display.Op{}
	}
	b.op.Shape, b.op.Range.End, b.op.Pieces.End = shape, int32(len(b.list.Edges)), int32(len(b.list.Pieces))
	return b.op
}

// Extent returns the pixels that the shape would touch with no frame round it.
func (b *Builder) Extent() image.Rectangle {
	if b.spoilt || b.min.x > b.max.x {
		return image.Rectangle{}
	}
	const far = 1 << 24
	whole := func(v float64) int { return display.Clamp(v, -far, far) }
	return image.Rect(whole(math.Floor(b.min.x)), whole(math.Floor(b.min.y)), whole(math.Ceil(b.max.x)), whole(math.Ceil(b.max.y)))
}

// AddBox adds a transformed rectangle.
func (b *Builder) AddBox(left, top, right, bottom float64, toPixels display.Affine) {
	b.toPixels = toPixels
	b.polygon([]point{{left, top}, {right, top}, {right, bottom}, {left, bottom}})
}

// polygon adds a closed outline, given in the path's own units.
func (b *Builder) polygon(points []point) {
	if len(points) < 3 {
		return
	}
	first := len(b.list.Edges)
	var from point
	from.x, from.y = b.toPixels.Apply(points[len(points)-1].x, points[len(points)-1].y)
	for _, p := range points {
		var to point
		to.x, to.y = b.toPixels.Apply(p.x, p.y)
		// Beyond this, clipping's own products would overflow.
		const huge = 1e100
		if b.spoilt = b.spoilt || !(math.Abs(to.x)+math.Abs(to.y)+math.Abs(from.x)+math.Abs(from.y) < huge); b.spoilt {
			return
		}
		b.min, b.max = point{min(b.min.x, to.x), min(b.min.y, to.y)}, point{max(b.max.x, to.x), max(b.max.y, to.y)}
		b.line(from, to)
		from = to
	}
	b.endPiece(first)
}

// endPiece notes the bounds of the edges from first on, or drops them if they hold no pixel.
func (b *Builder) endPiece(first int) {
	var left, top, right, bottom int32 = math.MaxInt32, math.MaxInt32, math.MinInt32, math.MinInt32
	for _, e := range b.list.Edges[first:] {
		left, top, right, bottom = min(left, e.X0, e.X1), min(top, e.Y0), max(right, e.X0, e.X1), max(bottom, e.Y1)
	}
	if left >= right {
		b.list.Edges = b.list.Edges[:first]
		return
	}
	bounds := image.Rect(int(left>>8), int(top>>8), int((right+255)>>8), int((bottom+255)>>8))
	b.list.Pieces = append(b.list.Pieces, display.Piece{Bounds: bounds, Edges: display.Range{First: int32(first), End: int32(len(b.list.Edges))}})
	b.op.Bounds = b.op.Bounds.Union(bounds)
}

// line clips a line to the frame. What lies to either side still counts
// towards the winding, so it is laid along the frame's edge. Both directions
// of one line give the same edges, which keeps neighbours seamless.
func (b *Builder) line(p, q point) {
	winding := int32(1)
	if p.y > q.y {
		p, q, winding = q, p, -1
	}
	if p.y == q.y || q.y <= b.lo.y || p.y >= b.hi.y {
		return
	}
	if p.y >= b.lo.y && q.y <= b.hi.y && p.x >= b.lo.x && p.x <= b.hi.x && q.x >= b.lo.x && q.x <= b.hi.x {
		b.edge(p, q, winding)
		return
	}
	d := q.minus(p)
	atHeight := func(y float64) point { return point{p.x + float64((y-p.y)/d.y*d.x), y} }
	top, bottom := p, q
	if p.y < b.lo.y {
		top = atHeight(b.lo.y)
	}
	if q.y > b.hi.y {
		bottom = atHeight(b.hi.y)
	}
	sides := [2]float64{b.lo.x, b.hi.x}
	if d.x < 0 {
		sides = [2]float64{b.hi.x, b.lo.x}
	}
	for _, x := range sides {
		if (top.x < x) != (bottom.x < x) {
			crossing := point{x, max(top.y, min(p.y+float64((x-p.x)/d.x*d.y), bottom.y))}
			b.edge(top, crossing, winding)
			top = crossing
		}
	}
	b.edge(top, bottom, winding)
}

func (b *Builder) edge(p, q point, winding int32) {
	fixed := func(v, lo, hi float64) int32 {
		if !(v > lo) {
			v = lo
		} else if v > hi {
			v = hi
		}
		return int32(math.Floor(float64(v*256) + 0.5))
	}
	e := display.Edge{
		X0: fixed(p.x, b.lo.x, b.hi.x), Y0: fixed(p.y, b.lo.y, b.hi.y),
		X1: fixed(q.x, b.lo.x, b.hi.x), Y1: fixed(q.y, b.lo.y, b.hi.y), Winding: winding,
	}
	if e.Y0 < e.Y1 {
		e.Slope = int64(e.X1-e.X0) << display.SlopeBits / int64(e.Y1-e.Y0)
		b.list.Edges = append(b.list.Edges, e)
	}
}
