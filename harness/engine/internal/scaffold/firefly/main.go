// Command firefly is a tiny game to start from. This is its player: with
// --pace game it opens in the browser, and --help lists the other flags.
package main

import (
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/harness/player"
	"github.com/tickshot/tickshot/sim"
)

func main() { player.Main(game()) }

// game joins the sim to its view, for the player and for the test.
func game() harness.Game {
	return harness.Game{
		Name:    "firefly",
		Actions: []string{"left", "right", "jump"},
		New: func(boot harness.Boot) (sim.Sim, []harness.View) {
			w := newWorld(boot.Seed)
			return w, []harness.View{scene{w}}
		},
	}
}
