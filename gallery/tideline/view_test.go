package tideline

import (
	"bytes"
	"testing"

	"github.com/tickshot/tickshot/gallery/internal/kit/gametest"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/sim"
)

func monitor(t *testing.T, g *game) *gametest.Screen {
	return gametest.NewScreen(t, harness.Monitor(), newWorldView(g), newHUD(g))
}

func day() *game { return begin(sim.At(1, 15, 0)) }

func night() *game {
	g := begin(sim.At(1, 21, 0))
	g.Player.Wood, g.Player.Flint = fireWood, fireFlint
	gametest.Activate(g, "fire")
	gametest.Hold(g, 150)
	return g
}

func TestAShotDoesNotDependOnTheFramesBeforeIt(t *testing.T) {
	g := night()
	every, none := monitor(t, g), monitor(t, g)
	// The walk crosses into other chunks, and passes more glowcaps than there are lights.
	for tick := range 420 {
		gametest.Hold(g, 1, "up", "right")
		before := gametest.Hash(t, g)
		if every.Record(float32(tick%5) / 5); gametest.Hash(t, g) != before {
			t.Fatal("a frame changed the sim")
		}
	}
	if g.Phase != playing || g.Player.Actor.At.Within(30, g.isle.start) {
		t.Fatalf("the walk ended at %v, on screen %s", g.Player.Actor.At, g.Phase)
	}
	if !bytes.Equal(every.Shot(), none.Shot()) {
		t.Error("the shot after a frame on every tick differs from the shot after none")
	}
}

func TestTheFirstFrameIsWholeAndLaterOnesBuildAChunkEach(t *testing.T) {
	g := day()
	v := newWorldView(g)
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
		gametest.Hold(g, 1, "turn-left")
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
	g := day()
	gametest.Hold(g, 200, "up")
	v := newWorldView(g)
	gametest.Activate(g, "pause")
	v.Present(1)
	gametest.Activate(g, "quit")
	v.Present(0.5)
	if off := v.camera.Now().Eye.Sub(v.framing().Eye).Length(); g.Phase != title || off > 0.01 {
		t.Errorf("on screen %s the camera is %v from its place", g.Phase, off)
	}
}

func TestATypicalFrameIsBusy(t *testing.T) {
	for name, g := range map[string]*game{"day": day(), "night": night()} {
		v := newWorldView(g)
		if gametest.NewScreen(t, harness.Monitor(), v).Shot(); v.triangles < 20_000 || v.triangles > 38_000 {
			t.Errorf("the %s frame has %d triangles, want 20,000 to 38,000", name, v.triangles)
		}
	}
}

// BenchmarkFrame records and renders a shot at 1920x1080.
func BenchmarkFrame(b *testing.B) {
	for _, c := range []struct {
		name string
		g    *game
	}{{"day", day()}, {"night", night()}} {
		b.Run(c.name, func(b *testing.B) {
			v := newWorldView(c.g)
			gametest.BenchmarkShot(b, harness.Phone(), v, newHUD(c.g))
			b.ReportMetric(float64(v.triangles), "triangles")
		})
	}
}
