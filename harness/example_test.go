package harness_test

import (
	"errors"
	"fmt"
	"image/color"
	"log"
	"strconv"

	"github.com/tickshot/tickshot/harness"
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

// A whole game, and by hand what packages tourtest and player do with it for
// the tour "hold right 45", "shot moved".
func Example() {
	game := harness.Game{
		Name: "dot", Actions: []string{"right"},
		New: func(harness.Boot) (sim.Sim, []harness.View) {
			d := &dot{}
			return d, []harness.View{harness.DrawFunc(d.draw)}
		},
	}

	logic, views := game.New(harness.Boot{Seed: 1, TickRate: sim.DefaultTickRate})
	var in sim.Input
	for range 45 {
		in = in.Next(sim.Intent{Held: []string{"right"}})
		logic.Tick(in)
	}

	pass := harness.Monitor()
	c, err := raster.NewCanvas(pass.Width, pass.Height, pass.Scale)
	if err != nil {
		log.Fatal(err)
	}
	for _, view := range views {
		view.Draw(c)
	}
	var frame raster.Frame
	if err := new(raster.Renderer).Render(c, &frame); err != nil {
		log.Fatal(err)
	}
	fmt.Println(frame.Image.At(44, 30), frame.Image.At(45, 30))
	// Output: {0 0 0 255} {255 255 255 255}
}

// With this in Game.Verbs, a tour can say "walk 30 within 2s".
func ExampleVerb() {
	walk := harness.Verb{
		Name: "walk", Usage: "walk X",
		Parse: func(args []string) (harness.Errand, error) {
			if len(args) != 1 {
				return nil, errors.New("say where to walk to")
			}
			x, err := strconv.Atoi(args[0])
			return func(game sim.Sim) (sim.Intent, bool, error) {
				return sim.Intent{Held: []string{"right"}}, game.(*dot).X >= x, nil
			}, err
		},
	}

	errand, err := walk.Parse([]string{"30"})
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range []*dot{{X: 29}, {X: 30}} {
		_, done, _ := errand(d)
		fmt.Println("at", d.X, "done:", done)
	}
	// Output:
	// at 29 done: false
	// at 30 done: true
}

func ExamplePass_SafeArea() {
	fmt.Printf("%.0f\n", harness.Monitor().SafeArea())
	fmt.Printf("%.0f\n", harness.PhoneSized(360, 640).SafeArea())
	// Output:
	// {0 0 1280 720}
	// {47 0 546 339}
}
