package tideline

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/sim"
)

// A destination says where to walk on this tick, and how near is near enough.
type destination func(g *game) (to actors.Spot, near float32, err error)

var gotoVerb = harness.Verb{
	Name:  "goto",
	Usage: "goto prop:KIND | beacon | X Z",
	Parse: func(args []string) (harness.Errand, error) {
		where, err := parseDestination(args)
		if err != nil {
			return nil, err
		}
		intent := sim.Intent{Axes: map[string]float32{}}
		return func(s sim.Sim) (sim.Intent, bool, error) {
			g, err := inPlay(s)
			if err != nil {
				return sim.Intent{}, false, err
			}
			to, near, err := where(g)
			way := g.Player.Actor.At.To(to)
			if err != nil || way.Length() <= near {
				return sim.Intent{}, true, err
			}
			way = actors.Spot{}.Plus(way, 1/way.Length())
			ahead, right := g.bearings()
			along := func(axis actors.Spot) float32 { return sim.Clamp(float32(way.X*axis.X)+float32(way.Z*axis.Z), -1, 1) }
			intent.Axes["forward"], intent.Axes["side"] = along(ahead), along(right)
			return intent, false, nil
		}, nil
	},
}

func parseDestination(args []string) (destination, error) {
	switch {
	case len(args) == 1 && args[0] == "beacon":
		return func(g *game) (actors.Spot, float32, error) { return g.isle.beacon, beaconReach - 0.3, nil }, nil
	case len(args) == 1 && strings.HasPrefix(args[0], "prop:"):
		name := strings.TrimPrefix(args[0], "prop:")
		k := slices.Index(kindNames[:], name)
		if k < 0 {
			return nil, fmt.Errorf("the island has no prop called %q; it has %s", name, strings.Join(kindNames[:], ", "))
		}
		return func(g *game) (actors.Spot, float32, error) {
			e, ok := g.nearest(kind(k), math.MaxFloat32)
			if !ok {
				return actors.Spot{}, 0, fmt.Errorf("every prop:%s is used up", name)
			}
			to, near := actors.Spot{X: e.X, Z: e.Z}, float32(0.9)
			if kind(k).gatherable() && g.Player.Actor.At.Within(near, to) && g.atHand() != e.ID {
				near = walkSpeed // go on, or "use" would pick up its neighbour
			}
			return to, near, nil
		}, nil
	case len(args) == 2:
		x, errX := strconv.ParseUint(args[0], 10, 16)
		z, errZ := strconv.ParseUint(args[1], 10, 16)
		if errX != nil || errZ != nil || max(x, z) >= worldSize {
			return nil, fmt.Errorf("a place is two whole numbers of metres, from 0 to %d", worldSize-1)
		}
		return func(*game) (actors.Spot, float32, error) { return actors.Spot{X: float32(x), Z: float32(z)}, 0.6, nil }, nil
	}
	return nil, errors.New("it needs somewhere to go, such as prop:driftwood")
}

var faceVerb = harness.Verb{
	Name:  "face",
	Usage: "face BEARING",
	Parse: func(args []string) (harness.Errand, error) {
		degrees, err := strconv.ParseUint(strings.Join(args, " "), 10, 16)
		if err != nil || degrees >= 360 {
			return nil, errors.New("it needs a compass bearing for the camera, from 0 to 359")
		}
		yaw := float32(float32(180-int(degrees)) * (math.Pi / 180))
		left, right := sim.Intent{Held: []string{"turn-left"}}, sim.Intent{Held: []string{"turn-right"}}
		return func(s sim.Sim) (sim.Intent, bool, error) {
			g, err := inPlay(s)
			if err != nil {
				return sim.Intent{}, false, err
			}
			turn := sim.WrapAngle(yaw - g.Yaw)
			if turn > 0 {
				return left, turn < turnSpeed, nil
			}
			return right, -turn < turnSpeed, nil
		}, nil
	},
}

func inPlay(s sim.Sim) (*game, error) {
	g := s.(*game)
	if g.Phase != playing {
		return nil, fmt.Errorf("the castaway moves only on the screen play, and this is %s", g.Phase)
	}
	return g, nil
}
