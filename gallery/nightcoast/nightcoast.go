// Package nightcoast is a game of holding a northern shore, in lit 3D. Rime
// wraiths cross the sea ice to put out the hearths of three hamlets. The warden
// skis from one to the next, keeping the braziers fed with oil until dawn.
package nightcoast

import (
	"github.com/tickshot/tickshot/gallery/internal/kit/audio"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/sim"
)

// Game returns Nightcoast.
func Game() harness.Game {
	return harness.Game{
		Name:    "nightcoast",
		Actions: []string{"up", "down", "left", "right", "use", "flare", "pause", "confirm"},
		Keys:    map[string][]string{"use": {"space", "e"}, "flare": {"f"}, "confirm": {"enter"}},
		Axes:    []string{"east", "south"},
		Verbs:   []harness.Verb{gotoVerb, defendVerb},
		New: func(boot harness.Boot) (sim.Sim, []harness.View) {
			g := newGame(boot.Seed)
			return g, []harness.View{newWorldView(g), newHUD(g), audio.New(g.score)}
		},
	}
}
