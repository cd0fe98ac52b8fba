package audio

import "github.com/tickshot/tickshot/gallery/internal/kit/actors"

// A Cue sounds an effect when a number in the sim moves in a certain way.
type Cue struct {
	effect   Effect
	read     func() int
	up, down bool
	was      int
}

// Rises sounds an effect on each tick that raises a number.
func Rises(e Effect, read func() int) Cue { return Cue{effect: e, read: read, up: true} }

// Falls sounds an effect on each tick that lowers a number.
func Falls(e Effect, read func() int) Cue { return Cue{effect: e, read: read, down: true} }

// Changes sounds an effect on each tick that raises or lowers a number.
func Changes(e Effect, read func() int) Cue { return Cue{effect: e, read: read, up: true, down: true} }

// Begins sounds an effect on each tick that makes something true.
func Begins(e Effect, holds func() bool) Cue { return Rises(e, func() int { return Count(holds()) }) }

// Footsteps sounds a step at each half of an actor's stride.
func Footsteps(a *actors.Actor) Cue {
	return Changes(Step, func() int { return Count(a.Pose.Stride < 0) })
}

// Count returns how many things are true.
func Count(things ...bool) (n int) {
	for _, is := range things {
		if is {
			n++
		}
	}
	return n
}

// check reads the number, and reports whether it has moved the cue's way.
func (c *Cue) check() bool {
	was := c.was
	c.was = c.read()
	return c.up && c.was > was || c.down && c.was < was
}
