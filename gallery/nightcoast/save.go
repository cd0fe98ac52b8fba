package nightcoast

import (
	"slices"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/gallery/internal/kit/savefile"
)

var saves = savefile.Kind[game]{Title: "Nightcoast", Format: 1, Playable: (*game).playable}

func (g *game) Save() ([]byte, error)  { return saves.Save(g) }
func (g *game) Load(data []byte) error { return saves.Load(g, data) }

// playable reports whether a loaded game is safe to play and draw.
func (g *game) playable() bool {
	onCoast := func(a actors.Actor) bool {
		return a.At.Within(worldChunks*chunkSize, actors.Spot{}) && a.Was.Within(1, a.At)
	}
	for _, w := range g.Wraiths {
		if w.House < 0 || w.House >= len(g.Cold) || !onCoast(w.Actor) {
			return false
		}
	}
	return slices.Contains([]phase{title, playing, paused, frozen, dawn, walked}, g.Phase) &&
		(g.Phase == frozen) == (g.fallen() >= 0) && onCoast(g.Warden.Actor) && g.Warden.Glide.Length() < 1 &&
		min(g.Now, g.Night, g.Raids, g.Cursor.Index) >= 0 && g.Raids <= len(raids)
}
