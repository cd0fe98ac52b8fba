package lamplighter

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/tickshot/tickshot/gallery/internal/kit/grid"
)

const saveFormat = 1

type saveFile struct {
	Format int
	Round  game
}

func (g *game) Save() ([]byte, error) { return json.Marshal(saveFile{saveFormat, *g}) }

func (g *game) Load(data []byte) error {
	var file saveFile
	err := json.Unmarshal(data, &file)
	if file.Format > saveFormat {
		return fmt.Errorf("the save has format %d, and this Lamplighter reads up to %d: upgrade it", file.Format, saveFormat)
	}
	if err != nil {
		return fmt.Errorf("the save is damaged; begin a new round: %w", err)
	}
	if file.Format < 1 || !file.Round.playable() {
		return errors.New("the save does not hold a round of Lamplighter; begin a new one")
	}
	*g = file.Round
	return nil
}

// playable reports whether a loaded game is safe to play and draw.
func (g *game) playable() bool {
	finished := g.Level
	if g.Phase == cleared || g.Phase == won {
		finished++
	}
	if !slices.Contains([]phase{title, playing, paused, cleared, won, lost}, g.Phase) || g.Level < 0 || g.Level >= len(streets) ||
		len(g.Scores) != finished || g.Phase == cleared && finished == len(streets) {
		return false
	}
	astray := func(t turn) bool { return t.Oil < 0 || !g.street().board.At(t.At).walkable() }
	known := func(d grid.Dir) bool { return d >= grid.None && d <= grid.Left }
	return !astray(g.Turn) && !slices.ContainsFunc(g.History, astray) && g.Keeper.At == g.Turn.At &&
		known(g.Keeper.Facing) && known(g.Steering.Queued) && g.Now >= 0 && g.Cursor.Index >= 0
}
