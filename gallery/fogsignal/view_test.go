package fogsignal

import (
	"testing"

	"github.com/tickshot/tickshot/gallery/internal/kit/gametest"
	"github.com/tickshot/tickshot/raster"
)

func TestThePoolStaysAboveTheMessageLineAsItIsThrown(t *testing.T) {
	g, frame := onWatch(), raster.Box{W: 1280, H: 720}
	v := newSeaView(g)
	for g.Lamp.Reach < maxReach {
		gametest.Hold(g, 1, "down")
		v.Present(1)
		if at, ok := v.camera.Now().Project(g.Lamp.pool(), frame); !ok || at.Y > 0.85*frame.H {
			t.Fatalf("at a reach of %v the pool is at %v", g.Lamp.Reach, at)
		}
	}
}
