package tideline

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/sim"
)

type memory map[string][]byte

func (m memory) Read(slot string) ([]byte, bool)      { data, ok := m[slot]; return data, ok }
func (m memory) Write(slot string, data []byte) error { m[slot] = data; return nil }
func (m memory) Remove(slot string) error             { delete(m, slot); return nil }
func (m memory) Slots() []string                      { return slices.Sorted(maps.Keys(m)) }

// A rig plays a game by hand.
type rig struct {
	*game
	in sim.Input
}

// begin starts a new game, and moves its clock on to a time.
func begin(now sim.Time) *rig {
	r := &rig{game: newGame(harness.Boot{Seed: 1, Saves: memory{}})}
	r.click("start")
	r.Clock.Skip(now - r.Clock.Now())
	return r
}

func (r *rig) step(intent sim.Intent) { r.in = r.in.Next(intent); r.Tick(r.in) }
func (r *rig) click(id string)        { r.step(sim.Intent{Activate: []string{id}}) }
func (r *rig) put(at actors.Spot)     { r.Player.Actor = actors.New(at, -1.5) }

func (r *rig) hold(ticks int, actions ...string) {
	for range ticks {
		r.step(sim.Intent{Held: actions})
	}
}

func (r *rig) goTo(t testing.TB, args ...string) {
	t.Helper()
	errand, err := gotoVerb.Parse(args)
	for ticks := 0; err == nil && ticks < 2000; ticks++ {
		var intent sim.Intent
		var done bool
		if intent, done, err = errand(r.game); done && err == nil {
			return
		}
		r.step(intent)
	}
	t.Fatalf("goto %v stopped at %v: %v", args, r.Player.Actor.At, err)
}

func (r *rig) wantMessage(t *testing.T, part string) {
	t.Helper()
	if !strings.Contains(r.Message.Text, part) {
		t.Errorf("the message is %q, want one with %q", r.Message.Text, part)
	}
}

func TestAPropIsGatheredOnce(t *testing.T) {
	r := begin(sim.At(1, 8, 0))
	for i := range 4 {
		r.goTo(t, "prop:driftwood")
		if r.click("use"); r.Player.Wood != i+1 || len(slices.Compact(slices.Clone(r.Used))) != i+1 {
			t.Fatalf("after %d walks there is %d wood, from props %v", i+1, r.Player.Wood, r.Used)
		}
	}
}

func TestMusselsWaitForLowTide(t *testing.T) {
	for hour, want := range map[int]int{11: 1, 17: 0} {
		r := begin(sim.At(1, hour, 0))
		e, _ := r.nearest(mussels, worldSize)
		r.put(r.isle.props[e.ID].spot())
		if r.click("use"); r.Player.Rations != want {
			t.Errorf("at %d:00 it gathered %d, want %d", hour, r.Player.Rations, want)
		}
	}
}

func TestAFireCostsAndProtects(t *testing.T) {
	r := begin(sim.At(1, 18, 30))
	r.Player.Wood = fireWood
	r.click("fire")
	r.wantMessage(t, "needs 3 wood and 1 flint")
	r.Player.Flint, r.Player.Warmth = 1, 10
	r.click("fire")
	r.hold(1200)
	if p := r.Player; len(r.Fires) != 1 || p.Wood+p.Flint != 0 || p.Health != full || p.Warmth != full {
		t.Errorf("beside %d fires the player is %+v", len(r.Fires), p)
	}
	r.click("rest")
	if now := r.Clock.Now(); now.Day() != 2 || now.Hour() != 6 {
		t.Errorf("rest ended on %v, want dawn on day 2", now)
	}
	r.wantMessage(t, "A sail")
}

func TestTheTidePutsOutAFire(t *testing.T) {
	r := begin(sim.At(1, 11, 0))
	r.Fires = []fire{{r.isle.shore(210, -0.3), fireLasts}}
	if r.hold(60); len(r.Fires) != 1 {
		t.Fatal("the fire went out at low water")
	}
	if r.hold(600); len(r.Fires) != 0 {
		t.Errorf("it still burns on %v", r.Clock.Now())
	}
}

func TestEachWayToDie(t *testing.T) {
	for harm, c := range map[string]struct {
		hour  int
		setUp func(r *rig)
	}{
		"crabs":  {20, func(*rig) {}},
		"cold":   {20, func(r *rig) { r.Crabs, r.Player.Warmth = nil, 5 }},
		"hunger": {8, func(r *rig) { r.Player.Food = 1 }},
		"tide":   {12, func(r *rig) { r.put(r.isle.shore(210, -1.3)) }},
	} {
		r := begin(sim.At(1, c.hour, 0))
		c.setUp(r)
		if r.hold(1500); r.Phase != dead || !strings.Contains(r.Player.Harm, harm) {
			t.Errorf("%s: on screen %s, the player is %+v", harm, r.Phase, r.Player)
		}
	}
}

func TestNobodyWalksOutOfTheirDepth(t *testing.T) {
	r := begin(sim.At(1, 7, 0))
	r.Yaw = 0
	if r.hold(400, "up"); r.depth(r.Player.Actor.At) < 0.8 || r.Player.Health != full {
		t.Errorf("the player is %v deep, with health %d", r.depth(r.Player.Actor.At), r.Player.Health)
	}
}

func TestTheBeaconNeedsAShipAndFuel(t *testing.T) {
	r := begin(sim.At(1, 9, 0))
	r.goTo(t, "beacon")
	r.Player.Wood = beaconWood
	r.click("use")
	r.wantMessage(t, "passing ship")
	r.Clock.Skip(sim.Day)
	r.click("use")
	r.wantMessage(t, "needs 5 wood and 1 flint")
	r.Player.Flint = beaconFlint
	r.click("use")
	if r.hold(sailTicks); r.Phase != rescued {
		t.Errorf("the screen is %s, want rescued", r.Phase)
	}
}

func TestPauseStopsTheWorld(t *testing.T) {
	r := begin(sim.At(1, 9, 0))
	r.click("pause")
	clock, player, crab := r.Clock, r.Player, r.Crabs[0]
	if r.hold(100, "left"); r.Clock != clock || r.Player != player || r.Crabs[0] != crab {
		t.Errorf("paused, it moved on to %v", sim.Describe(r.game))
	}
}
