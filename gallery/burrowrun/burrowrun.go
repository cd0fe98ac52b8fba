// Package burrowrun is Burrow Run, a grid puzzle: a rabbit gathers every carrot
// in four fields, past foxes, streams and thorns, and hops home.
//
// It shows the simplest way to keep shots independent of frames. The rules read
// only cells and ticks, and every movement on the screen is worked out from
// the tick on which it began, so the views carry nothing from frame to frame.
package burrowrun

import (
	"github.com/tickshot/tickshot/gallery/internal/kit/audio"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/sim"
)

// Game returns Burrow Run.
func Game() harness.Game {
	return harness.Game{
		Name:    "burrowrun",
		Actions: []string{"up", "right", "down", "left", "confirm", "pause"},
		Keys:    map[string][]string{"confirm": {"enter", "space"}},
		Verbs:   []harness.Verb{gotoVerb},
		New: func(harness.Boot) (sim.Sim, []harness.View) {
			g := newGame()
			return g, []harness.View{&meadow{game: g, alpha: 1}, newHUD(g), audio.New(g.score)}
		},
	}
}
