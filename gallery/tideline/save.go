package tideline

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/harness"
)

const saveFormat = 1

type savedGame struct {
	Format int
	State  state
}

func (g *game) Save() ([]byte, error) { return json.Marshal(savedGame{saveFormat, g.state}) }

func (g *game) Load(data []byte) error {
	var s savedGame
	err := json.Unmarshal(data, &s)
	switch {
	case s.Format > saveFormat:
		return fmt.Errorf("the save has format %d, and this Tideline reads up to %d: upgrade it", s.Format, saveFormat)
	case err != nil:
		return fmt.Errorf("the save is damaged; start a new game: %w", err)
	case s.Format < 1 || !s.State.sound():
		return errors.New("the save does not hold a game of Tideline; start a new game")
	}
	g.state = s.State
	return nil
}

// sound reports whether a loaded state is safe to play and draw.
func (s *state) sound() bool {
	astray := func(a actors.Actor) bool {
		return !a.At.Within(worldSize, actors.Spot{X: worldSize / 2, Z: worldSize / 2})
	}
	return slices.Contains([]phase{title, playing, paused, dead, rescued}, s.Phase) && s.Now >= 0 && s.Cursor.Index >= 0 &&
		slices.IsSorted(s.Used) && !astray(s.Player.Actor) && !slices.ContainsFunc(s.Crabs, astray)
}

func (g *game) hasSave() bool { return slices.Contains(g.saves.Slots(), harness.DefaultSlot) }

func (g *game) saveToSlot() {
	g.say("Game saved.")
	data, err := g.Save()
	if err == nil {
		err = g.saves.Write(harness.DefaultSlot, data)
	}
	if err != nil {
		g.say("Not saved: " + err.Error())
	}
}

func (g *game) loadFromSlot() {
	data, _ := g.saves.Read(harness.DefaultSlot)
	if err := g.Load(data); err != nil {
		g.say("Not loaded: " + err.Error())
		return
	}
	g.say("Welcome back.")
}
