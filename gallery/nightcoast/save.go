package nightcoast

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
)

const saveFormat = 1

type savedGame struct {
	Format int
	Game   game
}

func (g *game) Save() ([]byte, error) { return json.Marshal(savedGame{saveFormat, *g}) }

func (g *game) Load(data []byte) error {
	var s savedGame
	err := json.Unmarshal(data, &s)
	switch {
	case s.Format > saveFormat:
		return fmt.Errorf("the save has format %d, and this Nightcoast reads up to %d: upgrade it", s.Format, saveFormat)
	case err != nil:
		return fmt.Errorf("the save is damaged; start a new watch: %w", err)
	case s.Format < 1 || !s.Game.sound():
		return errors.New("the save does not hold a game of Nightcoast; start a new watch")
	}
	*g = s.Game
	return nil
}

// sound reports whether a loaded game is safe to play and draw.
func (g *game) sound() bool {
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
