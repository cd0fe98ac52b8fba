package grid

import "github.com/tickshot/tickshot/sim"

// Steering turns input into moves. It reads the actions, and the controls,
// named "up", "right", "down" and "left". It belongs in the sim.
type Steering struct {
	Queued Dir // a tap that came during a move, kept for when it is over
}

// Listen keeps any tap, and reports whether one is waiting. Call it on every tick.
func (s *Steering) Listen(in sim.Input) (tapped bool) {
	for _, d := range Dirs() {
		if in.Pressed(d.String()) || in.Activated(d.String()) {
			s.Queued = d
		}
	}
	return s.Queued != None
}

// Steer uses up the waiting tap, or else returns a way that is held, or None.
func (s *Steering) Steer(in sim.Input) Dir {
	if tap := s.Queued; tap != None {
		s.Queued = None
		return tap
	}
	for _, d := range Dirs() {
		if in.Held(d.String()) {
			return d
		}
	}
	return None
}
