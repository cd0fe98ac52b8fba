// Starferry is a small Ebitengine game: row across a lake for a minute, catch
// the falling stars, and keep clear of the embers. It knows nothing of tickshot.
package main

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"
)

const (
	screenWidth  = 640
	screenHeight = 360
)

func main() {
	ebiten.SetWindowTitle("Starferry")
	ebiten.SetWindowSize(2*screenWidth, 2*screenHeight)
	if err := ebiten.RunGame(&game{best: loadBest(), scenery: newScenery(), round: newRound()}); err != nil {
		log.Fatal(err)
	}
}
