package pierpressure

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/sim"
)

// tendVerb does the porter's rounds with the pointer, until a time of day.
var tendVerb = harness.Verb{Name: "tend", Usage: "tend HH:MM | tend midnight", Parse: parseTend}

func parseTend(args []string) (harness.Errand, error) {
	until := sim.Day
	if word := strings.Join(args, " "); word != "midnight" {
		t, err := time.Parse("15:04", word)
		if err != nil {
			return nil, errors.New("it takes a time of day, such as 14:30, or midnight")
		}
		until = sim.At(1, t.Hour(), t.Minute())
	}
	target := -1
	return func(s sim.Sim) (sim.Intent, bool, error) {
		g := s.(*game)
		end := sim.At(g.Day, 0, 0) + until
		switch {
		case g.Clock.Now() >= end && target < 0:
			return sim.Intent{}, false, fmt.Errorf("it is already %v: name a later time", g.Clock.Now())
		case g.Clock.Now() >= end:
			return sim.Intent{}, true, nil
		case g.Phase != playing:
			return sim.Intent{}, false, fmt.Errorf("the porter cannot work on the %s screen", g.Screen())
		}
		if target < 0 || !g.hasWorkAt(target) {
			target = g.nextJob()
		}
		return sim.Intent{PointerX: float32(target), PointerY: deckY + 16, PointerDown: true}, false, nil
	}, nil
}

func (g *game) hasWorkAt(x int) bool {
	if i := plotAt(x, 0); i >= 0 {
		s := g.Stalls[i]
		return s.Gull || s.Stock < shelfSize && g.Porter.Crates > 0
	}
	return g.Porter.Crates < barrowSize && g.Cash > 0
}

// nextJob returns where the porter is needed most.
func (g *game) nextJob() int {
	if g.Porter.Crates == 0 && g.Cash > 0 {
		return storeX
	}
	x, most := storeX, -worldW
	for i, s := range g.Stalls {
		need := 60*(shelfSize-s.Stock) - abs(g.Porter.X-plotX(i))/2
		if s.Gull {
			need += 300
		}
		if s.Trade != vacant && need > most {
			x, most = plotX(i), need
		}
	}
	return x
}
