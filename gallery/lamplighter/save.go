package lamplighter

import (
	"slices"

	"github.com/tickshot/tickshot/gallery/internal/kit/savefile"
)

var saves = savefile.Kind[game]{Title: "Lamplighter", Format: 1, Playable: (*game).playable}

func (g *game) Save() ([]byte, error)  { return saves.Save(g) }
func (g *game) Load(data []byte) error { return saves.Load(g, data) }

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
	return !astray(g.Turn) && !slices.ContainsFunc(g.History, astray) && g.Keeper.At == g.Turn.At &&
		g.Keeper.Facing.Valid() && g.Steering.Queued.Valid() && g.Now >= 0 && g.Cursor.Index >= 0
}
