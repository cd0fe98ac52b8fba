package nightcoast

import (
	"strings"
	"testing"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/gallery/internal/kit/gametest"
)

func watchAt(spot actors.Spot) *game {
	g := newGame(1)
	g.choose("watch")
	g.Warden.Actor = actors.New(spot, 0)
	return g
}

func TestKindlingCostsOilOnce(t *testing.T) {
	g := watchAt(brazierSpot(2))
	gametest.Hold(g, 1, "use")
	gametest.Hold(g, 1, "use")
	if g.Warden.Oil != 1 || g.Braziers[2] != fullBrazier-2 {
		t.Errorf("oil is %d and fuel %d; want 1 and %d", g.Warden.Oil, g.Braziers[2], fullBrazier-2)
	}
}

func TestBrazierStopsAWraithButNotAGiant(t *testing.T) {
	for _, c := range []struct{ fuel, ice, lost int }{{0, wraithIce, 1}, {fullBrazier, wraithIce, 0}, {fullBrazier, giantIce, 1}} {
		g := watchAt(storeSpot(2))
		g.Raids, g.Braziers[0] = len(raids), c.fuel
		g.Wraiths = []wraith{{Actor: actors.New(ashore(brazierSpot(0).X, -3), 0), Ice: c.ice}}
		gametest.Hold(g, 800)
		if g.Tally.Lost != c.lost || g.Tally.Melted != 1-c.lost {
			t.Errorf("%+v: the tally is %+v", c, g.Tally)
		}
	}
}

func TestFlareHasAReachAndMustDieDown(t *testing.T) {
	g := watchAt(ashore(200, 0))
	for _, x := range []float32{203, 212} {
		g.Wraiths = append(g.Wraiths, wraith{Actor: actors.New(ashore(x, 0), 0), Ice: wraithIce})
	}
	gametest.Hold(g, 1, "flare")
	gametest.Hold(g, 1, "flare")
	if len(g.Wraiths) != 1 || g.Warden.Oil != 1 {
		t.Errorf("%d wraiths and %d oil are left; want one of each", len(g.Wraiths), g.Warden.Oil)
	}
}

func TestOnlyACalmNightCanBeLeftAlone(t *testing.T) {
	for mode, want := range map[string]phase{"watch": frozen, "walk": playing} {
		g := newGame(1)
		g.choose(mode)
		if gametest.Hold(g, nightTicks+1); g.Phase != want {
			t.Errorf("%s ends on %s; want %s", mode, g.Phase, want)
		}
	}
}

func TestLoadedGamePlaysOnAlike(t *testing.T) {
	g := watchAt(brazierSpot(2))
	for g.Phase == playing {
		loaded := newGame(9)
		gametest.Reload(t, g, loaded)
		gametest.Hold(g, 97, "right", "use")
		gametest.Hold(loaded, 97, "right", "use")
		if gametest.Hash(t, g) != gametest.Hash(t, loaded) {
			t.Fatalf("the games differ at tick %d", g.Now)
		}
	}
}

func TestAnUnplayableSaveIsRefused(t *testing.T) {
	gametest.RefusesEdits(t, watchAt(storeSpot(0)), map[string]string{
		`"play"`:         `"frozen"`,
		`"Wraiths":null`: `"Wraiths":[{"House":99}]`,
	})
}

func TestGotoRefusesBadPlaces(t *testing.T) {
	for _, place := range []string{"", "moon", "10 0", "200 40", "a b"} {
		if _, err := gotoVerb.Parse(strings.Fields(place)); err == nil {
			t.Errorf("goto %q was accepted", place)
		}
	}
}

func TestUseOutOfReachSaysSoOnceTheLineHasBeenRead(t *testing.T) {
	g := newGame(1)
	g.choose("watch")
	welcome := g.Message
	if gametest.Hold(g, readTicks, "use"); g.Message != welcome {
		t.Errorf("an early press replaced the welcome with %q", g.Message.Text)
	}
	if gametest.Hold(g, 1, "use"); g.Message.Text != "Nothing to kindle or fill here." {
		t.Errorf("a press out of reach left %q", g.Message.Text)
	}
}
