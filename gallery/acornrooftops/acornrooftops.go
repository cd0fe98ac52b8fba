// Package acornrooftops is Acorn Rooftops, a platformer: a squirrel leaps and
// glides across a town, past cats and pigeons, gathering acorns for the winter.
//
// It shows interpolation. The sim keeps the camera, and where each thing was a
// tick ago. The view only blends the two places, so play is smooth at any frame
// rate and a shot depends on the ticks alone.
package acornrooftops

import (
	"github.com/tickshot/tickshot/gallery/internal/kit/audio"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/sim"
)

// Game returns Acorn Rooftops.
func Game() harness.Game {
	return harness.Game{
		Name:    "acornrooftops",
		Actions: []string{"left", "right", "jump", "up", "down", "confirm", "pause"},
		// The title says that up jumps, which "up" does as well as "jump".
		Keys:  map[string][]string{"up": {"up", "w"}, "jump": {"space", "z"}, "confirm": {"enter"}},
		Verbs: []harness.Verb{gatherVerb},
		New: func(harness.Boot) (sim.Sim, []harness.View) {
			g := newGame()
			return g, []harness.View{&town{game: g, alpha: 1}, newHUD(g), audio.New(g.score)}
		},
	}
}
