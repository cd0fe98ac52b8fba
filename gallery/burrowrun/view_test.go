package burrowrun

import (
	"bytes"
	"testing"

	"github.com/tickshot/tickshot/gallery/internal/kit/gametest"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// A screen draws a booted game, as the harness would.
type screen struct {
	game     *game
	views    []harness.View
	canvas   *raster.Canvas
	renderer raster.Renderer
	frame    raster.Frame
}

func newScreen(t testing.TB, pass harness.Pass, level int) *screen {
	canvas, err := raster.NewCanvas(pass.Width, pass.Height, pass.Scale)
	if err != nil {
		t.Fatal(err)
	}
	g, views := Game().New(harness.Boot{})
	for _, v := range views {
		if l, ok := v.(harness.Layouter); ok {
			l.Layout(pass)
		}
	}
	s := &screen{game: g.(*game), views: views, canvas: canvas}
	s.game.choose("start")
	s.game.begin(level)
	return s
}

func (s *screen) draw(t testing.TB, alpha float32) []byte {
	s.canvas.Reset()
	s.views[0].(harness.Presenter).Present(alpha)
	for _, v := range s.views {
		v.Draw(s.canvas)
	}
	if err := s.renderer.Render(s.canvas, &s.frame); err != nil {
		t.Fatal(err)
	}
	return s.frame.Image.Pix
}

func TestAShotDoesNotDependOnTheFramesBeforeIt(t *testing.T) {
	busy, idle := newScreen(t, harness.Monitor(), 0), newScreen(t, harness.Monitor(), 0)
	var in sim.Input
	for range 12 {
		in = in.Next(sim.Intent{Held: []string{"right"}})
		busy.game.Tick(in)
		idle.game.Tick(in)
		busy.draw(t, 0.3)
	}
	shot := idle.draw(t, 1)
	if bytes.Equal(busy.draw(t, 0.3), shot) {
		t.Error("a frame between two ticks shows no slide")
	}
	if !bytes.Equal(busy.draw(t, 1), shot) {
		t.Error("earlier frames changed the shot")
	}
}

func TestResumingDoesNotStepBack(t *testing.T) {
	s := newScreen(t, harness.Monitor(), 0)
	gametest.Hold(s.game, 3, "right")
	gametest.Hold(s.game, 1, "pause")
	gametest.Hold(s.game, 1, "pause")
	if early := bytes.Clone(s.draw(t, 0.1)); s.game.Phase != playing || !bytes.Equal(early, s.draw(t, 1)) {
		t.Errorf("the rabbit left the place where it was paused, on screen %s", s.game.Phase)
	}
}

// BenchmarkFrame records and renders the busiest field. Run it with and without
// -tags purego to compare the kernels.
func BenchmarkFrame(b *testing.B) {
	for _, pass := range []harness.Pass{harness.Monitor(), harness.Phone()} {
		b.Run(pass.Name, func(b *testing.B) {
			s := newScreen(b, pass, len(levels)-1)
			gametest.Hold(s.game, 12, "right")
			s.draw(b, 1)
			b.ReportAllocs()
			for b.Loop() {
				s.draw(b, 1)
			}
		})
	}
}
