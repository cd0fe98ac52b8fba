package sim_test

import (
	"testing"

	"github.com/tickshot/tickshot/sim"
)

func TestPressesAndReleasesLastOneTick(t *testing.T) {
	var in sim.Input
	for tick, want := range []struct{ held, pressed, released bool }{
		{}, {held: true, pressed: true}, {held: true}, {released: true}, {},
	} {
		intent := sim.Intent{Held: []string{"run"}, PointerDown: want.held}
		if want.held {
			intent.Held = append(intent.Held, "jump")
		}
		in = in.Next(intent)
		if in.Held("jump") != want.held || in.Pressed("jump") != want.pressed || in.Released("jump") != want.released {
			t.Errorf("tick %d: input %+v, want %+v", tick, in, want)
		}
		if p := in.Pointer(); p.Down != want.held || p.Pressed != want.pressed || p.Released != want.released {
			t.Errorf("tick %d: pointer %+v, want %+v", tick, p, want)
		}
	}
}

func TestInputKeepsNothingOfItsIntent(t *testing.T) {
	intent := sim.Intent{Held: []string{"jump"}, Axes: map[string]float32{"x": 0.5}, Activate: []string{"ok"}, Typed: "hi"}
	in := sim.Input{}.Next(intent)
	intent.Held[0], intent.Axes["x"], intent.Activate[0] = "duck", 1, "cancel"
	if !in.Held("jump") || in.Axis("x") != 0.5 || in.Axis("y") != 0 || !in.Activated("ok") || in.Typed() != "hi" {
		t.Errorf("input = %+v", in)
	}
	if in = in.Next(sim.Intent{}); in.Axis("x") != 0 || in.Activated("ok") || in.Typed() != "" {
		t.Errorf("a tick later, input = %+v", in)
	}
}
