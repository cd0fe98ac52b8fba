package proof

import (
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/harness/internal/driver"
	"github.com/tickshot/tickshot/sim"
)

const mendSound = "Sound must change nothing that is drawn or that the sim reads, since only a person's session calls it: " +
	"give the sound its own fields and its own sim.Rand, and time pictures and logic by ticks, never by what has been heard"

const errSilent = driver.Unsupported("no view makes a sound (none is a harness.Sounder)")

// listened pulls sound as the tour is played. If frames alone have made a
// difference it presents none, or the sound would be blamed for that.
func (p *prover) listened() way {
	framed := !p.failed[cadence] && !p.failed[speed]
	w := withFrames(onlyHeard, "with a listener", "with somebody listening", func() afterTick { return listening(p.plan.Tour.Seed, framed) })
	w.stateMend, w.pictureMend = mendSound, mendSound
	return w
}

// listening pulls sound after each of an uneven run of frames, and between some ticks.
func listening(seed uint64, framed bool) afterTick {
	e := &ear{random: sim.NewRand(^seed), framed: framed}
	frames := unevenly(seed)
	return func(d driver.Driver, line int) error {
		var playable bool
		if e.Playable, playable = d.(driver.Playable); !playable {
			return errSilent
		}
		if e.random.IntN(64) == 0 {
			if err := e.pull(); err != nil {
				return err
			}
		}
		return frames(e, line)
	}
}

// An ear is a driver whose frames are heard, and not drawn.
type ear struct {
	driver.Playable
	random sim.Rand
	framed bool
	buffer [harness.SampleRate / 10]float32
}

func (e *ear) Present(alpha float32) error {
	if g, ok := e.Playable.(driver.Glancer); ok && e.framed {
		if err := g.Glance(alpha); err != nil {
			return err
		}
	}
	return e.pull()
}

// pull mostly takes a few samples or none, since making them is the play's main cost.
func (e *ear) pull() error {
	longest := [...]int{2, 64, 512, len(e.buffer)}[e.random.IntN(4)]
	samples := e.buffer[:e.random.IntN(longest)]
	clear(samples)
	heard, err := e.Sound(samples)
	if err == nil && !heard {
		return errSilent
	}
	return err
}
