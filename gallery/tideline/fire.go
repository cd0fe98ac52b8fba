package tideline

import (
	"fmt"
	"slices"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/sim"
)

const (
	fireWood   = 3
	fireFlint  = 1
	fireLasts  = 13 * sim.Hour
	warmRange  = 4
	sleepCosts = 20 // food
)

type fire struct {
	At   actors.Spot
	Fuel sim.Time // how much longer it burns
}

func (g *game) canMakeFire() bool { return g.Player.Wood >= fireWood && g.Player.Flint >= fireFlint }

func (g *game) makeFire() {
	p, at := &g.Player, g.isle.clear(g.Player.Actor.Ahead(1.7))
	switch {
	case !g.canMakeFire():
		g.say(fmt.Sprintf("A fire needs %d wood and %d flint.", fireWood, fireFlint))
	case g.depth(at) > 0:
		g.say("It is too wet here for a fire.")
	default:
		p.Wood, p.Flint = p.Wood-fireWood, p.Flint-fireFlint
		g.Fires = append(g.Fires, fire{at, fireLasts})
		p.Actor.Do(actors.Sit, 0)
		g.say("Fire lit. It should last the night.")
	}
}

// burnFires uses up fuel, and drops the fires that are spent or flooded.
func (g *game) burnFires(elapsed sim.Time) {
	for i := range g.Fires {
		g.Fires[i].Fuel -= elapsed
	}
	g.Fires = slices.DeleteFunc(g.Fires, func(f fire) bool {
		flooded := g.depth(f.At) > 0
		if flooded {
			g.say("The tide has put out your fire.")
		}
		return flooded || f.Fuel <= 0
	})
}

func (g *game) fireNear(at actors.Spot, within float32) *fire {
	for i := range g.Fires {
		if at.Within(within, g.Fires[i].At) {
			return &g.Fires[i]
		}
	}
	return nil
}

func (g *game) canRest() bool { return g.night() && g.fireNear(g.Player.Actor.At, warmRange) != nil }

// rest sleeps until dawn, or until the fire goes out. It skips in short steps,
// so that a high tide in the night is not stepped over.
func (g *game) rest() {
	if !g.canRest() {
		g.say("You can rest only at night, beside a fire.")
		return
	}
	g.Player.Food, g.Player.Warmth = max(0, g.Player.Food-sleepCosts), full
	for g.canRest() {
		g.passTime(g.Clock.Skip(10 * sim.Minute))
	}
	for i, c := range g.Crabs {
		g.Crabs[i] = actors.New(c.Memory.Home, c.Facing)
	}
	switch {
	case g.night():
		g.say("You wake in the dark. The fire is out.")
	case !g.shipInSight() || g.Clock.Now() >= shipComes+sim.Day:
		g.say("Morning.")
	}
}
