package nightcoast

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/sim"
)

// places finds where goto leads on this tick. It reports false if there is no such thing left.
var places = map[string]func(g *game) (actors.Spot, bool){
	"store":   func(g *game) (actors.Spot, bool) { return beforeStore(g), true },
	"brazier": func(g *game) (actors.Spot, bool) { return beside(g.hungryBrazier(), brazierSpot) },
	"waymark": func(g *game) (actors.Spot, bool) { return beside(g.nearestWaymark(), waymarkSpot) },
}

func beforeStore(g *game) actors.Spot { return storeSpot(g.hamlet()).Plus(actors.Spot{Z: 1}, 1.6) }

func beside(i int, spot func(int) actors.Spot) (actors.Spot, bool) {
	return spot(i).Plus(actors.Spot{X: -1, Z: 0.3}, 1.5), i >= 0
}

var gotoVerb = harness.Verb{
	Name:  "goto",
	Usage: "goto store | brazier | waymark | X INLAND",
	Parse: func(args []string) (harness.Errand, error) {
		place, err := parsePlace(args)
		if err != nil {
			return nil, err
		}
		var to *actors.Spot // chosen on the first tick, because arriving may use the place up
		return errand(func(g *game) (sim.Intent, bool, error) {
			if to == nil {
				spot, ok := place(g)
				if !ok {
					return sim.Intent{}, false, fmt.Errorf("no %s here needs the warden", args[0])
				}
				to = &spot
			}
			if g.Warden.Actor.At.Within(0.6, *to) {
				to = nil
				return sim.Intent{}, true, nil
			}
			return g.towards(*to), false, nil
		}), nil
	},
}

func parsePlace(args []string) (func(*game) (actors.Spot, bool), error) {
	if place, ok := places[strings.Join(args, " ")]; ok {
		return place, nil
	}
	if len(args) != 2 {
		return nil, errors.New("it needs store, brazier, waymark, or metres east and inland")
	}
	x, errX := strconv.Atoi(args[0])
	d, errD := strconv.Atoi(args[1])
	if errX != nil || errD != nil || x < westEnd || x > eastEnd || d < iceEdge || d > treeLine {
		return nil, fmt.Errorf("a place is whole metres east, from %d to %d, and inland, from %d to %d", westEnd, eastEnd, iceEdge, treeLine)
	}
	return func(*game) (actors.Spot, bool) { return ashore(float32(x), float32(d)), true }, nil
}

// defendVerb hunts down the wraiths that are abroad, fetching oil when it must.
var defendVerb = harness.Verb{
	Name:  "defend",
	Usage: "defend",
	Parse: func(args []string) (harness.Errand, error) {
		if len(args) > 0 {
			return nil, errors.New("it takes no arguments")
		}
		return errand(func(g *game) (sim.Intent, bool, error) {
			spot := func(i int) actors.Spot { return g.Wraiths[i].Actor.At }
			i := g.nearest(len(g.Wraiths), spot, func(int) bool { return true })
			switch {
			case i < 0:
				return sim.Intent{}, true, nil
			case g.Warden.Oil == 0 && g.canFill():
				return sim.Intent{Activate: []string{"use"}}, false, nil
			case g.Warden.Oil == 0:
				return g.towards(beforeStore(g)), false, nil
			case g.canFlare() && g.Warden.Actor.At.Within(flareReach/2, spot(i)):
				return sim.Intent{Activate: []string{"flare"}}, false, nil
			}
			return g.towards(spot(i)), false, nil
		}), nil
	},
}

// errand makes a step fail once the warden can no longer move.
func errand(step func(*game) (sim.Intent, bool, error)) harness.Errand {
	return func(s sim.Sim) (sim.Intent, bool, error) {
		g := s.(*game)
		if g.Phase != playing {
			return sim.Intent{}, false, fmt.Errorf("the warden moves only on the screen play, and this is %s", g.Phase)
		}
		return step(g)
	}
}

// towards steers for a spot, by the road if it is far.
func (g *game) towards(to actors.Spot) sim.Intent {
	const lookAhead = 8
	at := g.Warden.Actor.At
	if east := to.X - at.X; max(east, -east) > 2*lookAhead {
		to = ashore(at.X+sim.Clamp(east, -lookAhead, lookAhead), roadInland-1)
	}
	way := at.To(to).Capped(1)
	return sim.Intent{Axes: map[string]float32{"east": sim.Clamp(way.X, -1, 1), "south": sim.Clamp(way.Z, -1, 1)}}
}
