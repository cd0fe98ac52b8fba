package raster

// A Point is a position in 2D. It never gains a field.
type Point struct{ X, Y float32 }

// A Box is a rectangle: its top left corner, width and height. It never gains
// a field.
type Box struct{ X, Y, W, H float32 }

// Inset returns the box shrunk by d on every side. A negative d grows it.
func (b Box) Inset(d float32) Box { return Box{b.X + d, b.Y + d, b.W - d - d, b.H - d - d} }

// Center returns the middle of the box.
func (b Box) Center() Point { return Point{b.X + float32(b.W/2), b.Y + float32(b.H/2)} }

// corners returns the box's sides. The sums are in float32, as a caller's own
// would be, so that a box placed at X+W meets this one exactly.
func (b Box) corners() (left, top, right, bottom float64) {
	return float64(b.X), float64(b.Y), float64(b.X + b.W), float64(b.Y + b.H)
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
