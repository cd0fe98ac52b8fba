package lamplighter

import (
	"testing"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/raster"
)

// BenchmarkFrame records and renders the title, which has the most light, at 1080p.
func BenchmarkFrame(b *testing.B) {
	pass := harness.Phone()
	c, err := raster.NewCanvas(pass.Width, pass.Height, pass.Scale)
	if err != nil {
		b.Fatal(err)
	}
	_, views := Game().New(harness.Boot{})
	renderer, frame := raster.Renderer{Threads: 1}, raster.Frame{}
	for b.Loop() {
		c.Reset()
		for _, v := range views {
			v.(harness.Layouter).Layout(pass)
			v.Draw(c)
		}
		if err := renderer.Render(c, &frame); err != nil {
			b.Fatal(err)
		}
	}
}
