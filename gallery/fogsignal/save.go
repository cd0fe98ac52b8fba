package fogsignal

import (
	"slices"

	"github.com/tickshot/tickshot/gallery/internal/kit/savefile"
)

var saves = savefile.Kind[game]{Title: "Fog Signal", Format: 1, Playable: (*game).playable}

func (g *game) Save() ([]byte, error)  { return saves.Save(g) }
func (g *game) Load(data []byte) error { return saves.Load(g, data) }

// playable reports whether a loaded game is safe to play and draw.
func (g *game) playable() bool {
	for _, b := range g.Boats {
		if !slices.Contains([]voyage{expected, atSea, home, wrecked, strayed}, b.Voyage) || b.At.Length() > 2*chartRadius {
			return false
		}
	}
	return slices.Contains([]phase{title, playing, paused, won, lost}, g.Phase) &&
		min(g.Now, g.Watch, g.Air, g.Blast, g.LastLost, g.Cursor.Index) >= 0 &&
		g.Air <= fullAir && g.Blast <= blastTicks && g.LastLost < len(fleet) &&
		g.Lamp.Reach >= minReach && g.Lamp.Reach <= maxReach
}
