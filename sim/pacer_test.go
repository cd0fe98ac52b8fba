package sim_test

import (
	"math"
	"testing"
	"time"

	"github.com/tickshot/tickshot/sim"
)

func TestPacerRunsTheSameTicksAtAnyFrameRate(t *testing.T) {
	for _, speed := range []float64{0.5, 1, 10} {
		for _, fps := range []time.Duration{7, 30, 60, 144} {
			p := sim.NewPacer(sim.PacerOptions{})
			p.SetSpeed(speed)
			total := 0
			for frame := range 60 * fps {
				ticks, alpha := p.Advance((frame+1)*time.Second/fps - frame*time.Second/fps)
				if total += ticks; alpha < 0 || alpha >= 1 {
					t.Fatalf("alpha = %v", alpha)
				}
			}
			if want := int(3600 * speed); total != want {
				t.Errorf("a minute at %vx and %d frames a second: %d ticks, want %d", speed, fps, total, want)
			}
		}
	}
}

func TestPacer(t *testing.T) {
	p := sim.NewPacer(sim.PacerOptions{TickRate: 50, MaxTicks: 4})
	step := func(why string, elapsed time.Duration, wantTicks int, wantAlpha float32) {
		t.Helper()
		if ticks, alpha := p.Advance(elapsed); ticks != wantTicks || alpha != wantAlpha {
			t.Errorf("%s: %d ticks and alpha %v, want %d and %v", why, ticks, alpha, wantTicks, wantAlpha)
		}
	}
	step("part of a tick", 5*time.Millisecond, 0, 0.25)
	step("the parts add up", 45*time.Millisecond, 2, 0.5)
	step("a stall is capped", time.Hour, 4, 0.5)
	step("and not made up", 10*time.Millisecond, 1, 0)
	step("a clock going backwards", -time.Second, 0, 0)
	p.Pause()
	step("paused", 30*time.Millisecond, 0, 0)
	p.Resume()
	p.SetSpeed(3)
	p.SetSpeed(math.NaN())
	step("the cap grows with the speed", time.Hour, 12, 0)
}

func TestPacerAtItsLimits(t *testing.T) {
	p := sim.NewPacer(sim.PacerOptions{TickRate: 1_000_000, MaxTicks: 2})
	p.SetSpeed(math.Inf(1))
	if ticks, _ := p.Advance(math.MaxInt64); ticks != 2000 || p.Speed() != 1000 {
		t.Errorf("%d ticks at speed %v, want 2000 at 1000", ticks, p.Speed())
	}
}
