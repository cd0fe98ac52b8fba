package pierpressure

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

const saveFormat = 1

type savedGame struct {
	Format int
	Game   game
}

func (g *game) Save() ([]byte, error) { return json.Marshal(savedGame{saveFormat, *g}) }

func (g *game) Load(data []byte) error {
	var s savedGame
	err := json.Unmarshal(data, &s)
	switch {
	case s.Format > saveFormat:
		return fmt.Errorf("the save has format %d, and this Pier Pressure reads up to %d: upgrade it", s.Format, saveFormat)
	case err != nil:
		return fmt.Errorf("the save is damaged, so load another: %w", err)
	case s.Format < 1 || !s.Game.sound():
		return errors.New("the save is damaged, so load another: it does not hold a season of Pier Pressure")
	}
	*g = s.Game
	return nil
}

func between[N ~int](n, low, high N) bool { return n >= low && n <= high }

// sound reports whether a loaded game is safe to play and draw.
func (g *game) sound() bool {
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
