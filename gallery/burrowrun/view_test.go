package burrowrun

import (
	"bytes"
	"testing"

	"github.com/tickshot/tickshot/gallery/internal/kit/gametest"
	"github.com/tickshot/tickshot/harness"
)

func monitor(t *testing.T, g *game) *gametest.Screen {
	return gametest.NewScreen(t, harness.Monitor(), &meadow{game: g}, newHUD(g))
}

func TestAShotDoesNotDependOnTheFramesBeforeIt(t *testing.T) {
	g := inLevel(0)
	busy := monitor(t, g)
	for range 12 {
		gametest.Hold(g, 1, "right")
		busy.Frame(0.3)
	}
	shot := monitor(t, g).Shot()
	if bytes.Equal(busy.Frame(0.3), shot) {
		t.Error("a frame between two ticks shows no slide")
	}
	if !bytes.Equal(busy.Shot(), shot) {
		t.Error("earlier frames changed the shot")
	}
}

func TestResumingDoesNotStepBack(t *testing.T) {
	g := inLevel(0)
	gametest.Hold(g, 3, "right")
	gametest.Hold(g, 1, "pause")
	gametest.Hold(g, 1, "pause")
	if g.Phase != playing || !bytes.Equal(monitor(t, g).Frame(0.1), monitor(t, g).Frame(1)) {
		t.Errorf("the rabbit left the place where it was paused, on screen %s", g.Phase)
	}
}

// BenchmarkFrame draws the busiest field. Run it with and without -tags purego
// to compare the kernels.
func BenchmarkFrame(b *testing.B) {
	g := inLevel(len(levels) - 1)
	gametest.Hold(g, 12, "right")
	for _, pass := range []harness.Pass{harness.Monitor(), harness.Phone()} {
		b.Run(pass.Name, func(b *testing.B) { gametest.BenchmarkShot(b, pass, &meadow{game: g}, newHUD(g)) })
	}
}
