package burrowrun

import (
	"slices"

	"github.com/tickshot/tickshot/gallery/internal/kit/grid"
	"github.com/tickshot/tickshot/gallery/internal/kit/savefile"
)

var saves = savefile.Kind[game]{Title: "Burrow Run", Format: 1, Playable: (*game).playable}

func (g *game) Save() ([]byte, error)  { return saves.Save(g) }
func (g *game) Load(data []byte) error { return saves.Load(g, data) }

// playable reports whether a loaded game is safe to play and draw.
func (g *game) playable() bool {
	finished := g.Level
	if g.Phase == cleared || g.Phase == won {
		finished++
	}
	return slices.Contains([]phase{title, playing, paused, caught, cleared, won, lost}, g.Phase) &&
		g.Level >= 0 && g.Level < len(levels) && (g.Phase != cleared || finished < len(levels)) &&
		(g.Phase == title || len(g.Splits) <= finished) && len(g.Splits) <= len(levels) &&
		g.Cursor.Index >= 0 && g.Field.playable()
}

func (f *field) playable() bool {
	astray := func(m grid.Mover) bool { return !f.Ground.Contains(m.At) || !m.Facing.Valid() }
	return f.Ground.Width == columns && f.Ground.Height == rows && len(f.Ground.Cells) == columns*rows &&
		f.Ground.Contains(f.Burrow) && f.Steering.Queued.Valid() && !astray(f.Rabbit) && !slices.ContainsFunc(f.Foxes, astray)
}
