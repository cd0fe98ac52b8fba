package player_test

import (
	"image/color"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/harness/player"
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

// A whole program. These draw a shot, play a tour, and let a person play:
//
//	go run . --shot 60 --out shots
//	go run . --tour playtests/walk.tour
//	go run . --pace game
func Example() {
	player.Main(harness.Game{
		Name: "dot", Actions: []string{"right"},
		New: func(harness.Boot) (sim.Sim, []harness.View) {
			d := &dot{}
			return d, []harness.View{harness.DrawFunc(d.draw)}
		},
	})
}
