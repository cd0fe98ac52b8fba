package fogsignal

import (
	"github.com/tickshot/tickshot/gallery/internal/kit/look"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// Speeds and turns are for one tick.
const (
	ledSpeed     = 0.095
	blindSpeed   = 0.028
	acceleration = 0.003
	helm         = 0.035
	easeWithin   = 4 // a boat this near its mark slows, so that it can turn inside the distance
)

type voyage string

const (
	expected voyage = "expected"
	atSea    voyage = "sea"
	home     voyage = "home"
	wrecked  voyage = "wrecked"
	strayed  voyage = "strayed"
)

type boat struct {
	Voyage  voyage
	At      raster.Vec3
	Heading float32
	Speed   float32
	Led     bool // it can see the pool of light
}

// steer turns towards a mark, and returns the speed at which to approach it.
func (b *boat) steer(mark raster.Vec3) float32 {
	to := mark.Sub(b.At)
	if to.Length() < 0.5 {
		return 0
	}
	turn := sim.WrapAngle(bearingOf(to) - b.Heading)
	b.Heading = sim.WrapAngle(b.Heading + sim.Clamp(turn, -helm, helm))
	return float32(ledSpeed * min(1, to.Length()/easeWithin))
}

func (b *boat) makeWay(speed float32) {
	b.Speed += sim.Clamp(speed-b.Speed, -acceleration, acceleration)
	b.At = b.At.Add(b.velocity())
}

func (b *boat) velocity() raster.Vec3 { return look.Heading(b.Heading).Scale(b.Speed) }

// moor takes a boat between the moles and on to its berth.
func (b *boat) moor(berth raster.Vec3) {
	if b.At.Z > -2 {
		berth = spot(harbourMouth.X, -8)
	}
	b.makeWay(b.steer(berth))
}

func (g *game) sail(i int) {
	b, p := &g.Boats[i], &fleet[i]
	switch b.Voyage {
	case expected:
		if g.Watch >= p.due {
			*b = boat{Voyage: atSea, At: p.from, Heading: bearingOf(rocks[p.peril].at.Sub(p.from))}
			g.say("The " + p.name + " is feeling her way in.")
		}
	case home:
		b.moor(berth(i))
	case atSea:
		pool := g.Lamp.pool()
		b.Led = distance(b.At, pool) < g.sight()
		switch {
		case b.Led:
			b.makeWay(b.steer(pool))
		case g.Blast > 0:
			b.makeWay(0)
		default:
			b.makeWay(blindSpeed)
		}
		g.landfall(i)
	}
}

// landfall ends a boat's voyage if it has reached the harbour, a hazard or the chart's edge.
func (g *game) landfall(i int) {
	b := &g.Boats[i]
	switch {
	case distance(b.At, harbourMouth) < mouthRadius:
		b.Voyage = home
		g.Home++
	case hazardAt(b.At) != "":
		g.lose(i, wrecked)
	case b.At.Length() > chartRadius:
		g.lose(i, strayed)
	default:
		return
	}
	b.Led = false
	g.say(g.fate(i))
}

func (g *game) lose(i int, how voyage) {
	g.Boats[i].Voyage, g.Boats[i].Speed = how, 0
	g.Lost++
	g.LastLost = i
}

// fate says how a boat's voyage ended.
func (g *game) fate(i int) string {
	name := "The " + fleet[i].name
	switch b := g.Boats[i]; b.Voyage {
	case home:
		return name + " is safe in harbour."
	case wrecked:
		return name + " has struck " + hazardAt(b.At) + "."
	}
	return name + " is lost in the fog."
}
