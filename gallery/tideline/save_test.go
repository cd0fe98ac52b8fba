package tideline

import (
	"strings"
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
	for _, r := range []*rig{straight, reloaded} {
		r.Player.Wood, r.Player.Flint = 30, 10
		r.goTo(t, "prop:flint")
	}
	hadFire := false
	for tick := range 3000 {
		straight.step(fidget(tick))
		reloaded.step(fidget(tick))
		if hadFire = hadFire || len(straight.Fires) > 0; tick%37 != 0 {
			continue
		}
		data, err := reloaded.Save()
		if err != nil {
			t.Fatal(err)
		}
		reloaded.game = newGame(harness.Boot{Seed: 99, Saves: memory{}})
		if err := reloaded.Load(data); err != nil {
			t.Fatal(err)
		}
		if gametest.Hash(t, straight.game) != gametest.Hash(t, reloaded.game) {
			t.Fatalf("at tick %d:\n%s\n%s", tick, sim.Describe(straight.game), sim.Describe(reloaded.game))
		}
	}
	if !hadFire || len(straight.Used) == 0 {
		t.Error("the game never had a fire or a used prop to save")
	}
}

func TestABadSaveIsRefusedAndChangesNothing(t *testing.T) {
	r := begin(sim.At(1, 8, 0))
	good, _ := r.Save()
	before := gametest.Hash(t, r.game)
	for data, want := range map[string]string{
		`{"Format":2}`:     "upgrade",
		`{}`:               "does not hold a game",
		string(good[:100]): "damaged",
		strings.Replace(string(good), `"X":204`, `"X":1e30`, 1): "does not hold a game",
	} {
		if err := r.Load([]byte(data)); err == nil || !strings.Contains(err.Error(), want) || gametest.Hash(t, r.game) != before {
			t.Errorf("loading %.30s gave %v, want %q and no change", data, err, want)
		}
	}
}
