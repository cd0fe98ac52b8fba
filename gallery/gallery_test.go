package gallery_test

import (
	"path/filepath"
	"testing"

	"github.com/tickshot/tickshot/gallery"
	"github.com/tickshot/tickshot/harness/tourtest"
)

func TestTours(t *testing.T) {
	for _, game := range gallery.Games() {
		tourtest.Run(t, game, filepath.Join(game.Name, "playtests"), tourtest.Player("go run ./gallery/player "+game.Name))
	}
}
