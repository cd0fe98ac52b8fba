package fogsignal

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

const (
	leadBy     = 6.5 // how far ahead of a boat to keep the pool
	markRadius = 3
)

// leadVerb works the lamp so that a boat follows it in a straight line, rocks or no rocks.
var leadVerb = harness.Verb{Name: "lead", Usage: "lead BOAT X Z, or lead BOAT home", Parse: parseLead}

func parseLead(args []string) (harness.Errand, error) {
	if len(args) < 2 {
		return nil, errors.New("it needs a boat and a place")
	}
	var names []string
	for _, p := range fleet {
		names = append(names, p.name)
	}
	i := slices.Index(names, args[0])
	if i < 0 {
		return nil, fmt.Errorf("there is no boat %q; the boats are %s", args[0], strings.Join(names, ", "))
	}
	mark, err := parseMark(args[1:])
	if err != nil {
		return nil, err
	}
	return func(s sim.Sim) (sim.Intent, bool, error) {
		g := s.(*game)
		b := &g.Boats[i]
		switch {
		case b.Voyage == home, b.Voyage == atSea && distance(b.At, mark) < markRadius:
			return sim.Intent{}, true, nil
		case b.Voyage == wrecked, b.Voyage == strayed:
			return sim.Intent{}, false, fmt.Errorf("the %s has been lost at %.0f %.0f; lead her sooner, or round the rocks", names[i], b.At.X, b.At.Z)
		case g.Phase != playing:
			return sim.Intent{}, false, fmt.Errorf("the lamp cannot be worked on the %s screen", g.Phase)
		case b.Voyage == expected:
			return g.Lamp.aim(fleet[i].from), false, nil
		}
		return g.Lamp.aim(b.At.Add(mark.Sub(b.At).Unit().Scale(leadBy))), false, nil
	}, nil
}

func parseMark(words []string) (raster.Vec3, error) {
	if len(words) == 1 && words[0] == "home" {
		return harbourMouth, nil
	}
	if len(words) == 2 {
		x, errX := strconv.Atoi(words[0])
		z, errZ := strconv.Atoi(words[1])
		if errX == nil && errZ == nil {
			return spot(float32(x), float32(z)), nil
		}
	}
	return raster.Vec3{}, fmt.Errorf("%q is not a place; give two whole numbers, or home", strings.Join(words, " "))
}

// aim returns the input that moves the pool towards a place.
func (l lamp) aim(at raster.Vec3) sim.Intent {
	return sim.Intent{Axes: map[string]float32{
		"turn":  sim.Clamp((bearingOf(at)-l.Bearing)/swing, -1, 1),
		"reach": sim.Clamp((at.Length()-l.Reach)/throw, -1, 1),
	}}
}
