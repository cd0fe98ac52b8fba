package driver

import "image"

// Keyed is a [Game] that chooses keys for some of its actions.
type Keyed interface {
	Keys() map[string][]string
}

// Playable is a [Driver] that a person can see, point at and hear. Places are
// in the pixels of the latest Present or Compose.
type Playable interface {
	Driver
	// Show draws the latest Present or Compose, and measures nothing.
	Show() (*image.NRGBA, error)
	// ControlAt finds the topmost control at a place.
	ControlAt(x, y float32) (id string, ok bool)
	// Locate gives a place in the units of the sim's pointer.
	Locate(x, y float32) (gameX, gameY float32, ok bool)
	// Sound adds the game's next samples to a buffer, and reports whether it has any sound.
	Sound(samples []float32) (heard bool, err error)
}
