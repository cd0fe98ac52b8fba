package thornwick

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/sim"
)

// anywhere is a reach that covers the village.
const anywhere = 1000

// A goal says where to walk on this tick, and whether the walk is over.
type goal func(g *game) (to spot, there bool, err error)

var gotoVerb = harness.Verb{
	Name:  "goto",
	Usage: "goto reeve | shepherd | baker | sexton | neighbour | sheep | gate | apple | lamp | X Z",
	Parse: func(args []string) (harness.Errand, error) {
		where, err := parseGoal(args)
		if err != nil {
			return nil, err
		}
		return walkTo(where), nil
	},
}

// gatherVerb outlasts the geese, however often they spill the basket.
var gatherVerb = harness.Verb{
	Name:  "gather",
	Usage: "gather",
	Parse: func(args []string) (harness.Errand, error) {
		if len(args) > 0 {
			return nil, errors.New("it takes no words: it fills the basket and carries it to the baker")
		}
		errand := walkTo(func(g *game) (spot, bool, error) {
			if i := nearestLeft(appleIndex, g.Picked[:], g.Player.At, anywhere); i >= 0 {
				return windfalls[i], false, nil
			}
			return cast[baker].home, g.nearestVillager() == baker, nil
		})
		return func(s sim.Sim) (sim.Intent, bool, error) {
			intent, over, err := errand(s)
			if label, _ := s.(*game).atHand(); label == "Pick up" {
				intent.Activate = []string{"use"}
			}
			return intent, over, err
		}, nil
	},
}

func walkTo(where goal) harness.Errand {
	return func(s sim.Sim) (sim.Intent, bool, error) {
		g := s.(*game)
		if g.Phase != playing {
			return sim.Intent{}, false, fmt.Errorf("the traveller walks only on the screen play, and this is %s", g.Phase)
		}
		to, there, err := where(g)
		way := unit(g.Player.At.To(to))
		intent := sim.Intent{Axes: map[string]float32{"east": sim.Clamp(way.X, -1, 1), "south": sim.Clamp(way.Z, -1, 1)}}
		return intent, there && g.Player.Pose.Length == 0, err
	}
}

func parseGoal(args []string) (goal, error) {
	near := func(g *game, to spot, reach float32) (spot, bool, error) {
		return to, g.Player.At.Within(reach, to), nil
	}
	fixed := func(to spot, reach float32) goal {
		return func(g *game) (spot, bool, error) { return near(g, to, reach) }
	}
	name := strings.Join(args, " ")
	for _, c := range cast {
		if name == c.trade {
			return fixed(c.home, talkReach-0.3), nil
		}
	}
	switch name {
	case "gate":
		return fixed(gate, 1.2), nil
	case "neighbour":
		return func(g *game) (spot, bool, error) { return g.Folk[len(cast)].At, g.nearestVillager() >= len(cast), nil }, nil
	case "sheep":
		return func(g *game) (spot, bool, error) {
			if i := g.nearestStray(anywhere); i >= 0 {
				return near(g, g.Flock[i].At, whistleReach-0.5)
			}
			return spot{}, false, errors.New("no sheep is astray")
		}, nil
	case "apple":
		return func(g *game) (spot, bool, error) {
			if i := nearestLeft(appleIndex, g.Picked[:], g.Player.At, anywhere); i >= 0 {
				return near(g, windfalls[i], armReach-0.1)
			}
			return spot{}, false, errors.New("every apple is picked")
		}, nil
	case "lamp":
		return func(g *game) (spot, bool, error) {
			if i := nearestLeft(lampIndex, g.Lit[:], g.Player.At, anywhere); i >= 0 {
				return near(g, lampposts[i], armReach-0.1)
			}
			return spot{}, false, errors.New("every lamp is lit")
		}, nil
	}
	if len(args) != 2 {
		return nil, fmt.Errorf("the village has nobody and nothing called %q", name)
	}
	x, errX := strconv.Atoi(args[0])
	z, errZ := strconv.Atoi(args[1])
	if errX != nil || errZ != nil || x < westEdge || x > eastEdge || z < northEdge || z > southEdge {
		return nil, fmt.Errorf("a place is whole metres east of the bonfire, from %d to %d, and south, from %d to %d", westEdge, eastEdge, northEdge, southEdge)
	}
	return fixed(xz(float32(x), float32(z)), 0.3), nil
}
