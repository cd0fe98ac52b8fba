package live_test

import (
	"fmt"
	"image"
	"testing"
	"time"

	"github.com/tickshot/tickshot/harness/internal/live"
	"github.com/tickshot/tickshot/harness/internal/testgame"
	"github.com/tickshot/tickshot/sim"
)

// meddle sends a few commands and events at random, waiting for no jump.
func (p *page) meddle(random *sim.Rand, shot string) {
	commands := []live.Command{
		pause, resume, resume, step, toEnd, speed(float64(1 + random.IntN(10))), jumpTo(int64(random.IntN(120))), jumpToShot(shot),
		{Do: live.NameShot}, {Do: live.Branch}, {Do: live.SetPass, Name: small.Name}, {Do: live.SetPass, Name: "monitor"},
	}
	events := []live.Event{
		down("KeyD"), up("KeyD"), down("Space"), up("Space"), {Kind: live.ReleaseEvent}, {Kind: live.TextEvent, Text: "x"},
		finger(random.IntN(2), image.Pt(random.IntN(50), random.IntN(50)), random.IntN(2) == 0),
	}
	var r live.Request
	for random.IntN(3) == 0 {
		r.Commands = append(r.Commands, commands[random.IntN(len(commands))])
	}
	if random.IntN(100) == 0 {
		r.Commands = append(r.Commands, restart)
	}
	for random.IntN(2) == 0 {
		r.Events = append(r.Events, events[random.IntN(len(events))])
	}
	if p.exchange(r, time.Duration(random.IntN(60))*time.Millisecond); p.State == live.Failed {
		p.Fatalf("after %+v: %s", r, p.Failure)
	}
}

func TestAnyOrderOfCommands(t *testing.T) {
	game := playable(testgame.Rules{})
	_, line, _ := fast(t, planOf(t, game, walk))
	for seed := range uint64(10) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := sim.NewRand(seed)
			watcher, player := open(t, live.Config{Mode: live.TourMode, Plan: planOf(t, game, walk), Slice: 1}), play(t, game)
			for range 150 {
				watcher.meddle(&random, "again")
				player.meddle(&random, "shot-1")
			}
			if watcher.do(live.Command{Do: live.SetPass, Name: small.Name}, toEnd); watcher.Result != line {
				t.Errorf("got  %s\nwant %s", watcher.Result, line)
			}
			player.do(toEnd)
			player.do(step)
			player.wantRecorded(game, 0, player.Hash)
		})
	}
}
