package tideline

import (
	"slices"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/gallery/internal/kit/gametest"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/sim"
)

// begin starts a new game, and moves its clock on to a time.
func begin(now sim.Time) *game {
	g := newGame(harness.Boot{Seed: 1, Saves: gametest.Storage{}})
	gametest.Activate(g, "start")
	g.Clock.Skip(now - g.Clock.Now())
	return g
}

func (g *game) put(at actors.Spot) { g.Player.Actor = actors.New(at, -1.5) }

func (g *game) wantMessage(t *testing.T, part string) {
	t.Helper()
	if !strings.Contains(g.Message.Text, part) {
		t.Errorf("the message is %q, want one with %q", g.Message.Text, part)
	}
}

func TestAPropIsGatheredOnce(t *testing.T) {
	g := begin(sim.At(1, 8, 0))
	for i := range 4 {
		gametest.Do(t, g, gotoVerb, "prop:driftwood")
		if gametest.Activate(g, "use"); g.Player.Wood != i+1 || len(slices.Compact(slices.Clone(g.Used))) != i+1 {
			t.Fatalf("after %d walks there is %d wood, from props %v", i+1, g.Player.Wood, g.Used)
		}
	}
}

func TestMusselsWaitForLowTide(t *testing.T) {
	for hour, want := range map[int]int{11: 1, 17: 0} {
		g := begin(sim.At(1, hour, 0))
		e, _ := g.nearest(mussels, worldSize)
		g.put(g.isle.props[e.ID].spot())
		if gametest.Activate(g, "use"); g.Player.Rations != want {
			t.Errorf("at %d:00 it gathered %d, want %d", hour, g.Player.Rations, want)
		}
	}
}

func TestAFireCostsAndProtects(t *testing.T) {
	g := begin(sim.At(1, 18, 30))
	g.Player.Wood = fireWood
	gametest.Activate(g, "fire")
	g.wantMessage(t, "needs 3 wood and 1 flint")
	g.Player.Flint, g.Player.Warmth = 1, 10
	gametest.Activate(g, "fire")
	gametest.Hold(g, 1200)
	if p := g.Player; len(g.Fires) != 1 || p.Wood+p.Flint != 0 || p.Health != full || p.Warmth != full {
		t.Errorf("beside %d fires the player is %+v", len(g.Fires), p)
	}
	gametest.Activate(g, "rest")
	if now := g.Clock.Now(); now.Day() != 2 || now.Hour() != 6 {
		t.Errorf("rest ended on %v, want dawn on day 2", now)
	}
	g.wantMessage(t, "A sail")
}

func TestTheTidePutsOutAFire(t *testing.T) {
	g := begin(sim.At(1, 11, 0))
	g.Fires = []fire{{g.isle.shore(210, -0.3), fireLasts}}
	if gametest.Hold(g, 60); len(g.Fires) != 1 {
		t.Fatal("the fire went out at low water")
	}
	if gametest.Hold(g, 600); len(g.Fires) != 0 {
		t.Errorf("it still burns on %v", g.Clock.Now())
	}
}

func TestEachWayToDie(t *testing.T) {
	for harm, c := range map[string]struct {
		hour  int
		setUp func(g *game)
	}{
		"crabs":  {20, func(*game) {}},
		"cold":   {20, func(g *game) { g.Crabs, g.Player.Warmth = nil, 5 }},
		"hunger": {8, func(g *game) { g.Player.Food = 1 }},
		"tide":   {12, func(g *game) { g.put(g.isle.shore(210, -1.3)) }},
	} {
		g := begin(sim.At(1, c.hour, 0))
		c.setUp(g)
		if gametest.Hold(g, 1500); g.Phase != dead || !strings.Contains(g.Player.Harm, harm) {
			t.Errorf("%s: on screen %s, the player is %+v", harm, g.Phase, g.Player)
		}
	}
}

func TestNobodyWalksOutOfTheirDepth(t *testing.T) {
	g := begin(sim.At(1, 7, 0))
	g.Yaw = 0
	if gametest.Hold(g, 400, "up"); g.depth(g.Player.Actor.At) < 0.8 || g.Player.Health != full {
		t.Errorf("the player is %v deep, with health %d", g.depth(g.Player.Actor.At), g.Player.Health)
	}
}

func TestTheBeaconNeedsAShipAndFuel(t *testing.T) {
	g := begin(sim.At(1, 9, 0))
	gametest.Do(t, g, gotoVerb, "beacon")
	g.Player.Wood = beaconWood
	gametest.Activate(g, "use")
	g.wantMessage(t, "passing ship")
	g.Clock.Skip(sim.Day)
	gametest.Activate(g, "use")
	g.wantMessage(t, "needs 5 wood and 1 flint")
	g.Player.Flint = beaconFlint
	gametest.Activate(g, "use")
	if gametest.Hold(g, sailTicks); g.Phase != rescued {
		t.Errorf("the screen is %s, want rescued", g.Phase)
	}
}

func TestPauseStopsTheWorld(t *testing.T) {
	g := begin(sim.At(1, 9, 0))
	gametest.Activate(g, "pause")
	clock, player, crab := g.Clock, g.Player, g.Crabs[0]
	if gametest.Hold(g, 100, "left"); g.Clock != clock || g.Player != player || g.Crabs[0] != crab {
		t.Errorf("paused, it moved on to %v", sim.Describe(g))
	}
}
