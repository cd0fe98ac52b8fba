package savefile_test

import (
	"testing"

	"github.com/tickshot/tickshot/gallery"
	"github.com/tickshot/tickshot/gallery/internal/kit/gametest"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/sim"
)

func TestAGameLoadsOnlyItsOwnSaves(t *testing.T) {
	boot := func(game harness.Game) sim.Saver {
		s, _ := game.New(harness.Boot{Saves: gametest.Storage{}})
		return s.(sim.Saver)
	}
	for _, writer := range gallery.Games() {
		data, err := boot(writer).Save()
		if err != nil {
			t.Fatal(err)
		}
		for _, reader := range gallery.Games() {
			if err := boot(reader).Load(data); (err == nil) != (reader.Name == writer.Name) {
				t.Errorf("%s, given a save of %s, returns %v", reader.Name, writer.Name, err)
			}
		}
	}
}
