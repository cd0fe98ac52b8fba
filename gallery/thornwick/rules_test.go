package thornwick

import (
	"bytes"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/gallery/internal/kit/gametest"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/sim"
)

func begin() *game {
	g := newGame(harness.Boot{Seed: 1})
	g.choose("start")
	return g
}

func click(t *testing.T, g *game, labels ...string) {
	t.Helper()
next:
	for _, label := range labels {
		for _, c := range g.Controls() {
			if c.Label == label {
				gametest.Activate(g, c.ID)
				continue next
			}
		}
		t.Fatalf("%q is not among %v", label, g.Controls())
	}
}

func TestEveryLineIsReachableAndCanBeAnswered(t *testing.T) {
	g, reached := begin(), map[string]bool{}
	for _, complete := range []bool{false, true} {
		for i := range g.Picked {
			g.Picked[i], g.Lit[i], g.Flock[i%len(g.Flock)].Penned = complete, complete, complete
		}
		for _, s := range []stage{unasked, begun, done} {
			g.Quests = quests{s, s, s}
			for who := range population {
				reached[g.opening(who)] = true
			}
		}
	}
	for _, l := range script {
		for _, r := range l.replies {
			if r.next != "" {
				reached[r.next] = true
			}
		}
	}
	for key := range reached {
		if len(script[key].replies) == 0 {
			t.Errorf("line %q is missing or has no reply", key)
		}
	}
	if len(reached) != len(script) {
		t.Errorf("%d lines are reached, of %d", len(reached), len(script))
	}
}

func TestReadingIsFreeButAWrongAnswerCostsAnHour(t *testing.T) {
	g := begin()
	g.greet(sexton)
	gametest.Hold(g, 500)
	click(t, g, "A boot", "Goodbye")
	if got := g.Clock.Now(); got != arrival+sim.Hour || g.Taper != 0 {
		t.Errorf("it is %v, with a taper of %d", got, g.Taper)
	}
}

func TestTheLastBellLosesTheGame(t *testing.T) {
	g := begin()
	g.Clock.Skip(lastBell - arrival - timeScale)
	if gametest.Hold(g, 59); g.Phase != playing {
		t.Fatal("lost a tick early")
	}
	if gametest.Hold(g, 1); g.Phase != lost {
		t.Errorf("the screen is %s", g.Phase)
	}
}

func TestALampNeedsATaperAndRevivesIt(t *testing.T) {
	g := begin()
	g.Player.At = lampposts[2].Plus(xz(0, 1), 1)
	if label, _ := g.atHand(); label == "Light" {
		t.Error("a lamp can be lit with no taper")
	}
	g.Taper = 5
	if click(t, g, "Light"); !g.Lit[2] || g.Taper != taperTicks {
		t.Errorf("lit %v, taper %d", g.Lit, g.Taper)
	}
}

func TestGeesePeckOnlyAThiefAndThenGloat(t *testing.T) {
	g := begin()
	g.Player.At, g.Quests.Apples = gooseRuns[0], begun
	if gametest.Hold(g, 300); g.Pecks != 0 {
		t.Fatal("pecked with an empty basket")
	}
	g.Picked[0], g.Picked[1] = true, true
	if gametest.Hold(g, gloatTicks); g.Pecks != 1 || count(g.Picked[:]) != 1 {
		t.Errorf("%d pecks left %v", g.Pecks, g.Picked)
	}
}

func TestThePlayerSlidesRoundTheBonfireAndStopsAtTheEdge(t *testing.T) {
	g := begin()
	g.Player.At = xz(0, 5)
	for range 400 {
		if gametest.Hold(g, 1, "up"); g.Player.At.Within(1.8, bonfire) {
			t.Fatalf("in the bonfire at %v", g.Player.At)
		}
	}
	if z := g.Player.At.Z; z > -5 || z < northEdge {
		t.Errorf("ended at %v", g.Player.At)
	}
}

func TestASavePlaysOnExactly(t *testing.T) {
	g, loaded := begin(), begin()
	gametest.Hold(g, 100, "up", "right")
	g.greet(reeve)
	gametest.Reload(t, g, loaded)
	gametest.Hold(g, 400)
	if gametest.Hold(loaded, 400); gametest.Hash(t, g) != gametest.Hash(t, loaded) {
		t.Error("the loaded game played differently")
	}
	gametest.RefusesEdits(t, g, map[string]string{"reeve.ask": "nobody", `"With":0`: `"With":28`})
}

func TestGotoRefusesWhatIsNotInTheVillage(t *testing.T) {
	for _, args := range []string{"", "miller", "0 99", "x 1"} {
		if _, err := parseGoal(strings.Fields(args)); err == nil {
			t.Errorf("goto %s was accepted", args)
		}
	}
}

func TestAShotDoesNotDependOnEarlierFrames(t *testing.T) {
	g := begin()
	busy := newWorldView(g)
	g.Clock.Skip(5 * sim.Hour)
	g.Taper = taperTicks
	for i := range 120 {
		g.Lit[i/20] = true
		gametest.Hold(g, 1, "left")
		busy.Present(0.5)
	}
	before := gametest.Hash(t, g)
	if !bytes.Equal(gametest.Thumbnail(t, busy), gametest.Thumbnail(t, newWorldView(g))) || gametest.Hash(t, g) != before {
		t.Error("drawing changed the shot or the sim")
	}
}

func TestUseOutOfReachSaysSoOnceTheLineHasBeenRead(t *testing.T) {
	g := begin()
	welcome := g.Message
	if gametest.Hold(g, readTicks, "use"); g.Message != welcome {
		t.Errorf("an early press replaced the welcome with %q", g.Message.Text)
	}
	if gametest.Hold(g, 1, "use"); !strings.Contains(g.Message.Text, "Step closer") {
		t.Errorf("a press out of reach left %q", g.Message.Text)
	}
}

func TestLeftAndRightMoveBetweenReplies(t *testing.T) {
	g := begin()
	g.greet(reeve)
	if gametest.Hold(g, 5, "right"); g.Cursor.Index != 1 {
		t.Errorf("right put the cursor on reply %d, want 1", g.Cursor.Index)
	}
	if gametest.Hold(g, 5, "left"); g.Cursor.Index != 0 {
		t.Errorf("left put the cursor on reply %d, want 0", g.Cursor.Index)
	}
}
