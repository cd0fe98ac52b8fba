// Command player plays the gallery's games from the command line:
//
//	go run ./gallery/player tideline --tour gallery/tideline/playtests/proof.tour --out shots
package main

import (
	"github.com/tickshot/tickshot/gallery"
	"github.com/tickshot/tickshot/harness/player"
)

func main() { player.Main(gallery.Games()...) }
