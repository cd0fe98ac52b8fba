package thornwick

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/harness"
)

const saveFormat = 1

type saveFile struct {
	Game   string
	Format int
	State  state
}

func (g *game) Save() ([]byte, error) {
	return json.Marshal(saveFile{"thornwick", saveFormat, g.state})
}

func (g *game) Load(data []byte) error {
	var file saveFile
	err := json.Unmarshal(data, &file)
	if file.Format > saveFormat {
		return fmt.Errorf("the save has format %d, newer than this Thornwick's %d: upgrade the game", file.Format, saveFormat)
	}
	if err != nil {
		return fmt.Errorf("the save is damaged; start a new game: %w", err)
	}
	if file.Game != "thornwick" || !file.State.playable() {
		return errors.New("the save is not a game of Thornwick; start a new game")
	}
	g.state = file.State
	return nil
}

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

func (g *game) hasSave() bool { return slices.Contains(g.saves.Slots(), harness.DefaultSlot) }

func (g *game) saveToSlot() {
	data, err := g.Save()
	if err == nil {
		err = g.saves.Write(harness.DefaultSlot, data)
	}
	g.report("Your journal is written up.", "Not saved: ", err)
}

func (g *game) loadFromSlot() {
	data, _ := g.saves.Read(harness.DefaultSlot) // an empty slot loads as a damaged save
	g.report("Back in Thornwick.", "Not loaded: ", g.Load(data))
}

func (g *game) report(success, failure string, err error) {
	if err != nil {
		success = failure + err.Error()
	}
	g.say(success)
}
