// Package pierpressure is Pier Pressure: build a seaside pier's stalls, keep
// them stocked, and meet the rent on each midnight of a long weekend.
//
// It shows a game driven by [sim.Clock]. The pier moves in steps of world time,
// not in ticks, so the time scale changes how long a day takes to play and
// nothing about what happens in it.
package pierpressure

import (
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/sim"
)

// Game returns Pier Pressure.
func Game() harness.Game {
	return harness.Game{
		Name:    "pierpressure",
		Actions: []string{"up", "right", "down", "left", "work", "confirm", "pause"},
		Verbs:   []harness.Verb{tendVerb},
		New: func(boot harness.Boot) (sim.Sim, []harness.View) {
			g := newGame(boot.Seed)
			return g, []harness.View{seafront{g}, newHUD(g)}
		},
	}
}
