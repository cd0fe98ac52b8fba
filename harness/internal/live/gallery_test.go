package live_test

import (
	"bytes"
	"maps"
	"testing"
	"time"

	"github.com/tickshot/tickshot/gallery/burrowrun"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/harness/internal/live"
	"github.com/tickshot/tickshot/harness/internal/runner"
	"github.com/tickshot/tickshot/harness/internal/tour"
)

func TestBurrowRunFinishesInTheSameTimeAtAnySpeed(t *testing.T) {
	game := driven(t, burrowrun.Game())
	proof, err := tour.LoadFile("../../../gallery/burrowrun/playtests/proof.tour", game.Vocabulary())
	if err != nil {
		t.Fatal(err)
	}
	plan := runner.Plan{Game: game, Tour: proof, Pass: harness.Monitor()}
	run, line, pictures := fast(t, plan)
	var times []string
	for _, speed := range []float64{1, 10} {
		got := capture(&plan)
		p := open(t, live.Config{Mode: live.TourMode, Plan: plan, Speed: speed})
		p.toTheEnd(210 * time.Millisecond)
		p.want(live.Ended, run.Result.Ticks)
		if p.Result != line || !maps.EqualFunc(got, pictures, bytes.Equal) {
			t.Errorf("at %vx, the result line or a shot differs from the fast run's", speed)
		}
		times = append(times, p.fields["time"])
	}
	if times[0] != times[1] || times[0] == "" || times[0] == "0" {
		t.Errorf("the finishing times are %q", times)
	}
}
