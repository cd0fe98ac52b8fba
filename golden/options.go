package golden

import "image"

// An Option changes how [Assert] checks a picture.
type Option func(*choices)

type choices struct{ tolerance Tolerance }

func choose(options []Option) (chosen choices) {
	for _, option := range options {
		option(&chosen)
	}
	return chosen
}

// Tolerate has [Assert] forgive some changes.
func Tolerate(tolerance Tolerance) Option { return func(c *choices) { c.tolerance = tolerance } }

// A Tolerance forgives some changes, for a renderer that wobbles. The zero
// Tolerance is exact. None forgives a change of size, and whatever one forgives
// is still measured and reported.
type Tolerance struct {
	// Level forgives any pixel that moved by no more than this many levels,
	// from 0 to 255, in every channel.
	Level int
	// Pixels is how many other pixels may change, by any amount.
	Pixels int
	// Masks are regions in which any change is forgiven, in pixels from the
	// picture's top left corner. They may overlap, and reach past its edges.
	Masks []image.Rectangle
}
