package pierpressure

import "github.com/tickshot/tickshot/sim"

const (
	openingHour = 9
	eveningHour = 19
	stepLength  = 30 * sim.Second // of world time
	normalScale = 30 * sim.Minute // one step a tick
	fastScale   = 3 * normalScale
)

// A date is one day of the season.
type date struct {
	name, forecast string
	wet            bool
	crowd          int // visitors in a thousand steps
	rent           int // pounds, due at midnight
}

var season = [...]date{
	{"Sat 30 Aug", "Sunny", false, 40, 150},
	{"Sun 31 Aug", "Rain", true, 34, 200},
	{"Mon 1 Sep", "Sunny and busy", false, 50, 500},
}

// A takings is one day's page of the ledger, in pounds.
type takings struct{ Sales, Spent int }

// stepAt counts the steps of the pier up to a moment.
func stepAt(t sim.Time) int { return int(t / stepLength) }

// passTime plays each step that the clock passes in this tick.
func (g *game) passTime(o order) {
	span := g.Clock.Tick()
	for step := stepAt(span.From) + 1; step <= stepAt(span.To); step++ {
		if at := sim.Time(step) * stepLength; at.Day() == g.Day {
			g.step(o, at)
		}
	}
	for event := range span.Events() {
		switch {
		case event.Kind == sim.DateChanged:
			g.collectRent()
		case event.Kind == sim.HourChanged && event.At.Hour() == 21:
			g.say("The illuminations are on.")
		}
	}
}

func (g *game) today() date { return season[g.Day-1] }

func (g *game) collectRent() {
	if g.Cash < g.today().rent {
		g.show(lost)
		return
	}
	g.Cash -= g.today().rent
	if g.Day == len(season) {
		g.show(won)
		return
	}
	g.show(ledger)
}

// openUp sleeps through the night. The stalls keep their stock.
func (g *game) openUp() {
	g.Day++
	g.Clock.Skip(sim.At(g.Day, openingHour, 0) - g.Clock.Now())
	g.Today, g.Visitors, g.Porter.X = takings{}, nil, storeX
	for i := range g.Stalls {
		g.Stalls[i].Gull = false
	}
	g.show(playing)
	g.say(g.today().name + ". " + g.today().forecast + ".")
}
