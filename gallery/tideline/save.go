package tideline

import (
	"slices"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/gallery/internal/kit/savefile"
	"github.com/tickshot/tickshot/harness"
)

var saves = savefile.Kind[state]{Title: "Tideline", Format: 1, Sound: (*state).sound}

func (g *game) Save() ([]byte, error)  { return saves.Save(&g.state) }
func (g *game) Load(data []byte) error { return saves.Load(&g.state, data) }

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
