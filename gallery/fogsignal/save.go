package fogsignal

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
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
		return fmt.Errorf("the save has format %d, and this Fog Signal reads up to %d: upgrade it", s.Format, saveFormat)
	case err != nil:
		return fmt.Errorf("the save is damaged; start a new game: %w", err)
	case s.Format < 1 || !s.Game.sound():
		return errors.New("the save does not hold a game of Fog Signal; start a new game")
	}
	*g = s.Game
	return nil
}

// sound reports whether a loaded game is safe to play and draw.
func (g *game) sound() bool {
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
