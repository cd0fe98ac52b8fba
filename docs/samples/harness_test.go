package samples

import (
	"errors"
	"flag"
	"image"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/golden"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/harness/tourtest"
	"github.com/tickshot/tickshot/sim"
)

// newGame names the game after the test, so that each has goldens of its own.
func newGame(t *testing.T) harness.Game {
	return harness.Game{
		Name: t.Name(), Actions: []string{"right"},
		New: func(harness.Boot) (sim.Sim, []harness.View) {
			d := &dot{}
			return d, []harness.View{harness.DrawFunc(d.draw)}
		},
	}
}

func TestProofs(t *testing.T) {
	game := newGame(t)
	tourtest.Prove(t, game, "playtests")
}

func TestLimits(t *testing.T) {
	game := newGame(t)
	game.Limits = harness.Limits{Contrast: 7, TargetPoints: harness.Off}
	tourtest.Run(t, game, "playtests")
}

func TestPasses(t *testing.T) {
	game := newGame(t)
	tourtest.Run(t, game, "playtests", tourtest.Passes(
		harness.Monitor(), harness.Phone(),
		harness.Pass{Name: "tablet", Width: 2360, Height: 1640, Scale: 2, Touch: true, Safe: harness.Insets{Top: 24, Bottom: 20}},
		harness.Pass{Name: "portrait", Width: 1170, Height: 2532, Scale: 3, Touch: true, Safe: harness.Insets{Top: 47, Bottom: 34}},
		harness.Pass{Name: "4k", Width: 3840, Height: 2160, Scale: 3},
	))
}

func TestPlayer(t *testing.T) {
	game := newGame(t)
	tourtest.Run(t, game, "playtests", tourtest.Player("go run ./cmd/play"))
}

func TestVerb(t *testing.T) {
	game := newGame(t)
	game.Verbs = []harness.Verb{{Name: "goto", Usage: "goto X", Parse: func(args []string) (harness.Errand, error) {
		x, err := strconv.Atoi(strings.Join(args, " "))
		if err != nil {
			return nil, errors.New("it needs a column")
		}
		right := sim.Intent{Held: []string{"right"}}
		return func(state sim.Sim) (sim.Intent, bool, error) {
			return right, state.(*dot).X >= x, nil
		}, nil
	}}}
	tours := t.TempDir()
	if err := os.WriteFile(filepath.Join(tours, "errand.tour"), []byte("goto 12\nexpect x == 12\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	tourtest.Run(t, game, tours, tourtest.Goldens(t.TempDir()))
}

type board struct{ left, top, cell float32 }

func (v *board) Locate(x, y float32) (gameX, gameY float32, ok bool) {
	return (x - v.left) / v.cell, (y - v.top) / v.cell, true
}

func TestLocator(t *testing.T) {
	var view harness.Locator = &board{left: 100, top: 20, cell: 40}
	if x, y, ok := view.Locate(180, 140); x != 2 || y != 3 || !ok {
		t.Errorf("located at %v,%v (%v), want 2,3", x, y, ok)
	}
}

func drawMenu() image.Image { return image.NewGray(image.Rect(0, 0, 64, 48)) }

func TestMenu(t *testing.T) {
	golden.Assert(t, "menu", drawMenu()) // testdata/golden/menu.png
}

func updating() bool { return flag.Lookup("update").Value.String() == "true" }

func TestUpdating(t *testing.T) {
	for _, want := range []bool{true, false} {
		if err := flag.Set("update", strconv.FormatBool(want)); err != nil || updating() != want {
			t.Errorf("with -update=%v, updating() is %v (%v)", want, updating(), err)
		}
	}
}
