// Package gametest lets the games' tests play a sim and draw a view without a tour.
package gametest

import (
	"testing"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// Play gives one intent for some ticks. What it holds is newly pressed on the first.
func Play(s sim.Sim, ticks int, intent sim.Intent) {
	var in sim.Input
	for range ticks {
		in = in.Next(intent)
		s.Tick(in)
	}
}

// Hold holds the actions, or nothing, for some ticks.
func Hold(s sim.Sim, ticks int, actions ...string) { Play(s, ticks, sim.Intent{Held: actions}) }

// Hash returns the hash of a sim's state.
func Hash(t testing.TB, s sim.Sim) uint64 {
	t.Helper()
	state, err := sim.Hash(s)
	if err != nil {
		t.Fatal(err)
	}
	return state.Hash
}

// Pixels draws a view as it is.
func Pixels(t testing.TB, view harness.View, pass harness.Pass) []byte {
	t.Helper()
	canvas, err := raster.NewCanvas(pass.Width, pass.Height, pass.Scale)
	if err != nil {
		t.Fatal(err)
	}
	view.Draw(canvas)
	var frame raster.Frame
	if err := new(raster.Renderer).Render(canvas, &frame); err != nil {
		t.Fatal(err)
	}
	return frame.Image.Pix
}

// An EasedView spreads work over frames.
type EasedView interface {
	harness.View
	Present(alpha float32)
	Settle()
}

// Shot settles a view and draws it small.
func Shot(t testing.TB, view EasedView) []byte {
	t.Helper()
	view.Present(1)
	view.Settle()
	return Pixels(t, view, harness.Pass{Width: 320, Height: 180, Scale: 1})
}
