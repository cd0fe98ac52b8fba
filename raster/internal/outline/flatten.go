package outline

import (
	"math"

	"github.com/tickshot/tickshot/internal/display"
)

// Verb is a kind of step along a path.
type Verb uint8

// The verbs.
const (
	Move Verb = iota
	Line
	Quad
	Cubic
	Close
)

// A Step is a verb with its control points and then its end.
type Step struct {
	Verb Verb
	XY   [6]float32
}

func (s *Step) point(i int) point { return point{float64(s.XY[2*i]), float64(s.XY[2*i+1])} }

const (
	// flatness is how far, in pixels, a line may stray from its curve.
	flatness = 1.0 / 32
	// maxChords bounds the work that one enormous curve can cause.
	maxChords = 512
)

// Add adds a path, filled if pen is nil and otherwise stroked.
func (b *Builder) Add(steps []Step, toPixels display.Affine, pen *Pen) {
	b.toPixels = toPixels
	b.tolerance = flatness / max(point{toPixels.A, toPixels.B}.length(), point{toPixels.C, toPixels.D}.length())
	b.piece = b.piece[:0]
	drawn := false // a lone Move strokes nothing, but a line of no length has caps
	finish := func(closed bool) {
		if pen == nil {
			b.polygon(b.piece)
		} else if drawn {
			b.strokePiece(pen, closed)
		}
		b.piece, drawn = b.piece[:0], false
	}
	for i := range steps {
		s := &steps[i]
		for _, v := range s.XY {
			b.spoilt = b.spoilt || v*0 != 0
		}
		switch {
		case b.spoilt:
			return
		case s.Verb == Close:
			finish(true)
			continue
		case s.Verb == Move:
			finish(false)
		}
		if len(b.piece) == 0 {
			b.piece = append(b.piece, s.point(0))
			if s.Verb <= Line {
				continue
			}
		}
		drawn = true
		switch from := b.piece[len(b.piece)-1]; s.Verb {
		case Quad:
			pull := s.point(0).times(2.0 / 3)
			b.cubic(from, from.times(1.0/3).plus(pull), s.point(1).times(1.0/3).plus(pull), s.point(1))
		case Cubic:
			b.cubic(from, s.point(0), s.point(1), s.point(2))
		default:
			b.lineTo(s.point(0))
		}
	}
	finish(false)
}

func (b *Builder) lineTo(p point) {
	if last := b.piece[len(b.piece)-1]; p != last {
		if b.handles[1] = last; len(b.piece) == 1 {
			b.handles[0] = p
		}
		b.piece = append(b.piece, p)
	}
}

// cubic follows a curve in even steps. A chord strays by at most an eighth of
// the second derivative times the square of its step.
func (b *Builder) cubic(p0, p1, p2, p3 point) {
	first, middle, last := p1.minus(p0), p2.minus(p1), p3.minus(p2)
	bend0, bend1 := middle.minus(first), last.minus(middle)
	chords := display.Clamp(math.Ceil(math.Sqrt(0.75*max(bend0.length(), bend1.length())/b.tolerance)), 1, maxChords)
	c1, c2, c3 := first.times(3), bend0.times(3), bend1.minus(bend0)
	starts := len(b.piece) == 1
	for i := 1; i < chords; i++ {
		t := float64(i) / float64(chords)
		b.lineTo(c3.times(t).plus(c2).times(t).plus(c1).times(t).plus(p0))
	}
	b.lineTo(p3)
	if starts && p1 != p0 {
		b.handles[0] = p1
	}
	if p2 != p3 {
		b.handles[1] = p2
	}
}
