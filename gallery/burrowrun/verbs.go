package burrowrun

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/tickshot/tickshot/gallery/internal/kit/grid"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/sim"
)

// gotoVerb hops the rabbit to a place by the quickest safe way, pushing nothing.
var gotoVerb = harness.Verb{Name: "goto", Usage: "goto carrot | goto burrow | goto COLUMN ROW", Parse: parseGoto}

// maxSteps is how far ahead goto looks: many laps of any fox.
const maxSteps = 120

type goal func(f *field, c grid.Cell) bool

func parseGoto(args []string) (harness.Errand, error) {
	switch {
	case slices.Equal(args, []string{"carrot"}):
		return travel(func(f *field, c grid.Cell) bool { return slices.Contains(f.Carrots, c) }), nil
	case slices.Equal(args, []string{"burrow"}):
		return travel(func(f *field, c grid.Cell) bool { return c == f.Burrow }), nil
	case len(args) == 2:
		x, errX := strconv.Atoi(args[0])
		y, errY := strconv.Atoi(args[1])
		if errX == nil && errY == nil && x >= 0 && x < columns && y >= 0 && y < rows {
			return travel(func(_ *field, c grid.Cell) bool { return c == grid.Cell{X: x, Y: y} }), nil
		}
	}
	return nil, fmt.Errorf("it takes carrot, burrow, or a column from 0 to %d and a row from 0 to %d", columns-1, rows-1)
}

// travel plans once, when the rabbit can next move, and ends as the last hop does.
func travel(to goal) harness.Errand {
	var steps []grid.Dir
	played := -1
	return func(s sim.Sim) (sim.Intent, bool, error) {
		g := s.(*game)
		if played < 0 {
			if g.Phase != playing {
				return sim.Intent{}, false, fmt.Errorf("the rabbit cannot move on the %s screen", g.Screen())
			}
			if !g.Field.Rabbit.Ready(g.Field.Time + 1) {
				return sim.Intent{}, false, nil
			}
			var ok bool
			if steps, ok = plan(g.Field, to); !ok {
				return sim.Intent{}, false, errors.New("there is no safe way there without pushing a boulder")
			}
		}
		played++
		if played >= len(steps)*hopTicks || g.Phase != playing {
			return sim.Intent{}, true, nil
		}
		if d := steps[played/hopTicks]; d != grid.None && played%hopTicks == 0 {
			return sim.Intent{Activate: []string{d.String()}}, false, nil
		}
		return sim.Intent{}, false, nil
	}
}

// plan plays a copy of the field's hazards forward, and finds a way between them.
func plan(f field, to goal) ([]grid.Dir, bool) {
	f.Foxes = slices.Clone(f.Foxes)
	var danger [][rows][columns]bool // for each step
	foresee := func() (cells [rows][columns]bool) {
		for tick := range hopTicks + 1 {
			for _, fox := range f.Foxes {
				cells[fox.At.Y][fox.At.X] = true
			}
			if tick == hopTicks {
				break
			}
			f.Time++
			f.moveFoxes()
			for c := range f.Ground.All() {
				cells[c.Y][c.X] = cells[c.Y][c.X] || f.thornsAt(c)
			}
		}
		return cells
	}
	return grid.Route(f.Rabbit.At, maxSteps,
		func(c grid.Cell) bool { return to(&f, c) },
		func(c grid.Cell, step int) bool {
			for len(danger) <= step {
				danger = append(danger, foresee())
			}
			return f.walkable(c) && !danger[step][c.Y][c.X]
		})
}
