package tideline

import (
	"testing"

	"github.com/tickshot/tickshot/gallery/internal/kit/gametest"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/sim"
)

// fidget returns some input that depends only on the tick.
func fidget(tick int) sim.Intent {
	r, actions := sim.NewRand(uint64(tick/20)), Game().Actions[:11]
	return sim.Intent{Held: []string{actions[r.IntN(len(actions))], "use"}, Axes: map[string]float32{"forward": r.Range(-1, 1)}}
}

func TestSaveAndLoadAreExact(t *testing.T) {
	straight, reloaded := begin(sim.At(1, 14, 0)), begin(sim.At(1, 14, 0))
	for _, g := range []*game{straight, reloaded} {
		g.Player.Wood, g.Player.Flint = 30, 10
		gametest.Do(t, g, gotoVerb, "prop:flint")
	}
	hadFire := false
	var in sim.Input
	for tick := range 3000 {
		in = in.Next(fidget(tick))
		straight.Tick(in)
		reloaded.Tick(in)
		if hadFire = hadFire || len(straight.Fires) > 0; tick%37 != 0 {
			continue
		}
		fresh := newGame(harness.Boot{Seed: 99, Saves: gametest.Storage{}})
		gametest.Reload(t, reloaded, fresh)
		if reloaded = fresh; gametest.Hash(t, straight) != gametest.Hash(t, reloaded) {
			t.Fatalf("at tick %d:\n%s\n%s", tick, sim.Describe(straight), sim.Describe(reloaded))
		}
	}
	if !hadFire || len(straight.Used) == 0 {
		t.Error("the game never had a fire or a used prop to save")
	}
}

func TestAnUnplayableSaveIsRefused(t *testing.T) {
	gametest.RefusesEdits(t, begin(sim.At(1, 8, 0)), map[string]string{
		`"X":204`:     `"X":1e30`,
		`"Used":null`: `"Used":[2,1]`,
	})
}
