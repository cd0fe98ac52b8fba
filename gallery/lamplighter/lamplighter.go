// Package lamplighter is Lamplighter, a turn-based puzzle about light: kindle
// lanterns, turn mirrors and mix red, green and blue until every street lamp
// has its own colour, before the oil runs out. Any move can be undone.
//
// It shows tile maps and additive light. A street's layout never changes, and
// all that a move can alter is one small value, so undo is a stack of those.
package lamplighter

import (
	"github.com/tickshot/tickshot/gallery/internal/kit/audio"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/sim"
)

// Game returns Lamplighter.
func Game() harness.Game {
	return harness.Game{
		Name:    "lamplighter",
		Actions: []string{"up", "right", "down", "left", "undo", "confirm", "pause"},
		Keys:    map[string][]string{"undo": {"z", "u", "backspace"}, "confirm": {"enter", "space"}},
		Verbs:   []harness.Verb{gotoVerb, tendVerb},
		New: func(harness.Boot) (sim.Sim, []harness.View) {
			g := &game{}
			g.showTitle()
			return g, []harness.View{&town{game: g, alpha: 1}, newHUD(g), audio.New(g.score)}
		},
	}
}
