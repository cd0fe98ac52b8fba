// Package gallery holds the games that show tickshot at work. Its test plays
// every tour of every game and compares the shots with testdata/golden.
//
// The games are for reading and playing, and each exports only its Game. Start
// with burrowrun, the simplest; tideline is a whole game in 3D. From a clone:
//
//	go run ./gallery/player burrowrun --pace game
//	go test ./gallery
//
// What a game draws and how it plays may change in any release.
package gallery

import (
	"github.com/tickshot/tickshot/gallery/acornrooftops"
	"github.com/tickshot/tickshot/gallery/burrowrun"
	"github.com/tickshot/tickshot/gallery/fogsignal"
	"github.com/tickshot/tickshot/gallery/lamplighter"
	"github.com/tickshot/tickshot/gallery/nightcoast"
	"github.com/tickshot/tickshot/gallery/pierpressure"
	"github.com/tickshot/tickshot/gallery/thornwick"
	"github.com/tickshot/tickshot/gallery/tideline"
	"github.com/tickshot/tickshot/harness"
)

// Games lists the gallery's games. Each keeps its tours in <Name>/playtests.
func Games() []harness.Game {
	return []harness.Game{
		acornrooftops.Game(),
		burrowrun.Game(),
		fogsignal.Game(),
		lamplighter.Game(),
		nightcoast.Game(),
		pierpressure.Game(),
		thornwick.Game(),
		tideline.Game(),
	}
}
