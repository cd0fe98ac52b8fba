package nightcoast

import (
	"math"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/gallery/internal/kit/ui"
	"github.com/tickshot/tickshot/sim"
)

const (
	skiSpeed     = 0.14
	grip         = 0.15 // the part of the way to the wanted speed that skis go in a tick
	fullCan      = 6
	fullBrazier  = 1800 // ticks of fuel
	lowBrazier   = fullBrazier * 3 / 4
	reach        = 2.4
	waymarkReach = 3.5
	flareReach   = 6.5
	flareTicks   = 60
	flareHeat    = 200
	readTicks    = 90 // to take in a message, such as the warning of a raid
)

type warden struct {
	Actor actors.Actor
	Glide actors.Spot // the step of the latest tick
	Oil   int
	Flare int // ticks until the latest flare has died
}

func (g *game) ski(in sim.Input) {
	w := &g.Warden
	push := actors.Spot{X: in.Axis("east") + ui.Lever(in, "left", "right"), Z: in.Axis("south") + ui.Lever(in, "up", "down")}.Capped(1)
	w.Glide = w.Glide.Plus(w.Glide.To(actors.Spot{}.Plus(push, skiSpeed)), grip)
	if w.Glide.Length() < skiSpeed/50 {
		w.Glide = actors.Spot{}
	}
	w.Actor.Tick()
	w.Actor.Walk(w.Glide)
	at := &w.Actor.At
	at.X = sim.Clamp(at.X, westEnd, eastEnd)
	shore := shoreline(at.X)
	at.Z = sim.Clamp(at.Z, shore-treeLine, shore-iceEdge)

	if i := g.nearestWaymark(); i >= 0 && at.Within(waymarkReach, waymarkSpot(i)) {
		g.Marks[i] = true
		g.Tally.Waymarks++
	}
}

func (g *game) work(in sim.Input) {
	w := &g.Warden
	w.Flare = max(0, w.Flare-1)
	switch {
	case ui.Asked(in, "flare") && g.canFlare():
		w.Oil, w.Flare = w.Oil-1, flareTicks
		w.Actor.Do(actors.Strike, 30)
		for i := range g.Wraiths {
			if wr := &g.Wraiths[i]; wr.Actor.At.Within(flareReach, w.Actor.At) {
				wr.Ice -= flareHeat
			}
		}
	case !ui.Asked(in, "use") && !ui.Asked(in, "flare"):
	case ui.Asked(in, "use") && g.canFill():
		w.Oil = fullCan
		w.Actor.Do(actors.Stoop, 20)
	case ui.Asked(in, "use") && g.brazierAtHand() >= 0:
		g.Braziers[g.brazierAtHand()] = fullBrazier
		w.Oil--
		g.Tally.Kindled++
		w.Actor.Do(actors.Strike, 20)
	case w.Oil == 0:
		g.say("No oil. Fill the can at the barrels.")
	case ui.Asked(in, "use") && g.Now-g.Message.Since > readTicks:
		g.say("Nothing to kindle or fill here.")
	}
}

func (g *game) canFlare() bool { return g.Warden.Oil > 0 && g.Warden.Flare == 0 }

func (g *game) canFill() bool {
	return g.Warden.Oil < fullCan && g.Warden.Actor.At.Within(reach, storeSpot(g.hamlet()))
}

// brazierAtHand returns the brazier that the warden can feed now, or -1.
func (g *game) brazierAtHand() int {
	if i := g.hungryBrazier(); i >= 0 && g.Warden.Oil > 0 && g.Warden.Actor.At.Within(reach, brazierSpot(i)) {
		return i
	}
	return -1
}

// hamlet returns the one nearest the warden.
func (g *game) hamlet() int { return g.nearest(hamlets, storeSpot, func(int) bool { return true }) }

// hungryBrazier returns the nearest in this hamlet that is low enough to feed, or -1.
func (g *game) hungryBrazier() int {
	h := g.hamlet()
	return g.nearest(len(g.Braziers), brazierSpot, func(i int) bool { return i/braziersEach == h && g.Braziers[i] <= lowBrazier })
}

func (g *game) nearestWaymark() int {
	return g.nearest(waymarks, waymarkSpot, func(i int) bool { return !g.Marks[i] })
}

// nearest returns which wanted one of n things is nearest the warden, or -1.
func (g *game) nearest(n int, spot func(int) actors.Spot, wanted func(int) bool) int {
	best, least := -1, float32(math.MaxFloat32)
	for i := range n {
		if !wanted(i) {
			continue
		}
		if d := g.Warden.Actor.At.To(spot(i)).Length(); d < least {
			best, least = i, d
		}
	}
	return best
}
