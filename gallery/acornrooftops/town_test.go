package acornrooftops

import (
	"bytes"
	"testing"

	"github.com/tickshot/tickshot/gallery/internal/kit/gametest"
	"github.com/tickshot/tickshot/harness"
)

func TestFramesBlendTicksAndLeaveShotsAlone(t *testing.T) {
	g := placed(0, 200, 100)
	busy := gametest.NewScreen(t, harness.Monitor(), &town{game: g})
	for range 4 {
		hold(g, 5, "right", "jump")
		busy.Frame(0.3)
	}
	shot := gametest.NewScreen(t, harness.Monitor(), &town{game: g}).Shot()
	if half := bytes.Clone(busy.Frame(0.5)); bytes.Equal(half, shot) || bytes.Equal(half, busy.Frame(0)) {
		t.Error("a frame between two ticks is the same as one of them")
	}
	if !bytes.Equal(busy.Shot(), shot) {
		t.Error("earlier frames changed the shot")
	}
	hold(g, 1, "pause")
	if q := g.Dash.Squirrel; q.Was != q.Pos || g.Camera.Was != g.Camera.Pos {
		t.Error("a paused game still slides between ticks")
	}
}
