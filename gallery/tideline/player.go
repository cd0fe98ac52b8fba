package tideline

import (
	"fmt"
	"slices"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/gallery/internal/kit/ui"
	"github.com/tickshot/tickshot/gallery/internal/kit/worldtiles"
	"github.com/tickshot/tickshot/sim"
)

const (
	full        = 100  // of health, food and warmth
	walkSpeed   = 0.09 // metres a tick
	turnSpeed   = 0.03 // radians a tick
	reach       = 1.5
	beaconReach = 3.2
	wadeDepth   = 0.25 // deeper water slows and chills
	drownDepth  = 1.1  // nobody walks into deeper water, but the tide can bring it
	stoopTicks  = 24
	mealSize    = 25
	beaconWood  = 5
	beaconFlint = 1
)

type player struct {
	Actor                actors.Actor
	Health, Food, Warmth int
	Wood, Flint, Rations int
	Harm                 string // what last hurt, as an epitaph
}

// steer turns the camera, and walks the player relative to it.
func (g *game) steer(in sim.Input) {
	g.Yaw = sim.WrapAngle(g.Yaw + float32(ui.Lever(in, "turn-right", "turn-left")*turnSpeed))
	g.Wide = g.Wide != in.Pressed("zoom")

	a := &g.Player.Actor
	a.Tick()
	forward, side := in.Axis("forward")+ui.Lever(in, "down", "up"), in.Axis("side")+ui.Lever(in, "left", "right")
	if a.Pose.Action == actors.Stoop || forward == 0 && side == 0 {
		return
	}
	ahead, right := g.bearings()
	speed, depth := float32(walkSpeed), g.depth(a.At)
	if depth > wadeDepth {
		speed = walkSpeed * 0.6
	}
	way := actors.Spot{}.Plus(ahead, forward).Plus(right, side).Capped(1)
	to := g.isle.clear(a.At.Plus(way, speed))
	if g.depth(to) <= max(drownDepth-0.1, depth) {
		a.Do(actors.Stand, 0)
		a.Walk(a.At.To(to))
	}
}

// bearings returns the ways that the axes "forward" and "side" lead.
func (g *game) bearings() (ahead, right actors.Spot) {
	sin, cos := sim.Sin(g.Yaw), sim.Cos(g.Yaw)
	return actors.Spot{X: sin, Z: cos}, actors.Spot{X: -cos, Z: sin}
}

func (g *game) act(in sim.Input) {
	switch p := &g.Player; {
	case ui.Asked(in, "use") && g.atBeacon():
		g.lightBeacon()
	case ui.Asked(in, "use"):
		g.gather()
	case ui.Asked(in, "eat") && p.Rations == 0:
		g.say("Nothing to eat. Look for berries or mussels.")
	case ui.Asked(in, "eat"):
		p.Rations, p.Food = p.Rations-1, min(full, p.Food+mealSize)
		g.say("That is better.")
	case ui.Asked(in, "fire"):
		g.makeFire()
	case ui.Asked(in, "rest"):
		g.rest()
	}
}

func (g *game) used(id int32) bool {
	_, found := slices.BinarySearch(g.Used, id)
	return found
}

// nearest returns the closest prop of a kind that is not used up.
func (g *game) nearest(k kind, within float32) (worldtiles.Entry, bool) {
	at := g.Player.Actor.At
	return g.isle.index[k].Nearest(at.X, at.Z, within, g.used)
}

// atHand returns the id of the closest thing to gather within reach, or -1.
func (g *game) atHand() int32 {
	at, best := g.Player.Actor.At, worldtiles.Entry{ID: -1}
	for k := kind(0); k.gatherable(); k++ {
		if e, ok := g.nearest(k, reach); ok && (best.ID < 0 || e.DistanceSquared(at.X, at.Z) < best.DistanceSquared(at.X, at.Z)) {
			best = e
		}
	}
	return best.ID
}

func (g *game) gather() {
	p, id := &g.Player, g.atHand()
	if id < 0 {
		g.say("There is nothing to gather here.")
		return
	}
	switch found := g.isle.props[id]; {
	case g.depth(found.spot()) > 0:
		g.say("They are under water. Wait for low tide.")
		return
	case found.kind == driftwood:
		p.Wood++
		g.say("Driftwood, dry enough to burn.")
	case found.kind == flint:
		p.Flint++
		g.say("A flint, for striking sparks.")
	default:
		p.Rations++
		g.say(fmt.Sprintf("A handful of %s.", kindNames[found.kind]))
	}
	place, _ := slices.BinarySearch(g.Used, id)
	g.Used = slices.Insert(g.Used, place, id)
	p.Actor.Do(actors.Stoop, stoopTicks)
}

func (g *game) atBeacon() bool { return g.Player.Actor.At.Within(beaconReach, g.isle.beacon) }

func (g *game) lightBeacon() {
	switch p := &g.Player; {
	case g.Signal > 0:
		g.say("The ship has seen it.")
	case !g.shipInSight():
		g.say("An old beacon. Save it for a passing ship.")
	case p.Wood < beaconWood || p.Flint < beaconFlint:
		g.say(fmt.Sprintf("The beacon needs %d wood and %d flint.", beaconWood, beaconFlint))
	default:
		p.Wood, p.Flint, g.Signal = p.Wood-beaconWood, p.Flint-beaconFlint, 1
		p.Actor.Do(actors.Wave, 0)
		g.say("The beacon roars. The ship is turning!")
	}
}

// endure runs hunger, cold and healing.
func (g *game) endure() {
	p, depth := &g.Player, g.depth(g.Player.Actor.At)
	every := func(ticks int) bool { return g.Now%ticks == 0 }
	if every(70) {
		p.Food = max(0, p.Food-1)
	}
	switch {
	case g.fireNear(p.Actor.At, warmRange) != nil:
		if every(6) {
			p.Warmth = min(full, p.Warmth+1)
		}
	case g.night() || depth > wadeDepth:
		if every(14) {
			p.Warmth = max(0, p.Warmth-1)
		}
	case every(60):
		p.Warmth = min(full, p.Warmth+1)
	}
	switch {
	case !every(12):
	case depth > drownDepth:
		p.hurt(4, "Taken by the tide.")
	case p.Warmth == 0:
		p.hurt(1, "Killed by the cold.")
	case p.Food == 0:
		p.hurt(1, "Killed by hunger.")
	case p.Food > full/2 && every(60):
		p.Health = min(full, p.Health+1)
	}
}

func (p *player) hurt(amount int, how string) { p.Health, p.Harm = max(0, p.Health-amount), how }
