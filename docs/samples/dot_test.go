package samples

import (
	"image/color"
	"testing"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/harness/tourtest"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

type dot struct{ X int }

func (d *dot) Tick(in sim.Input) {
	if in.Held("right") {
		d.X++
	}
}

func (d *dot) draw(c *raster.Canvas) { c.Rect(float32(d.X), 28, 8, 8, color.White) }

func TestTours(t *testing.T) {
	tourtest.Run(t, harness.Game{
		Name: "dot", Actions: []string{"right"},
		New: func(harness.Boot) (sim.Sim, []harness.View) {
			d := &dot{}
			return d, []harness.View{harness.DrawFunc(d.draw)}
		},
	}, "playtests")
}
