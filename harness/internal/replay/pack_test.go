package replay

import (
	"fmt"
	"testing"

	"github.com/tickshot/tickshot/harness/internal/runner"
	"github.com/tickshot/tickshot/harness/internal/tour"
	"github.com/tickshot/tickshot/sim"
)

func TestALongRecordingIsPackedAndPlaysTheSame(t *testing.T) {
	t.Run("in memory", func(t *testing.T) { playLong(t, func(*Recorder) {}) })
	t.Run("on disk", func(t *testing.T) {
		playLong(t, func(r *Recorder) {
			r.SpoolIn(t.TempDir())
			t.Cleanup(r.Discard)
			_, err := r.replay.packed.spool.Put(make([]byte, 8<<20)) // more than it holds in memory
			must(t, err)
		})
	})
}

func playLong(t *testing.T, prepare func(*Recorder)) {
	const ticks = 2*packEvents + 100
	plan := planOf(t, tapeGame(t, nil, nil), "wait 1")
	for i := range ticks {
		intent := sim.Intent{Axes: map[string]float32{"x": float32(i%199) / 200}, Typed: fmt.Sprint(i)}
		plan.Tour.Steps = append(plan.Tour.Steps, tour.Step{Op: tour.Input, Intent: &intent, Ticks: 1})
	}
	recorder := Record(&plan, nil)
	prepare(recorder)
	played, failure := runner.Play(plan)
	if failure != nil {
		t.Fatal(failure)
	}
	r := recorder.Replay(nil)
	if len(r.packed.reads) != 2 || len(r.events) >= packEvents {
		t.Errorf("%d packs and %d open events, want 2 and the rest", len(r.packed.reads), len(r.events))
	}
	again, err := r.Plan(plan.Game, "long.replay")
	must(t, err)
	replayed, failure := runner.Play(again)
	if failure != nil || replayed.Result.Ticks != ticks+1 || replayed.Result.Hash != played.Result.Hash {
		t.Errorf("the replay gives %+v and %v, want %+v", replayed.Result, failure, played.Result)
	}
}

func TestPackedEventsCountTowardsTheLimit(t *testing.T) {
	r := &Replay{packed: packs{events: maxEvents}, events: make([]event, packEvents+openEvents)}
	r.pack()
	if _, err := r.Encode(); err == nil || len(r.packed.reads) > 0 {
		t.Errorf("got %v and %d packs, want a refusal and nothing kept", err, len(r.packed.reads))
	}
}
