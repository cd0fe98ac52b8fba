package thornwick

import (
	"slices"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/gallery/internal/kit/savefile"
)

var saves = savefile.Kind[state]{Title: "Thornwick", Format: 1, Playable: (*state).playable}

func (g *game) Save() ([]byte, error)  { return saves.Save(&g.state) }
func (g *game) Load(data []byte) error { return saves.Load(&g.state, data) }

// playable reports whether a loaded state is safe to tick and draw.
func (s *state) playable() bool {
	everyone := slices.Concat([]actors.Actor{s.Player}, s.Folk[:], s.Geese[:])
	for _, ewe := range s.Flock {
		everyone = append(everyone, ewe.Actor)
	}
	_, scripted := script[s.Talk.Line]
	return slices.Contains([]phase{title, playing, talking, journal, won, lost}, s.Phase) && scripted == (s.Phase == talking) &&
		min(s.Now, s.Cursor.Index, s.Talk.With) >= 0 && s.Talk.With < population &&
		!slices.ContainsFunc(everyone, func(a actors.Actor) bool { return !a.At.Within(2*eastEdge, bonfire) })
}
