// Package testgame is the small game that the harness's own tests play.
package testgame

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image/color"

	"strconv"
	"strings"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// Rules are what a test may change about the game.
type Rules struct {
	// Stride is how far a tick of "right" moves the dot, less one.
	Stride int
	// Noun is what the label counts, in place of "wood".
	Noun string
	// Speck makes one pixel one level redder.
	Speck bool
	// Meddle has the view change the sim, on a phone.
	Meddle bool
	// Trap is called on each tick that holds the action "trap".
	Trap func(harness.Boot)
}

// Dot is the sim.
type Dot struct {
	X, Wood, Jumps, Taps int
	Seed                 uint64
	Steered, PointerX    float32
	Name, Scene          string
	Bag                  map[string]int

	rules Rules        `sim:"-"`
	boot  harness.Boot `sim:"-"`
}

// Tick plays one tick.
func (d *Dot) Tick(in sim.Input) {
	if in.Activated("start") {
		d.Scene = "play"
	}
	if in.Held("right") {
		d.X += 1 + d.rules.Stride
	}
	if in.Pressed("jump") {
		d.Jumps++
	}
	if in.Released("chop") {
		d.Wood++
	}
	if in.Pointer().Pressed {
		d.Taps++
	}
	if d.X == 5 {
		d.Bag["shell"] = 1
	}
	d.Steered += in.Axis("steer")
	d.PointerX = in.Pointer().X
	d.Name += in.Typed()
	if in.Held("trap") && d.rules.Trap != nil {
		d.rules.Trap(d.boot)
	}
}

// Screen names the screen.
func (d *Dot) Screen() string { return d.Scene }

// Controls lists the buttons.
func (d *Dot) Controls() []sim.Control {
	return []sim.Control{
		{ID: "start", Label: "New game", Enabled: true},
		{ID: "continue", Label: "Continue"},
		{ID: "buy-axe", Label: "Buy", Enabled: true},
		{ID: "buy-net", Label: "Buy", Enabled: true},
	}
}

// Save returns the state.
func (d *Dot) Save() ([]byte, error) { return json.Marshal(d) }

// Load replaces the state.
func (d *Dot) Load(data []byte) error { return json.Unmarshal(data, d) }

// view eases towards the dot by frame, so its shots need Settle.
type view struct {
	dot   *Dot
	x     float32
	phone bool
}

func (v *view) Name() string             { return "scene" }
func (v *view) Layout(pass harness.Pass) { v.phone = pass.Touch }
func (v *view) Present(float32)          { v.x = sim.Lerp(v.x, float32(v.dot.X), 0.1) }
func (v *view) Settle()                  { v.x = float32(v.dot.X) }

func (v *view) Ticked() {
	if v.dot.rules.Meddle && v.phone {
		v.dot.Taps++
	}
}

func (v *view) Draw(c *raster.Canvas) {
	ground := color.NRGBA{R: 20, G: 40, B: 60, A: 255}
	c.Subject("buried", func() { c.Rect(0, 0, 4, 4, color.White) })
	c.Rect(0, 0, 2000, 2000, ground)
	if v.dot.rules.Speck && !v.phone {
		ground.R++
		c.Rect(100, 50, 1, 1, ground)
	}
	c.Subject("dot", func() { c.Rect(v.x, 28, 8, 8, color.White) })
	c.Text(fmt.Sprintf("%d %s", v.dot.Wood, cmp.Or(v.dot.rules.Noun, "wood")), 60, 100, raster.TextStyle{Size: 18, Color: raster.RGB(0xffffff)})
}

// Game returns the game under some rules. Its option "stride" can lengthen that.
func Game(rules Rules) harness.Game {
	return harness.Game{
		Name:    "dot",
		Actions: []string{"right", "jump", "chop", "trap"},
		Axes:    []string{"steer"},
		Verbs:   []harness.Verb{{Name: "goto", Usage: "goto X", Parse: parseGoto}},
		Flags:   []harness.Flag{{Name: "stride", Usage: "walk further", Values: []string{"short", "long"}}},
		New: func(boot harness.Boot) (sim.Sim, []harness.View) {
			d := &Dot{Seed: boot.Seed, Scene: "title", Bag: map[string]int{}, rules: rules, boot: boot}
			if boot.Flags["stride"] == "long" {
				d.rules.Stride = 9
			}
			return d, []harness.View{&view{dot: d}}
		},
	}
}

func parseGoto(args []string) (harness.Errand, error) {
	x, err := strconv.Atoi(strings.Join(args, " "))
	if err != nil {
		return nil, errors.New("it needs a column")
	}
	right := sim.Intent{Held: []string{"right"}}
	return func(game sim.Sim) (sim.Intent, bool, error) {
		at := game.(*Dot).X
		if at > x {
			return right, false, errors.New("the dot cannot go back")
		}
		return right, at == x, nil
	}, nil
}
