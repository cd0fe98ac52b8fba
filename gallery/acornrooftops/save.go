package acornrooftops

import (
	"github.com/tickshot/tickshot/gallery/internal/kit/savefile"
)

var saves = savefile.Kind[game]{Title: "Acorn Rooftops", Format: 1, Playable: (*game).playable}

func (g *game) Save() ([]byte, error)  { return saves.Save(g) }
func (g *game) Load(data []byte) error { return saves.Load(g, data) }

// playable reports whether a loaded game is safe to play and draw.
func (g *game) playable() bool {
	within := func(n, count int) bool { return n >= 0 && n < count }
	finished := g.Street
	if g.Phase == cleared || g.Phase == won {
		finished++
	}
	if !within(g.Street, len(streets)) || g.Phase == cleared && finished == len(streets) || g.Phase != title && len(g.Hoard) > finished {
		return false
	}
	_, known := menus[g.Phase]
	return (known || g.Phase == hurt) && within(g.Dash.Perch, len(g.street().houses)) && len(g.Hoard) <= len(streets) &&
		within(g.Hearts, startingHearts+1) && min(g.Now, g.Dash.Time, g.Cursor.Index) >= 0 &&
		g.Camera.Pos == rig.Confine(g.Camera.Pos) && g.Camera.Was == rig.Confine(g.Camera.Was)
}
