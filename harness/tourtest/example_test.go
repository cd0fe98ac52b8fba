package tourtest_test

import (
	"image/color"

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

func dotGame() harness.Game {
	return harness.Game{
		Name: "dot", Actions: []string{"right"},
		New: func(harness.Boot) (sim.Sim, []harness.View) {
			d := &dot{}
			return d, []harness.View{harness.DrawFunc(d.draw)}
		},
	}
}

// A whole game and its test. The file testdata/playtests/walk.tour says:
//
//	hold right 45
//	expect x == 45
//	shot moved
//
// go test -update writes the goldens, and go test checks them from then on.
func Example() {
	// In func TestTours(t *testing.T):
	tourtest.Run(t, dotGame(), "testdata/playtests", tourtest.Passes(harness.Monitor()))
}
