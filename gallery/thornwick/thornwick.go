// Package thornwick is a village adventure in lit 3D. It is Lantern Night and
// nothing is ready: a traveller talks to the villagers, brings home the sheep,
// gets the apples away from the geese and lights the lamps before ten bells.
package thornwick

import (
	"github.com/tickshot/tickshot/gallery/internal/kit/audio"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/sim"
)

// Game returns Thornwick.
func Game() harness.Game {
	return harness.Game{
		Name:    "thornwick",
		Actions: []string{"up", "down", "left", "right", "use", "pause", "confirm"},
		// The keys that begin a talk also carry it on.
		Keys:  map[string][]string{"use": {"space", "e"}, "pause": {"escape", "j"}, "confirm": {"enter", "space", "e"}},
		Axes:  []string{"east", "south"},
		Verbs: []harness.Verb{gotoVerb, gatherVerb},
		New: func(boot harness.Boot) (sim.Sim, []harness.View) {
			g := newGame(boot)
			return g, []harness.View{newWorldView(g), newHUD(g), audio.New(g.score)}
		},
	}
}
