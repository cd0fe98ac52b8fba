// Package gallery holds the games that show tickshot at work. Its test plays
// every tour of every game and compares the shots with testdata/golden.
package gallery

import (
	"github.com/tickshot/tickshot/gallery/acornrooftops"
	"github.com/tickshot/tickshot/gallery/burrowrun"
	"github.com/tickshot/tickshot/gallery/lamplighter"
	"github.com/tickshot/tickshot/gallery/tideline"
	"github.com/tickshot/tickshot/harness"
)

// Games lists the gallery's games. Each keeps its tours in <Name>/playtests.
func Games() []harness.Game {
	return []harness.Game{
		// One line a game, in alphabetical order.
		acornrooftops.Game(),
		burrowrun.Game(),
		lamplighter.Game(),
		tideline.Game(),
	}
}
