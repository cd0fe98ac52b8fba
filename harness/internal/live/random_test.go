package live_test

import (
	"encoding/json"
	"fmt"
	"image"
	"strings"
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

// FuzzRequests takes a request from each line. None may fail the game or change a tour's result.
func FuzzRequests(f *testing.F) {
	f.Add(`{"commands":[{"do":"jump","tick":40},{"do":"speed","speed":2.5},{"do":"resume"}]}
{"events":[{"kind":"key","code":"KeyD","down":true,"text":"d"},{"kind":"pointer","id":1,"x":9,"y":1e30,"down":true}]}
{"commands":[{"do":"shot","name":"one"},{"do":"step"},{"do":"save-tour","name":"mine"},{"do":"restart"}]}
{"commands":[{"do":"save-replay","kept":1},{"do":"discard","kept":1},{"do":"jump","name":"again"},{"do":"branch"}]}`)
	f.Add(`{"events":[{"kind":"text","text":"é\b"},{"kind":"action","action":"jump","down":true},{"kind":"release"}]}
{"commands":[{"do":"pause"},{"do":"pass","name":"small"},{"do":"end"},{"do":"jump","tick":9223372036854775807},{"do":"step"}]}`)
	game := playable(testgame.Rules{})
	f.Fuzz(func(t *testing.T, lines string) {
		_, result, _ := fast(t, planOf(t, game, walk))
		watcher, player := watch(t, planOf(t, game, walk)), play(t, game)
		for line := range strings.Lines(lines) {
			var r live.Request
			if json.Unmarshal([]byte(line), &r) != nil {
				continue
			}
			for _, p := range []*page{watcher, player} {
				if p.exchange(r, 3*tick); p.State == live.Failed {
					t.Fatalf("after %s: %s", line, p.Failure)
				}
			}
		}
		if watcher.do(live.Command{Do: live.SetPass, Name: small.Name}, toEnd); watcher.Result != result {
			t.Errorf("got  %s\nwant %s", watcher.Result, result)
		}
	})
}
