package runner_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/harness/internal/driver"
	"github.com/tickshot/tickshot/harness/internal/runner"
	"github.com/tickshot/tickshot/harness/internal/tour"
)

// framed is a tap that notes the tick of each frame between shots.
type framed struct {
	driver.Driver
	ticks []int64
}

func (f *framed) Begin(*tour.Step) error { return nil }

func (f *framed) Wrap(d driver.Driver, _ driver.Setup) driver.Driver {
	f.Driver = d
	return f
}

func (f *framed) Present(alpha float32) error {
	f.ticks = append(f.ticks, f.Tick())
	return f.Driver.Present(alpha)
}

func framesOf(t *testing.T, text string, change func(*runner.Plan)) []int64 {
	plan, tap := planOf(t, dot, strings.ReplaceAll(text, "; ", "\n")), &framed{}
	plan.Taps = []runner.Tap{tap}
	change(&plan)
	mustPlay(t, plan)
	return tap.ticks
}

func TestAShotDrawsItsLastTicks(t *testing.T) {
	for text, want := range map[string][]int64{
		"wait 9; shot a":                                                 nil,
		"wait 301; shot a draw 3; wait 5":                                {299, 300, 301},
		"wait 2; shot a draw 1s":                                         {1, 2},
		"wait 9; keep right; axis steer 1; wait 1; shot a draw 3":        {8, 9, 10},
		"wait 9; press jump; type a; pointer tap 1 1; shot a draw 5":     {9, 10, 11, 12, 13},
		"press jump; press jump; shot a draw 1":                          {2, 3},
		"wait 9; hold right until x >= 3; wait 1; shot a draw 2":         {9, 10, 11, 12, 13},
		"hold right until x >= 3; wait 2; shot a draw 2":                 {4, 5},
		"wait 9; goto 2; shot a draw 1":                                  {9, 10, 11},
		"wait 9; shot a draw 2; wait 1; shot b draw 4; wait 3; shot c":   {7, 8, 9, 10},
		"wait 9; shot a draw 4; wait 1; shot b draw 2":                   {6, 7, 8, 9, 10},
		"wait 9; reboot; wait 1; shot a subjects dot draw 5 tolerance 0": {10},
	} {
		if got := framesOf(t, text, func(*runner.Plan) {}); !slices.Equal(got, want) {
			t.Errorf("%s: frames at %v, want %v", text, got, want)
		}
	}
}

func TestNoTickOfAWindowIsDrawnTwice(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*runner.Plan)
		want   []int64
	}{
		"every 2":  {func(p *runner.Plan) { p.DrawEvery = 2 }, []int64{2, 4, 5, 6, 8}},
		"headless": {func(p *runner.Plan) { p.Headless = true }, nil},
		"a hook": {func(p *runner.Plan) {
			p.AfterTick = func(d driver.Driver, _ int) error { return d.Present(0.5) }
		}, []int64{1, 2, 3, 4, 5, 6, 7, 8}},
	} {
		if got := framesOf(t, "wait 6; shot a draw 3; wait 2", c.change); !slices.Equal(got, c.want) {
			t.Errorf("%s: frames at %v, want %v", name, got, c.want)
		}
	}
}
