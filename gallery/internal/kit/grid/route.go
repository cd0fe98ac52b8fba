package grid

import "slices"

// Route finds the quickest way to a goal among hazards that move, in at most
// limit steps. A step is a move to the next cell, or None for a wait. Open
// reports whether a cell may be stood in for the whole of a step, the first of
// which is step 0.
func Route(from Cell, limit int, goal func(Cell) bool, open func(c Cell, step int) bool) (steps []Dir, ok bool) {
	type visit struct {
		at         Cell
		by         Dir
		step, back int
	}
	queue := []visit{{at: from}}
	seen := map[visit]bool{}
	for i := 0; i < len(queue); i++ {
		v := queue[i]
		if goal(v.at) {
			for ; v.step > 0; v = queue[v.back] {
				steps = append(steps, v.by)
			}
			slices.Reverse(steps)
			return steps, true
		}
		for _, d := range [...]Dir{Up, Right, Down, Left, None} {
			next := visit{at: v.at.Step(d), step: v.step + 1}
			if v.step < limit && !seen[next] && open(next.at, v.step) {
				seen[next] = true
				next.by, next.back = d, i
				queue = append(queue, next)
			}
		}
	}
	return nil, false
}
