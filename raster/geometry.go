package raster

// A Point is a position in 2D. It never gains a field.
type Point struct{ X, Y float32 }

// A Box is a rectangle: its top left corner, width and height. It never gains
// a field.
type Box struct{ X, Y, W, H float32 }

// Inset returns the box shrunk by d on every side. A negative d grows it.
func (b Box) Inset(d float32) Box {
	d = float32(d)
	return Box{float32(b.X) + d, float32(b.Y) + d, float32(b.W) - d - d, float32(b.H) - d - d}
}

// Center returns the middle of the box.
func (b Box) Center() Point {
	return Point{float32(b.X) + float32(b.W/2), float32(b.Y) + float32(b.H/2)}
}

// sides sums in float32, as a caller would, so that a box placed at X+W meets
// this one exactly.
func (b Box) sides() (left, top, right, bottom float32) {
	left, top = float32(b.X), float32(b.Y)
	return left, top, left + float32(b.W), top + float32(b.H)
}

// corners returns the sides, ready for a transform.
func (b Box) corners() (left, top, right, bottom float64) {
	x0, y0, x1, y1 := b.sides()
	return float64(x0), float64(y0), float64(x1), float64(y1)
}

func (b Box) empty() bool { return !(b.W > 0 && b.H > 0) }

// finite reports whether none of the values is NaN or infinite.
func finite[T float32 | float64](values ...T) bool {
	for _, v := range values {
		if v*0 != 0 {
			return false
		}
	}
	return true
}
