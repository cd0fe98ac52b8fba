package savefile

import (
	"slices"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/sim"
)

// A Slot is where a game's own menu saves. It is the one that a tour's save and
// load use, so each can read the other's.
type Slot struct {
	Storage       harness.Storage
	Saved, Loaded string // what to tell the player when all goes well
}

// Filled reports whether there is a save to load.
func (s Slot) Filled() bool { return slices.Contains(s.Storage.Slots(), harness.DefaultSlot) }

// Save saves a game, and returns what to tell the player.
func (s Slot) Save(game sim.Saver) string {
	data, err := game.Save()
	if err == nil {
		err = s.Storage.Write(harness.DefaultSlot, data)
	}
	if err != nil {
		return "Not saved: " + err.Error()
	}
	return s.Saved
}

// Load loads a game, and returns what to tell the player.
func (s Slot) Load(game sim.Saver) string {
	data, _ := s.Storage.Read(harness.DefaultSlot) // an empty slot loads as a damaged save
	if err := game.Load(data); err != nil {
		return "Not loaded: " + err.Error()
	}
	return s.Loaded
}
