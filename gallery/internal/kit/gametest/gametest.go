// Package gametest lets the games' tests play a sim and draw a view without a tour.
package gametest

import (
	"testing"

	"github.com/tickshot/tickshot/harness"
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

// Activate plays a tick that activates a control.
func Activate(s sim.Sim, id string) { Play(s, 1, sim.Intent{Activate: []string{id}}) }

// Do plays one line of a game's own verb to its end.
func Do(t testing.TB, s sim.Sim, verb harness.Verb, args ...string) {
	t.Helper()
	const patience = 2000 // ticks
	errand, err := verb.Parse(args)
	if err != nil {
		t.Fatalf("%s %v: %v", verb.Name, args, err)
	}
	var in sim.Input
	for range patience {
		intent, done, err := errand(s)
		if err != nil {
			t.Fatalf("%s %v: %v", verb.Name, args, err)
		}
		if done {
			return
		}
		in = in.Next(intent)
		s.Tick(in)
	}
	t.Fatalf("%s %v is not done after %d ticks", verb.Name, args, patience)
}

// Hash returns the hash of a sim's state.
func Hash(t testing.TB, s sim.Sim) uint64 {
	t.Helper()
	state, err := sim.Hash(s)
	if err != nil {
		t.Fatal(err)
	}
	return state.Hash
}
