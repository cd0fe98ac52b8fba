package pierpressure

import (
	"bytes"
	"strings"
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
	gametest.Play(slow, 900, sim.Intent{Held: []string{"work"}})
	gametest.Play(fast, 300, sim.Intent{Held: []string{"work"}})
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
		gametest.Play(g, 50, sim.Intent{})
		if g.Phase != c.want || c.want != lost && g.Cash != 0 || !g.sound() {
			t.Errorf("%+v: screen %s with £%d", c, g.Screen(), g.Cash)
		}
	}
}

func TestGullsEatUntilThePorterComes(t *testing.T) {
	g := trading()
	g.Stalls[0].Gull = true
	gametest.Play(g, 2*gullSteps, sim.Intent{})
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
		data, err := g.Save()
		if err == nil {
			err = loaded.Load(data)
		}
		if err != nil {
			t.Fatal(err)
		}
		gametest.Play(g, 97, sim.Intent{})
		gametest.Play(loaded, 97, sim.Intent{})
		if gametest.Hash(t, g) != gametest.Hash(t, loaded) {
			t.Fatalf("the loaded game differs at tick %d", g.Now)
		}
	}
}

func TestBadSavesChangeNothing(t *testing.T) {
	g := trading()
	good, err := g.Save()
	if err != nil {
		t.Fatal(err)
	}
	before := gametest.Hash(t, g)
	for _, c := range [][3]string{
		{`"Format":1`, `"Format":2`, "upgrade"},
		{`"Day":1`, `"Day":4`, "damaged"},
		{`"Trade":2`, `"Trade":9`, "damaged"},
		{`{`, ``, "damaged"},
	} {
		err := g.Load(bytes.Replace(good, []byte(c[0]), []byte(c[1]), 1))
		if err == nil || !strings.Contains(err.Error(), c[2]) || gametest.Hash(t, g) != before {
			t.Errorf("%s: %v", c[1], err)
		}
	}
}

func TestPauseClosesAPlotsMenu(t *testing.T) {
	for id, menu := range map[string]phase{"plot1": pricing, "plot2": building} {
		g := trading()
		if gametest.Play(g, 1, sim.Intent{Activate: []string{id}}); g.Phase != menu {
			t.Fatalf("%s opened screen %s", id, g.Screen())
		}
		if gametest.Play(g, 9, sim.Intent{Held: []string{"pause"}}); g.Phase != playing {
			t.Errorf("%s was left on screen %s", id, g.Screen())
		}
	}
}

func TestThePierOpensWithNoKeyboard(t *testing.T) {
	g := newGame(1)
	gametest.Play(g, 1, sim.Intent{Activate: []string{"new"}})
	if gametest.Play(g, 1, sim.Intent{Activate: []string{"start"}}); g.Phase != playing || g.Name != usualName {
		t.Errorf("screen %s, named %q", g.Screen(), g.Name)
	}
}
