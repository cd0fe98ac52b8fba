// Package tideline is a game of island survival in lit 3D. A castaway gathers
// driftwood, flint and food, keeps the cold and the crabs off through the night
// with a fire, and lights the beacon on the headland when a ship comes by.
package tideline

import (
	"github.com/tickshot/tickshot/gallery/internal/kit/audio"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/sim"
)

const messageLineFault = "message-line"

// Game returns Tideline.
func Game() harness.Game {
	return harness.Game{
		Name:    "tideline",
		Actions: []string{"up", "down", "left", "right", "turn-left", "turn-right", "zoom", "use", "eat", "fire", "rest", "pause", "confirm"},
		Keys: map[string][]string{
			"turn-left": {"q"}, "turn-right": {"e"}, "zoom": {"z"},
			"use": {"space"}, "eat": {"c"}, "fire": {"f"}, "rest": {"r"}, "confirm": {"enter"},
		},
		Axes:  []string{"side", "forward"},
		Verbs: []harness.Verb{gotoVerb, faceVerb},
		Flags: []harness.Flag{{Name: "fault", Usage: "plant a bug for --prove to find", Values: []string{messageLineFault}}},
		New: func(boot harness.Boot) (sim.Sim, []harness.View) {
			g := newGame(boot)
			hud := newHUD(g)
			if boot.Flags["fault"] == messageLineFault {
				hud.PlantMessageFault()
			}
			return g, []harness.View{newWorldView(g), hud, audio.New(g.score)}
		},
	}
}
