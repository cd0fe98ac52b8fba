// Package fogsignal is a game of lighthouse keeping in foggy 3D. A boat steers
// for the pool of light when it can see it, and otherwise holds a blind course
// towards the rocks. The keeper leads one boat at a time into harbour, and
// sounds the horn to make the others heave to.
package fogsignal

import (
	"github.com/tickshot/tickshot/gallery/internal/kit/audio"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/sim"
)

// Game returns Fog Signal.
func Game() harness.Game {
	return harness.Game{
		Name:    "fogsignal",
		Actions: []string{"up", "down", "left", "right", "horn", "pause", "confirm"},
		Keys:    map[string][]string{"horn": {"space", "h"}, "confirm": {"enter"}},
		Axes:    []string{"turn", "reach"},
		Verbs:   []harness.Verb{leadVerb},
		New: func(harness.Boot) (sim.Sim, []harness.View) {
			g := newGame()
			return g, []harness.View{newSeaView(g), newHUD(g), audio.New(g.score)}
		},
	}
}
