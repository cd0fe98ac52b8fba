package burrowrun

import (
	"testing"

	"github.com/tickshot/tickshot/gallery/internal/kit/gametest"
	"github.com/tickshot/tickshot/gallery/internal/kit/grid"
	"github.com/tickshot/tickshot/sim"
)

// inField returns a game that has just begun on a layout of the test's own.
func inField(layout ...string) *game {
	return &game{Phase: playing, Lives: startingLives, Field: newField(layout)}
}

func inLevel(level int) *game {
	g := &game{Lives: startingLives}
	g.begin(level)
	return g
}

func TestRunningRight(t *testing.T) {
	for _, c := range []struct {
		why, layout string
		ticks, x    int
		phase       phase
	}{
		{"a hop is in its cell at once", "R...", 1, 1, playing},
		{"a slow tap is one hop", "R...", 14, 1, playing},
		{"a held key hops on", "R...", 15, 2, playing},
		{"the edge stops it", "R.", 40, 1, playing},
		{"a hedge stops it", "R.#.", 40, 1, playing},
		{"water stops it", "R.~.", 40, 1, playing},
		{"a boulder rolls to a hedge", "Ro.#", 40, 1, playing},
		{"two boulders do not roll", "Roo.", 40, 0, playing},
		{"nor does one crush a carrot", "Roc.", 40, 0, playing},
		{"a boulder bridges one cell", "Ro~.~.", 60, 3, playing},
		{"the burrow is shut while a carrot is left", "RB.#c", 40, 2, playing},
		{"and opens after the last", "RcB.", 40, 2, cleared},
		{"raised thorns hurt on the tick of the hop", "R^.", 1, 1, caught},
		{"lowered ones do not", "Rv.", 20, 2, playing},
		{"until they rise", "Rv", thornPeriod / 2, 1, caught},
		{"a fox cannot be passed", "R...F", 40, 3, caught},
	} {
		g := inField(c.layout)
		if gametest.Hold(g, c.ticks, "right"); g.Field.Rabbit.At.X != c.x || g.Phase != c.phase {
			t.Errorf("%s: at %d on screen %s, want %d on %s", c.why, g.Field.Rabbit.At.X, g.Phase, c.x, c.phase)
		}
	}
}

func TestATapNeedNotWaitForTheKeyToRepeat(t *testing.T) {
	g := inField("R...")
	gametest.Hold(g, 3, "right")
	if gametest.Hold(g, hopTicks-3, "right"); g.Field.Rabbit.At.X != 1 {
		t.Fatalf("the rabbit is at %v before its hop has ended", g.Field.Rabbit.At)
	}
	if gametest.Hold(g, 1); g.Field.Rabbit.At.X != 2 {
		t.Errorf("the rabbit is at %v after two taps", g.Field.Rabbit.At)
	}
}

func TestTheRabbitCannotSwapPlacesWithAFox(t *testing.T) {
	g := inField("FR")
	gametest.Hold(g, foxTicks-1)
	if gametest.Hold(g, 1, "left"); g.Phase != caught {
		t.Errorf("screen %s, rabbit %v, fox %v", g.Phase, g.Field.Rabbit.At, g.Field.Foxes[0].At)
	}
}

func TestAFoxMissesARabbitThatIsStillSlidingAway(t *testing.T) {
	g := inField("FR", "#.")
	gametest.Hold(g, foxTicks-1)
	gametest.Hold(g, 1, "down")
	if g.Phase != playing || g.Field.Foxes[0].At != g.Field.Rabbit.From {
		t.Errorf("screen %s, fox at %v", g.Phase, g.Field.Foxes[0].At)
	}
}

func TestABoulderTurnsAFox(t *testing.T) {
	g := inField("F.oR")
	gametest.Hold(g, 3*foxTicks)
	if fox := g.Field.Foxes[0]; fox.At.X != 0 || fox.Facing != grid.Left {
		t.Errorf("fox = %+v", fox)
	}
}

func TestTheFinishingTimeIsInTicksOfPlay(t *testing.T) {
	g := inField("R.cB")
	g.Level = len(levels) - 1
	gametest.Hold(g, 100, "pause")
	gametest.Hold(g, 1, "pause")
	gametest.Hold(g, 100, "right")
	if want := 2*grid.RepeatTicks + 1; g.Phase != won || g.Best != want || g.Splits[0] != want {
		t.Errorf("screen %s, best %d, splits %v, want %d", g.Phase, g.Best, g.Splits, want)
	}
}

func TestTheLastLifeLosesTheGame(t *testing.T) {
	g := inField("R^")
	g.Lives = 1
	if gametest.Hold(g, 1+caughtTicks, "right"); g.Phase != lost {
		t.Errorf("screen %s", g.Phase)
	}
}

func TestGoto(t *testing.T) {
	g := inField("R.^.v.c", "..F..#B")
	gametest.Do(t, g, gotoVerb, "carrot")
	gametest.Do(t, g, gotoVerb, "burrow")
	if g.Phase != cleared {
		t.Errorf("screen %s", g.Phase)
	}
	errand, _ := parseGoto([]string{"carrot"})
	if _, _, err := errand(inField("Ro~c")); err == nil {
		t.Error("goto found a way across water")
	}
	if _, err := parseGoto([]string{"13", "0"}); err == nil {
		t.Error("goto accepted a cell off the board")
	}
}

func TestSavesAreExact(t *testing.T) {
	g, r := inLevel(3), sim.NewRand(1)
	for range 100 {
		gametest.Hold(g, 1+r.IntN(12), grid.Dirs()[r.IntN(4)].String())
		gametest.Reload(t, g, newGame())
	}
}

func TestAnUnplayableSaveIsRefused(t *testing.T) {
	gametest.RefusesEdits(t, inLevel(1), map[string]string{
		`"Level":1`:     `"Level":4`,
		`"play"`:        `"nap"`,
		`"Width":13`:    `"Width":7`,
		`"Queued":0`:    `"Queued":5`,
		`"Splits":null`: `"Splits":[1,2,3,4]`,
	})
}
