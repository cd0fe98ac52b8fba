package lamplighter

import (
	"strings"
	"testing"

	"github.com/tickshot/tickshot/gallery/internal/kit/gametest"
	"github.com/tickshot/tickshot/gallery/internal/kit/grid"
)

func TestLight(t *testing.T) {
	right, left := grid.Right, grid.Left
	for _, c := range []struct {
		why, layout string
		aims        []grid.Dir
		lit         int
	}{
		{"it crosses water, bridges and cans", `@R~=or`, []grid.Dir{right}, 1},
		{"a tree stops it", `@R#r`, []grid.Dir{right}, 0},
		{"so does the keeper", `R@r`, []grid.Dir{right}, 0},
		{"and a lamp", `@Rrr`, []grid.Dir{right}, 1},
		{"primaries add", `@RyG`, []grid.Dir{right, left}, 1},
		{"half a colour is not enough", `@Ry`, []grid.Dir{right}, 0},
		{"and one too many is too much", `@RrG`, []grid.Dir{right, left}, 0},
		{"a mirror turns it", `R\r @r.`, []grid.Dir{right}, 1},
		{"the other way when it rises", `R/. @r.`, []grid.Dir{right}, 0},
		{"a glass splits it", `R&r @r.`, []grid.Dir{right}, 2},
		{"a ring of light ends", `R%&r @\/.`, []grid.Dir{right}, 1},
	} {
		s := newStreet("test", "", 1, c.aims, strings.Fields(c.layout)...)
		if got := s.shine(turn{At: s.start, Worked: s.lanterns}).lit; got != c.lit {
			t.Errorf("%s: %d lit, want %d", c.why, got, c.lit)
		}
		if dark := s.shine(turn{At: s.start}); len(dark.beams) > 0 {
			t.Errorf("%s: a lantern shines before it is kindled", c.why)
		}
	}
}

// fewestMoves searches every turn that the oil allows, and returns -1 if none wins.
func fewestMoves(s *street, oil int) int {
	most := map[turn]int{} // oil on arrival, by the rest of the turn
	for moves, turns := 0, []turn{{At: s.start, Oil: oil}}; len(turns) > 0; moves++ {
		var next []turn
		for _, t := range turns {
			if s.shine(t).lit == s.lamps {
				return moves
			}
			for _, d := range grid.Dirs() {
				to, ok := s.move(t, d)
				if key := (turn{At: to.At, Worked: to.Worked}); ok && t.Oil > 0 && to.Oil+1 > most[key] {
					most[key], next = to.Oil+1, append(next, to)
				}
			}
		}
		turns = next
	}
	return -1
}

func TestEveryStreetCanBeLitButNotOnAThirdOfTheOil(t *testing.T) {
	for _, s := range streets {
		moves := fewestMoves(s, s.oil)
		t.Logf("%s: %d moves", s.name, moves)
		if moves <= 0 || fewestMoves(s, s.oil/3) >= 0 {
			t.Errorf("%s takes %d moves, with %d oil", s.name, moves, s.oil)
		}
	}
	if s := titleStreet; s.shine(turn{At: s.start, Worked: s.lanterns}).lit != s.lamps {
		t.Error("the title has a dark lamp")
	}
}

func inStreet(level int) *game {
	g := &game{Scores: make([]int, level)}
	g.begin(level)
	return g
}

func TestAHeldKeyStopsAtAMirrorAndATapTurnsItOnce(t *testing.T) {
	g := inStreet(0)
	if gametest.Hold(g, 100, "right"); g.Turn != (turn{At: grid.Cell{X: 6, Y: 1}, Oil: 27}) {
		t.Fatalf("after the walk: %+v", g.Turn)
	}
	if gametest.Hold(g, 100, "right"); g.Turn != (turn{At: grid.Cell{X: 6, Y: 1}, Oil: 26, Worked: 1}) {
		t.Fatalf("after the tap: %+v", g.Turn)
	}
}

func TestASlowTapIsOneMoveOrOneUndo(t *testing.T) {
	g := inStreet(0)
	for _, c := range []struct {
		action       string
		ticks, moves int
	}{{"right", 14, 1}, {"right", 15, 3}, {"undo", 14, 2}, {"undo", 15, 0}} {
		if gametest.Hold(g, c.ticks, c.action); len(g.History) != c.moves {
			t.Fatalf("%s for %d ticks leaves %d moves, want %d", c.action, c.ticks, len(g.History), c.moves)
		}
	}
}

func TestUndoRetracesAnyPlayAndEverySaveIsExact(t *testing.T) {
	for level := range streets {
		g := inStreet(level)
		var past []game
		for i := 0; g.Phase == playing; i++ {
			before := *g
			if gametest.Hold(g, stepTicks, grid.Dirs()[pick(i, level, 4)].String()); g.Turn != before.Turn {
				past = append(past, before)
			}
			gametest.Reload(t, g, &game{})
		}
		if g.Phase != lost {
			t.Fatalf("street %d: wandering ended on the %s screen", level, g.Phase)
		}
		for i := len(past) - 1; i >= 0; i-- {
			if gametest.Hold(g, 1, "undo"); g.Turn != past[i].Turn || g.Lit != past[i].Lit || g.Phase != playing {
				t.Fatalf("street %d, move %d: undone to %+v, want %+v", level, i, g.Turn, past[i].Turn)
			}
		}
	}
}

func TestAnUnplayableSaveIsRefused(t *testing.T) {
	gametest.RefusesEdits(t, inStreet(1), map[string]string{
		`"Level":1`:  `"Level":9`,
		`"play"`:     `"nap"`,
		`"X":1`:      `"X":99`,
		`"Queued":0`: `"Queued":7`,
	})
}
