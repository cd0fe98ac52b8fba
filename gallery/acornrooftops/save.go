package acornrooftops

import (
	"encoding/json"
	"errors"
	"fmt"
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
		return fmt.Errorf("the save has format %d, and this Acorn Rooftops reads up to %d: upgrade it", s.Format, saveFormat)
	case err != nil:
		return fmt.Errorf("the save is damaged, so start a new game: %w", err)
	case s.Format < 1 || !s.Game.sound():
		return errors.New("the save does not hold a game of Acorn Rooftops: start a new game")
	}
	*g = s.Game
	return nil
}

// sound reports whether a loaded game is safe to play and draw.
func (g *game) sound() bool {
	within := func(n, count int) bool { return n >= 0 && n < count }
	if !within(g.Street, len(streets)) || g.Phase == cleared && g.Street+1 == len(streets) {
		return false
	}
	_, known := menus[g.Phase]
	return (known || g.Phase == hurt) && within(g.Dash.Perch, len(g.street().houses)) && len(g.Hoard) <= len(streets) &&
		within(g.Hearts, startingHearts+1) && min(g.Now, g.Dash.Time, g.Cursor.Index) >= 0 &&
		g.Camera.Pos == rig.Confine(g.Camera.Pos) && g.Camera.Was == rig.Confine(g.Camera.Was)
}
