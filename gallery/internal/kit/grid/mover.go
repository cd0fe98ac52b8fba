package grid

import "github.com/tickshot/tickshot/sim"

// A Mover is something that goes from cell to cell. It belongs in the sim.
type Mover struct {
	At     Cell // the logical position, and the only one that rules may read
	From   Cell
	Facing Dir
	Began  int // the tick on which the last move began
	Ticks  int // how long that move lasts
}

// Place returns a mover at rest.
func Place(at Cell, facing Dir) Mover { return Mover{At: at, From: at, Facing: facing} }

// Ready reports whether the last move is over, so that another may begin.
func (m Mover) Ready(tick int) bool { return tick >= m.Began+m.Ticks }

// Move puts the mover in the next cell at once, and starts its slide.
func (m *Mover) Move(d Dir, tick, ticks int) {
	*m = Mover{At: m.At.Step(d), From: m.At, Facing: d, Began: tick, Ticks: ticks}
}

// Progress returns how much of the last move a frame shows, from 0 to 1. The
// frame lies alpha of the way from the tick before to this one.
func (m Mover) Progress(tick int, alpha float32) float32 {
	if m.Ready(tick) {
		return 1
	}
	return sim.Clamp((float32(tick-m.Began)+alpha)/float32(m.Ticks), 0, 1)
}

// Slide returns where a frame shows the mover, in cells. It is for views only.
func (m Mover) Slide(tick int, alpha float32) (x, y float32) {
	t := m.Progress(tick, alpha)
	return sim.Lerp(float32(m.From.X), float32(m.At.X), t), sim.Lerp(float32(m.From.Y), float32(m.At.Y), t)
}

// Steering turns input into moves. It reads the actions, and the controls,
// named "up", "right", "down" and "left". It belongs in the sim.
type Steering struct {
	Queued Dir // a tap that came during a move, kept for when it is over
}

// Steer returns the way to go on this tick, or None. Call it on every tick,
// saying whether a move could begin.
func (s *Steering) Steer(in sim.Input, ready bool) Dir {
	held := None
	for _, d := range Dirs() {
		if in.Pressed(d.String()) || in.Activated(d.String()) {
			s.Queued = d
		}
		if held == None && in.Held(d.String()) {
			held = d
		}
	}
	if !ready {
		return None
	}
	d := s.Queued
	if s.Queued = None; d == None {
		return held
	}
	return d
}
