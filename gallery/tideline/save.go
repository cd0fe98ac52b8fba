package tideline

import (
	"slices"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/gallery/internal/kit/savefile"
)

var saves = savefile.Kind[state]{Title: "Tideline", Format: 1, Playable: (*state).playable}

func (g *game) Save() ([]byte, error)  { return saves.Save(&g.state) }
func (g *game) Load(data []byte) error { return saves.Load(&g.state, data) }

// playable reports whether a loaded state is safe to play and draw.
func (s *state) playable() bool {
	astray := func(a actors.Actor) bool {
		return !a.At.Within(worldSize, actors.Spot{X: worldSize / 2, Z: worldSize / 2})
	}
	return slices.Contains([]phase{title, playing, paused, dead, rescued}, s.Phase) && s.Now >= 0 && s.Cursor.Index >= 0 &&
		slices.IsSorted(s.Used) && !astray(s.Player.Actor) && !slices.ContainsFunc(s.Crabs, astray)
}
