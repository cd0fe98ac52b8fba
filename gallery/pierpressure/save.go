package pierpressure

import (
	"strings"

	"github.com/tickshot/tickshot/gallery/internal/kit/savefile"
)

var saves = savefile.Kind[game]{Title: "Pier Pressure", Format: 1, Playable: (*game).playable}

func (g *game) Save() ([]byte, error)  { return saves.Save(g) }
func (g *game) Load(data []byte) error { return saves.Load(g, data) }

func between[N ~int](n, low, high N) bool { return n >= low && n <= high }

// playable reports whether a loaded game is safe to play and draw.
func (g *game) playable() bool {
	for _, s := range g.Stalls {
		if !between(s.Trade, vacant, hoopla) || !between(s.Stock, 0, shelfSize) || !between(s.Price, 0, maxPrice) {
			return false
		}
	}
	for _, v := range g.Visitors {
		if !between(v.Bought, vacant, hoopla) || !between(v.X, -10, pierEnd) || abs(v.Heading) != 1 || v.Look < 0 {
			return false
		}
	}
	clockDay := g.Day
	if g.Phase >= ledger {
		clockDay++
	}
	return between(g.Phase, title, lost) && between(g.Day, 1, len(season)) && g.Clock.Now().Day() == clockDay &&
		(g.Phase != ledger || g.Day < len(season) && g.Clock.Now().Hour() == 0) &&
		(g.Clock.Scale() == normalScale || g.Clock.Scale() == fastScale) && g.Clock.Paused() == (g.Phase != playing) &&
		between(g.Plot, 0, plots-1) && between(g.Porter.X, storeX, pierEnd) && between(g.Porter.Crates, 0, barrowSize) &&
		g.Cursor.Index >= 0 && len(g.Name) <= maxName && !strings.ContainsFunc(g.Name, func(r rune) bool { return !paintable(r) })
}
