package lamplighter

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/tickshot/tickshot/gallery/internal/kit/grid"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/sim"
)

var (
	// gotoVerb walks to a cell by the shortest way.
	gotoVerb = cellVerb("goto", false)
	// tendVerb walks up to a lantern, mirror or glass, and works it once.
	tendVerb = cellVerb("tend", true)
)

func cellVerb(name string, work bool) harness.Verb {
	return harness.Verb{Name: name, Usage: name + " COLUMN ROW", Parse: func(args []string) (harness.Errand, error) {
		if len(args) == 2 {
			x, errX := strconv.Atoi(args[0])
			y, errY := strconv.Atoi(args[1])
			if to := (grid.Cell{X: x, Y: y}); errX == nil && errY == nil && titleStreet.board.Contains(to) {
				return errand(to, work), nil
			}
		}
		return nil, fmt.Errorf("it needs a column from 0 to %d and a row from 0 to %d", columns-1, rows-1)
	}}
}

// errand taps each step's key as it falls due, and ends as the last move does.
func errand(to grid.Cell, work bool) harness.Errand {
	arrived := false
	return func(s sim.Sim) (sim.Intent, bool, error) {
		g := s.(*game)
		if g.Phase != playing {
			return sim.Intent{}, false, fmt.Errorf("the keeper cannot move on the %s screen", g.Phase)
		}
		if !g.Keeper.Ready(g.Now + 1) {
			return sim.Intent{}, false, nil
		}
		if arrived || !work && g.Turn.At == to {
			return sim.Intent{}, true, nil
		}
		board := g.street().board
		if work && !board.At(to).workable() {
			return sim.Intent{}, false, errors.New("there is no lantern, mirror or glass there")
		}
		steps, ok := grid.Route(g.Turn.At, columns*rows,
			func(c grid.Cell) bool { return c == to },
			func(c grid.Cell, _ int) bool { return board.At(c).walkable() || work && c == to })
		if !ok {
			return sim.Intent{}, false, errors.New("there is no way there on foot")
		}
		arrived = work && len(steps) == 1
		return sim.Intent{Activate: []string{steps[0].String()}}, false, nil
	}
}
