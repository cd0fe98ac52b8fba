package platformer

// grace is how many ticks early or late a jump may be asked for.
const grace = 6

// A Jump turns a button into jumps. It forgives a press that comes just before
// a landing or just after an edge, and a short press makes a low jump.
type Jump struct {
	Held    bool // on the last tick
	Asked   int  // ticks for which a press still counts
	Footing int  // ticks for which the ground still counts
	Rising  bool // letting go would cut this jump short
}

// Tick plays a tick of the button, before the body moves.
func (j *Jump) Tick(b *Body, held bool, speed int) {
	j.Asked, j.Footing = max(0, j.Asked-1), max(0, j.Footing-1)
	if held && !j.Held {
		j.Asked = grace
	}
	if b.Grounded {
		j.Footing = grace
	}
	j.Held = held
	switch {
	case j.Asked > 0 && j.Footing > 0:
		b.Vel.Y, b.Grounded = -speed, false
		j.Asked, j.Footing, j.Rising = 0, 0, true
	case b.Vel.Y >= 0:
		j.Rising = false
	case j.Rising && !held:
		b.Vel.Y, j.Rising = b.Vel.Y/2, false
	}
}
