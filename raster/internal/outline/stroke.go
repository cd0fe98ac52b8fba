package outline

import "slices"

// Cap is the shape of a stroke's ends.
type Cap uint8

// The caps.
const (
	CapRound Cap = iota
	CapButt
	CapSquare
)

// Join is the shape of a stroke's corners.
type Join uint8

// The joins.
const (
	JoinRound Join = iota
	JoinMiter
	JoinBevel
)

// A Pen is how a path is stroked.
type Pen struct {
	Width float64
	Cap   Cap
	Join  Join
}

// miterLimit is the longest mitre, in stroke widths.
const miterLimit = 4

// beside returns the direction at a right angle to d, on the side being outlined.
func beside(d point) point { return point{d.y, -d.x} }

func direction(from, to point) (d point, length float64) {
	d = to.minus(from)
	length = d.length()
	return point{d.x / length, d.y / length}, length
}

// strokePiece outlines b.piece: along one side, and back along the other.
func (b *Builder) strokePiece(pen *Pen, closed bool) {
	points := b.piece
	if closed && len(points) > 1 && points[0] == points[len(points)-1] {
		points = points[:len(points)-1]
	}
	b.stroke = b.stroke[:0]
	if len(points) == 1 {
		b.cap(pen, points[0], point{1, 0})
		b.cap(pen, points[0], point{-1, 0})
		b.polygon(b.stroke)
		return
	}
	last := len(points) - 1
	for side := range 2 {
		if closed && len(points) > 2 {
			for i, p := range points {
				b.join(pen, points[(i+last)%len(points)], p, points[(i+1)%len(points)])
			}
			b.polygon(b.stroke)
			b.stroke = b.stroke[:0]
		} else {
			for i := 1; i < last; i++ {
				b.join(pen, points[i-1], points[i], points[i+1])
			}
			d, _ := direction(points[last-1], points[last])
			if !closed && pen.Cap != CapRound {
				d = heading(d, b.handles[1-side], points[last])
			}
			b.cap(pen, points[last], d)
		}
		slices.Reverse(points)
	}
	b.polygon(b.stroke)
}

// heading returns the tangent at a curve's end, to which a flat cap is square. A
// hook too small to have a chord of its own would twist the cap, so a tangent
// that is far from the last chord is ignored.
func heading(chord, handle, end point) point {
	const leastCosine = 0.9
	if tangent, _ := direction(handle, end); tangent.dot(chord) > leastCosine {
		return tangent
	}
	return chord
}

// out adds the outline's point at an offset from p, in half widths.
func (b *Builder) out(pen *Pen, p, offset point) {
	b.stroke = append(b.stroke, p.plus(offset.times(pen.Width/2)))
}

// cap goes round the end p of a stroke that runs in direction d.
func (b *Builder) cap(pen *Pen, p, d point) {
	from, to := beside(d), beside(d).times(-1)
	switch pen.Cap {
	case CapButt:
		b.out(pen, p, from)
		b.out(pen, p, to)
	case CapSquare:
		b.out(pen, p, from.plus(d))
		b.out(pen, p, to.plus(d))
	default:
		b.out(pen, p, from)
		b.arc(pen, p, from, d, 0)
		b.arc(pen, p, d, to, 0)
	}
}

func (b *Builder) join(pen *Pen, before, p, after point) {
	d0, length0 := direction(before, p)
	d1, length1 := direction(p, after)
	n0, n1 := beside(d0), beside(d1)
	cos, sin, radius := d0.dot(d1), n0.dot(d1), float64(pen.Width/2)
	meet := n0.plus(n1).times(1 / (1 + cos)) // where the two sides cross
	switch inner := sin > 0; {
	case inner && radius*sin < (1+cos)*min(length0, length1)/2,
		!inner && radius*(1-cos) < b.tolerance && cos > 0,
		!inner && pen.Join == JoinMiter && 1+cos >= 2.0/(miterLimit*miterLimit):
		b.out(pen, p, meet)
	case inner:
		// The sides cross beyond a neighbour; a loop through p stays within the stroke.
		b.out(pen, p, n0)
		b.out(pen, p, point{})
		b.out(pen, p, n1)
	case pen.Join == JoinRound:
		middle, _ := direction(d1, d0)
		b.out(pen, p, n0)
		b.arc(pen, p, n0, middle, 0)
		b.arc(pen, p, middle, n1, 0)
	default:
		b.out(pen, p, n0)
		b.out(pen, p, n1)
	}
}

// arc turns from one unit offset to another, a quarter turn at most, by halving.
func (b *Builder) arc(pen *Pen, p, from, to point, depth int) {
	const deepest = 7
	middle, length := direction(point{}, from.plus(to))
	if sag := (2 - length) * pen.Width / 4; !(sag > b.tolerance) || depth == deepest {
		b.out(pen, p, to)
		return
	}
	b.arc(pen, p, from, middle, depth+1)
	b.arc(pen, p, middle, to, depth+1)
}
