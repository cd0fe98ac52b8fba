package acornrooftops

import (
	"github.com/tickshot/tickshot/gallery/internal/kit/savefile"
)

var saves = savefile.Kind[game]{Title: "Acorn Rooftops", Format: 1, Sound: (*game).sound}

func (g *game) Save() ([]byte, error)  { return saves.Save(g) }
func (g *game) Load(data []byte) error { return saves.Load(g, data) }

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
