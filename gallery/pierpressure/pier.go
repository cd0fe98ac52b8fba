package pierpressure

import (
	"slices"

	"github.com/tickshot/tickshot/sim"
)

// Places, in the game's own units. The pointer uses the same ones.
const (
	worldW, worldH = 640, 360
	storeX         = 56
	pierEnd        = 604
	roofY, deckY   = 160, 244 // a plot lies between these
	plotWidth      = 88
	reach          = 20 // of the porter, either way
)

const (
	plots      = 5
	shelfSize  = 8
	barrowSize = 32
	maxPrice   = 9
	porterPace = 4  // units a step
	crateSteps = 2  // to move one crate
	gullSteps  = 40 // for a gull to eat one
	queueSteps = 24
)

func plotX(i int) int { return 144 + i*plotWidth }

// plotAt returns the plot whose middle is within a distance of x, or -1.
func plotAt(x, within int) int {
	for i := range plots {
		if abs(x-plotX(i)) <= within {
			return i
		}
	}
	return -1
}

func abs(n int) int { return max(n, -n) }

// A trade is what a stall sells.
type trade int

const (
	vacant trade = iota
	ices
	chips
	floss
	tea
	hoopla
)

// trades gives what each stall costs, the price that visitors think fair, and
// how many in a hundred stop at that price.
var trades = [...]struct {
	name              string
	cost, fair        int
	sun, rain, nights int
}{
	vacant: {name: "Empty plot"},
	ices:   {"Ices", 50, 4, 45, 8, 15},
	chips:  {"Chips", 70, 6, 25, 30, 45},
	floss:  {"Candyfloss", 40, 3, 35, 12, 30},
	tea:    {"Tea", 40, 3, 15, 60, 25},
	hoopla: {"Hoopla", 60, 5, 25, 15, 45},
}

type stall struct {
	Trade              trade
	Price, Stock, Sold int
	Gull               bool
}

// appeal is how many visitors in a hundred would stop. Nobody pays double.
func (s stall) appeal(wet bool, hour int) int {
	t := trades[s.Trade]
	if s.Trade == vacant || s.Stock == 0 || s.Gull {
		return 0
	}
	base := t.sun
	if wet {
		base = t.rain
	} else if hour >= eveningHour {
		base = t.nights
	}
	return max(0, base*(2*t.fair-s.Price)/t.fair)
}

type visitor struct {
	X, Heading int // Heading is 1 out to sea and -1 back
	Look       int // picks clothes and a line to walk
	Queuing    int // steps left at a counter
	Bought     trade
}

// The porter is the player.
type porter struct {
	X, Heading, Crates int
	Calling            bool // crying a stall's wares, which draws half as many again
}

// An order is what the player wants of the porter on this tick.
type order struct {
	toX  int
	work bool // on arriving
}

func (g *game) step(o order, at sim.Time) {
	step := stepAt(at)
	g.movePorter(o, step)
	for i := range g.Stalls {
		s := &g.Stalls[i]
		switch {
		case abs(g.Porter.X-plotX(i)) <= reach:
			s.Gull = false
		case s.Gull && step%gullSteps == 0:
			s.Stock = max(0, s.Stock-1)
		case s.Stock > 0 && at.Hour() < eveningHour && g.Rand.IntN(1400) == 0:
			s.Gull = true
		}
	}
	if g.Rand.IntN(1000) < g.today().crowd {
		g.Visitors = append(g.Visitors, visitor{X: -10, Heading: 1, Look: g.Rand.IntN(840)})
	}
	for i := range g.Visitors {
		g.stroll(&g.Visitors[i], at.Hour())
	}
	g.Visitors = slices.DeleteFunc(g.Visitors, func(v visitor) bool { return v.X < -10 })
}

func (g *game) movePorter(o order, step int) {
	p := &g.Porter
	p.Calling = false
	if way := min(max(o.toX, storeX), pierEnd) - p.X; way != 0 {
		p.Heading = way / abs(way)
		p.X += p.Heading * min(abs(way), porterPace)
		return
	}
	if !o.work {
		return
	}
	lift := step%crateSteps == 0
	if i := plotAt(p.X, reach); i >= 0 && g.Stalls[i].Trade != vacant {
		s := &g.Stalls[i]
		p.Calling = s.Stock == shelfSize || p.Crates == 0
		if lift && !p.Calling {
			p.Crates--
			s.Stock++
		}
	} else if lift && p.X <= storeX+reach && p.Crates < barrowSize && g.Cash > 0 {
		g.spend(1)
		p.Crates++
	}
}

func (g *game) spend(pounds int) {
	g.Cash -= pounds
	g.Today.Spent += pounds
}

func (g *game) stroll(v *visitor, hour int) {
	if v.Queuing > 0 {
		v.Queuing--
		return
	}
	if v.X += v.Heading; v.X >= pierEnd {
		v.Heading = -1
	}
	i := plotAt(v.X, 0)
	if i < 0 {
		return
	}
	s := &g.Stalls[i]
	appeal := s.appeal(g.today().wet, hour)
	if g.Porter.Calling && plotAt(g.Porter.X, reach) == i {
		appeal += appeal / 2
	}
	if v.Bought != s.Trade && g.Rand.IntN(100) < appeal {
		v.Bought, v.Queuing = s.Trade, queueSteps
		s.Stock--
		s.Sold++
		g.Cash += s.Price
		g.Today.Sales += s.Price
	}
}
