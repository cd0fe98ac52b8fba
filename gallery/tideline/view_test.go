package tideline

import (
	"bytes"
	"testing"

	"github.com/tickshot/tickshot/gallery/internal/kit/gametest"
	"github.com/tickshot/tickshot/gallery/internal/kit/ui"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// A screen shows a game on a pass.
type screen struct {
	world    *worldView
	hud      *ui.View
	canvas   *raster.Canvas
	renderer raster.Renderer
	frame    raster.Frame
}

func newScreen(t testing.TB, g *game, pass harness.Pass) *screen {
	t.Helper()
	canvas, err := raster.NewCanvas(pass.Width, pass.Height, pass.Scale)
	if err != nil {
		t.Fatal(err)
	}
	s := &screen{world: newWorldView(g), hud: newHUD(g), canvas: canvas}
	s.hud.Layout(pass)
	return s
}

func (s *screen) record() {
	s.canvas.Reset()
	s.world.Draw(s.canvas)
	s.hud.Draw(s.canvas)
}

func (s *screen) shot(t testing.TB) []byte {
	t.Helper()
	s.world.Present(1)
	s.world.Settle()
	s.record()
	if err := s.renderer.Render(s.canvas, &s.frame); err != nil {
		t.Fatal(err)
	}
	return s.frame.Image.Pix
}

func day() *rig { return begin(sim.At(1, 15, 0)) }

func night() *rig {
	r := begin(sim.At(1, 21, 0))
	r.Player.Wood, r.Player.Flint = fireWood, fireFlint
	r.click("fire")
	r.hold(150)
	return r
}

func TestAShotDoesNotDependOnTheFramesBeforeIt(t *testing.T) {
	r := night()
	every, none := newScreen(t, r.game, harness.Monitor()), newScreen(t, r.game, harness.Monitor())
	// The walk crosses into other chunks, and passes more glowcaps than there are lights.
	for tick := range 420 {
		r.step(sim.Intent{Held: []string{"up", "right"}})
		before := gametest.Hash(t, r.game)
		every.world.Present(float32(tick%5) / 5)
		if every.record(); gametest.Hash(t, r.game) != before {
			t.Fatal("a frame changed the sim")
		}
	}
	if r.Phase != playing || r.Player.Actor.At.Within(30, r.isle.start) {
		t.Fatalf("the walk ended at %v, on screen %s", r.Player.Actor.At, r.Phase)
	}
	if !bytes.Equal(every.shot(t), none.shot(t)) {
		t.Error("the shot after a frame on every tick differs from the shot after none")
	}
}

func TestTheFirstFrameIsWholeAndLaterOnesBuildAChunkEach(t *testing.T) {
	r := day()
	v := newWorldView(r.game)
	built := func() (n int) {
		for range v.chunks.Chunks() {
			n++
		}
		return n
	}
	if v.Present(1); built() != 9 {
		t.Errorf("the first frame has %d chunks", built())
	}
	// Turning takes the focus into the next chunk, which leaves three to build.
	for tick := 0; tick < 210 && built() == 9; tick++ {
		r.hold(1, "turn-left")
		v.Present(1)
	}
	if built() != 7 {
		t.Errorf("the frame that crossed into a chunk has %d, want 6 kept and 1 built", built())
	}
	if v.Settle(); built() != 9 {
		t.Errorf("Settle built %d chunks", built())
	}
}

func TestTheTitleDoesNotFlyInFromTheGame(t *testing.T) {
	r := day()
	r.hold(200, "up")
	v := newWorldView(r.game)
	r.click("pause")
	v.Present(1)
	r.click("quit")
	v.Present(0.5)
	if off := v.camera.Now().Eye.Sub(v.framing().Eye).Length(); r.Phase != title || off > 0.01 {
		t.Errorf("on screen %s the camera is %v from its place", r.Phase, off)
	}
}

func TestATypicalFrameIsBusy(t *testing.T) {
	for name, r := range map[string]*rig{"day": day(), "night": night()} {
		s := newScreen(t, r.game, harness.Monitor())
		if s.shot(t); s.world.triangles < 20_000 || s.world.triangles > 38_000 {
			t.Errorf("the %s frame has %d triangles, want 20,000 to 38,000", name, s.world.triangles)
		}
	}
}

// BenchmarkFrame records and renders a shot at 1920x1080.
func BenchmarkFrame(b *testing.B) {
	for _, c := range []struct {
		name string
		r    *rig
	}{{"day", day()}, {"night", night()}} {
		b.Run(c.name, func(b *testing.B) {
			s := newScreen(b, c.r.game, harness.Phone())
			s.shot(b)
			for b.Loop() {
				s.shot(b)
			}
			b.ReportMetric(float64(s.world.triangles), "triangles")
		})
	}
}
