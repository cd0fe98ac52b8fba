package samples

import (
	"testing"
	"time"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/sim"
)

type shop struct {
	Clock sim.Clock
	Rents int
	Open  bool
}

func newShop(boot harness.Boot) *shop {
	return &shop{Clock: sim.NewClock(sim.ClockOptions{
		TickRate: boot.TickRate,
		Start:    sim.At(1, 6, 0), // day 1, 06:00
		Scale:    sim.Minute,      // a world minute for each second of ticks
	})}
}

func (s *shop) Tick(sim.Input) {
	span := s.Clock.Tick()
	for event := range span.Events() {
		if event.Kind == sim.DateChanged {
			s.Rents++
		}
	}
	if span.Crossed(sim.At(1, 9, 0)) {
		s.Open = true
	}
}

func TestClock(t *testing.T) {
	s := newShop(harness.Boot{TickRate: 60})
	for range 24 * 60 * 60 {
		s.Tick(sim.Input{})
	}
	if s.Rents != 1 || !s.Open {
		t.Errorf("after a day, %d rents are paid and open is %v", s.Rents, s.Open)
	}
}

type presented struct{ alpha float32 }

func (p *presented) Present(alpha float32) { p.alpha = alpha }

func TestPacer(t *testing.T) {
	var game dot
	var view presented
	played, elapsed := 0, 125*time.Millisecond
	nextInput := func() sim.Input { played++; return sim.Input{} }

	pacer := sim.NewPacer(sim.PacerOptions{TickRate: 60})

	// Once in each frame:
	ticks, alpha := pacer.Advance(elapsed)
	for range ticks {
		game.Tick(nextInput())
	}
	view.Present(alpha)

	if played != 7 || view.alpha != 0.5 {
		t.Errorf("an eighth of a second gave %d ticks and alpha %v", played, view.alpha)
	}
}
