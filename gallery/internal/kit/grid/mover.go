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

// RepeatTicks is how often a held key acts: longer than a person's tap.
const RepeatTicks = 14

// Repeats reports whether a key that is still held may begin another move.
func (m Mover) Repeats(tick int) bool {
	return m.Ready(tick) && (m.Ticks == 0 || tick >= m.Began+RepeatTicks)
}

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
