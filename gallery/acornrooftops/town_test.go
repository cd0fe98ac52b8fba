package acornrooftops

import (
	"bytes"
	"testing"

	"github.com/tickshot/tickshot/gallery/internal/kit/gametest"
	"github.com/tickshot/tickshot/harness"
)

func picture(t *testing.T, view *town, alpha float32) []byte {
	t.Helper()
	pass := harness.Monitor()
	view.Layout(pass)
	view.Present(alpha)
	return gametest.Pixels(t, view, pass)
}

func TestFramesBlendTicksAndLeaveShotsAlone(t *testing.T) {
	g := placed(0, 200, 100)
	busy := &town{game: g}
	for range 4 {
		hold(g, 5, "right", "jump")
		picture(t, busy, 0.3)
	}
	shot := picture(t, &town{game: g}, 1)
	if half := picture(t, busy, 0.5); bytes.Equal(half, shot) || bytes.Equal(half, picture(t, busy, 0)) {
		t.Error("a frame between two ticks is the same as one of them")
	}
	if !bytes.Equal(picture(t, busy, 1), shot) {
		t.Error("earlier frames changed the shot")
	}
	hold(g, 1, "pause")
	if q := g.Dash.Squirrel; q.Was != q.Pos || g.Camera.Was != g.Camera.Pos {
		t.Error("a paused game still slides between ticks")
	}
}
