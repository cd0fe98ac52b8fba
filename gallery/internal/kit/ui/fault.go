package ui

// PlantMessageFault gives the view the classic bug, for the proofs to find: a
// message fades from the first frame that drew it, and not from the tick on
// which it came up. The fewer frames a machine draws, the brighter it is.
func (v *View) PlantMessageFault() { v.frame.fault = new(firstFrame) }

// A firstFrame remembers when a message was first drawn.
type firstFrame struct {
	message Message
	tick    int
}

func (f *firstFrame) age(m Message, now int) int {
	if f.message != m {
		f.message, f.tick = m, now
	}
	return now - f.tick
}
