package nightcoast

import (
	"bytes"
	"testing"

	"github.com/tickshot/tickshot/gallery/internal/kit/gametest"
	"github.com/tickshot/tickshot/gallery/internal/kit/worldtiles"
	"github.com/tickshot/tickshot/sim"
)

func TestShotForgetsTheWalkBeforeIt(t *testing.T) {
	g := newGame(1)
	g.choose("walk")
	watched := newWorldView(g)
	gametest.Thumbnail(t, watched)
	start := worldtiles.ChunkAt(g.Warden.Actor.At.X, g.Warden.Actor.At.Z, tileSize)
	if !watched.chunks.Has(start) {
		t.Fatal("the chunk underfoot was not streamed in")
	}
	for in := (sim.Input{}); g.Warden.Actor.At.X < hamletX(2); {
		in = in.Next(g.towards(ashore(eastEnd, roadInland)))
		g.Tick(in)
		watched.Present(0.5)
	}
	if watched.chunks.Has(start) {
		t.Error("the first chunk was never dropped")
	}
	if !bytes.Equal(gametest.Thumbnail(t, watched), gametest.Thumbnail(t, newWorldView(g))) {
		t.Error("a view that watched the walk draws differently from a fresh one")
	}
	if sources, lights := len(watched.sources), len(watched.lights.Lights()); lights != poolLights || sources < 2*lights {
		t.Errorf("%d sources share %d lights; want a full pool, and twice as many sources", sources, lights)
	}
}

func TestAWatchOpensOnTheWardenWithTheCoastBuilt(t *testing.T) {
	g := newGame(1)
	v := newWorldView(g)
	gametest.Thumbnail(t, v)
	gametest.Hold(g, 1, "confirm")
	v.Present(0.5)
	if off := v.camera.Now().Eye.Sub(v.framing().Eye).Length(); g.Phase != playing || off > 0.01 {
		t.Errorf("on screen %s the camera is %v from its place", g.Phase, off)
	}
	built := 0
	for range v.chunks.Chunks() {
		built++
	}
	if built != 9 {
		t.Errorf("the first frame has %d chunks of 9", built)
	}
}
