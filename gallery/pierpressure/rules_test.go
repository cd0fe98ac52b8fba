package pierpressure

import (
	"testing"

	"github.com/tickshot/tickshot/gallery/internal/kit/gametest"
	"github.com/tickshot/tickshot/sim"
)

func trading() *game {
	g := newGame(9)
	g.Stalls[0] = stall{Trade: chips, Price: 6, Stock: shelfSize}
	g.show(playing)
	return g
}

func TestTimeScaleChangesNothingButTicks(t *testing.T) {
	slow, fast := trading(), trading()
	slow.Porter.X, fast.Porter.X = plotX(0), plotX(0)
	fast.Clock.SetScale(fastScale)
	gametest.Hold(slow, 900, "work")
	gametest.Hold(fast, 300, "work")
	fast.Now = slow.Now
	fast.Clock.SetScale(normalScale)
	if slow.Today.Sales == 0 || gametest.Hash(t, slow) != gametest.Hash(t, fast) {
		t.Errorf("slow: %s\nfast: %s", sim.Describe(slow), sim.Describe(fast))
	}
}

func TestRentIsTakenOnceAtMidnight(t *testing.T) {
	for _, c := range []struct {
		day, spare int
		want       phase
	}{{1, 0, ledger}, {1, -1, lost}, {3, 0, won}, {3, -1, lost}} {
		g := trading()
		g.Day = c.day
		g.Cash = g.today().rent + c.spare
		g.Clock.Skip(sim.At(c.day, 23, 59) - g.Clock.Now())
		gametest.Hold(g, 50)
		if g.Phase != c.want || c.want != lost && g.Cash != 0 || !g.playable() {
			t.Errorf("%+v: screen %s with £%d", c, g.Screen(), g.Cash)
		}
	}
}

func TestGullsEatUntilThePorterComes(t *testing.T) {
	g := trading()
	g.Stalls[0].Gull = true
	gametest.Hold(g, 2*gullSteps)
	if s := g.Stalls[0]; s.Stock != shelfSize-2 || s.Sold != 0 {
		t.Errorf("under a gull: %+v", s)
	}
	gametest.Play(g, 30, sim.Intent{PointerX: float32(plotX(0)), PointerY: deckY, PointerDown: true})
	if g.Stalls[0].Gull {
		t.Error("the gull stayed")
	}
}

func TestNamesKeepToWhatFits(t *testing.T) {
	g := newGame(1)
	g.show(naming)
	gametest.Play(g, 1, sim.Intent{Typed: "\b海A\nx\bbcdefghijklmnopqrs"})
	if g.Name != "Abcdefghijklmn" {
		t.Errorf("name %q", g.Name)
	}
}

func TestSavesAreExact(t *testing.T) {
	g, loaded := trading(), newGame(1)
	for range 20 {
		gametest.Reload(t, g, loaded)
		gametest.Hold(g, 97)
		gametest.Hold(loaded, 97)
		if gametest.Hash(t, g) != gametest.Hash(t, loaded) {
			t.Fatalf("the loaded game differs at tick %d", g.Now)
		}
	}
}

func TestAnUnplayableSaveIsRefused(t *testing.T) {
	gametest.RefusesEdits(t, trading(), map[string]string{
		`"Day":1`:   `"Day":4`,
		`"Trade":2`: `"Trade":9`,
	})
}

func TestPauseClosesAPlotsMenu(t *testing.T) {
	for id, menu := range map[string]phase{"plot1": pricing, "plot2": building} {
		g := trading()
		if gametest.Activate(g, id); g.Phase != menu {
			t.Fatalf("%s opened screen %s", id, g.Screen())
		}
		if gametest.Hold(g, 9, "pause"); g.Phase != playing {
			t.Errorf("%s was left on screen %s", id, g.Screen())
		}
	}
}

func TestThePierOpensWithNoKeyboard(t *testing.T) {
	g := newGame(1)
	gametest.Activate(g, "new")
	if gametest.Activate(g, "start"); g.Phase != playing || g.Name != usualName {
		t.Errorf("screen %s, named %q", g.Screen(), g.Name)
	}
}

func TestConfirmCanRaiseAPriceTwiceRunning(t *testing.T) {
	g := trading()
	gametest.Activate(g, "plot1")
	for _, key := range []string{"up", "confirm", "confirm"} {
		gametest.Hold(g, 1, key)
	}
	if price := g.Stalls[0].Price; g.Phase != pricing || price != 8 {
		t.Errorf("on screen %s the price is %d, want 8", g.Screen(), price)
	}
}
