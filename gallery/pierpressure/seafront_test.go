package pierpressure

import (
	"slices"
	"testing"

	"github.com/tickshot/tickshot/gallery/internal/kit/gametest"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/sim"
)

func TestPointingAtWhatIsDrawn(t *testing.T) {
	for _, pass := range []harness.Pass{harness.Monitor(), harness.Phone(), {Name: "square", Width: 500, Height: 500, Scale: 2}} {
		g := newGame(1)
		g.show(playing)
		view := &seafront{game: g}
		canvas := gametest.NewScreen(t, pass, view).Record(1)
		if len(canvas.Controls()) != plots {
			t.Fatalf("%s: the plots are %v", pass.Name, canvas.Controls())
		}
		press := func(x, y int) {
			worldX, worldY, ok := view.Locate(float32(x)/pass.Scale, float32(y)/pass.Scale)
			gametest.Play(g, 150, sim.Intent{PointerX: worldX, PointerY: worldY, PointerDown: ok})
		}
		for i, plot := range canvas.Controls() {
			middle := plot.Box.Min.Add(plot.Box.Max).Div(2)
			if press(middle.X, plot.Box.Max.Y+4); abs(g.Porter.X-plotX(i)) > 1 || g.Phase != playing {
				t.Errorf("%s: holding the deck below %s took the porter to %d, on screen %s", pass.Name, plot.ID, g.Porter.X, g.Screen())
			}
			if press(middle.X, middle.Y); g.Phase != building || g.Plot != i {
				t.Errorf("%s: tapping %s opened plot %d, on screen %s", pass.Name, plot.ID, g.Plot+1, g.Screen())
			}
			g.show(playing)
		}
	}
}

// A key that is an action's types nothing, and an action with no keys would be given letters.
func TestEveryLetterCanBeTyped(t *testing.T) {
	game := Game()
	for _, action := range game.Actions {
		keys := game.Keys[action]
		if len(keys) == 0 || slices.ContainsFunc(keys, func(key string) bool { return len(key) == 1 || key == "space" || key == "backspace" }) {
			t.Errorf("action %s has keys %q", action, keys)
		}
	}
}
