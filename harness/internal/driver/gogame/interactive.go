package gogame

import (
	"image"
	"slices"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/harness/internal/driver"
)

func (g *game) Keys() map[string][]string { return g.def.Keys }

func (r *run) Show() (*image.NRGBA, error) {
	e := r.buffers
	e.renderer.MeasureInk, e.renderer.Threads = false, 0
	err := e.renderer.Render(e.canvas, &e.full)
	return e.full.Image, err
}

func (r *run) ControlAt(x, y float32) (string, bool) {
	if r.buffers == nil {
		return "", false
	}
	return driver.Scene{Controls: r.buffers.canvas.Controls()}.ControlAt(x, y)
}

func (r *run) Locate(x, y float32) (gameX, gameY float32, ok bool) {
	for _, view := range slices.Backward(r.views) {
		if l, is := view.View.(harness.Locator); is {
			if gameX, gameY, ok = l.Locate(x/r.setup.Pass.Scale, y/r.setup.Pass.Scale); ok {
				return gameX, gameY, true
			}
		}
	}
	return 0, 0, false
}

func (r *run) Sound(samples []float32) error {
	for _, view := range r.views {
		if s, ok := view.View.(harness.Sounder); ok {
			if err := r.call(view.name, "Sound", func() { s.Sound(samples) }); err != nil {
				return err
			}
		}
	}
	return r.can.Need(driver.Sound)
}
