// Package pierpressure is Pier Pressure: build a seaside pier's stalls, keep
// them stocked, and meet the rent on each midnight of a long weekend.
//
// It shows a game driven by [sim.Clock]. The pier moves in steps of world time,
// not in ticks, so the time scale changes how long a day takes to play and
// nothing about what happens in it.
package pierpressure

import (
	"github.com/tickshot/tickshot/gallery/internal/kit/audio"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/sim"
)

// Game returns Pier Pressure.
func Game() harness.Game {
	return harness.Game{
		Name:    "pierpressure",
		Actions: []string{"up", "right", "down", "left", "work", "confirm", "pause"},
		// No action has a key that types, since the pier is named and prices are set by typing.
		Keys: map[string][]string{
			"up": {"up"}, "right": {"right"}, "down": {"down"}, "left": {"left"},
			"work": {"shift"}, "confirm": {"enter"}, "pause": {"escape"},
		},
		Verbs: []harness.Verb{tendVerb},
		New: func(boot harness.Boot) (sim.Sim, []harness.View) {
			g := newGame(boot.Seed)
			return g, []harness.View{&seafront{game: g}, newHUD(g), audio.New(g.score)}
		},
	}
}
