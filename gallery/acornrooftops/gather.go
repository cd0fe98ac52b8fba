package acornrooftops

import (
	"container/heap"
	"errors"
	"fmt"
	"image"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/tickshot/tickshot/gallery/internal/kit/platformer"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/sim"
)

// gatherVerb takes every acorn to the left of a place, unhurt, and stands there.
var gatherVerb = harness.Verb{Name: "gather", Usage: "gather to X | gather to oak", Parse: parseGather}

const (
	moveTicks = 8     // for which a plan holds the stick still
	maxNodes  = 60000 // before a search gives up
)

func parseGather(args []string) (harness.Errand, error) {
	place, ok := strings.CutPrefix(strings.Join(args, " "), "to ")
	x, err := strconv.Atoi(place)
	if place == "oak" {
		x, err = oakX, nil
	}
	if !ok || err != nil || x < 0 || x > oakX {
		return nil, fmt.Errorf(`it takes "to oak", or "to" and a place from 0 to %d`, oakX)
	}
	var moves []stick
	played := 0
	return func(s sim.Sim) (sim.Intent, bool, error) {
		g := s.(*game)
		if played == 0 {
			if g.Phase != playing {
				return sim.Intent{}, false, fmt.Errorf("the squirrel cannot move on the %s screen", g.Phase)
			}
			if moves, ok = plan(g.street(), g.Dash, x); !ok {
				return sim.Intent{}, false, errors.New("found no safe way there: choose a nearer place, on a roof")
			}
		}
		if played == len(moves)*moveTicks || g.Phase != playing {
			return sim.Intent{}, true, nil
		}
		move := moves[played/moveTicks]
		played++
		return move.intent(), false, nil
	}, nil
}

func (s stick) intent() (in sim.Intent) {
	if s.way != 0 {
		in.Held = append(in.Held, [...]string{"left", "", "right"}[s.way+1])
	}
	if s.jump {
		in.Held = append(in.Held, "jump")
	}
	return in
}

// A node is a dash after some moves.
type node struct {
	dash       dash
	parent     *node
	move       stick
	cost, rank int
}

// A frontier is a heap of nodes, the most promising first.
type frontier []*node

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].rank < f[j].rank }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(n any)        { *f = append(*f, n.(*node)) }

func (f *frontier) Pop() any {
	n := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return n
}

// plan searches for moves by playing copies of the dash under the real rules.
func plan(s *street, from dash, x int) ([]stick, bool) {
	var wanted uint64
	for i, a := range s.acorns {
		if a.X <= x {
			wanted |= 1 << i
		}
	}
	type likeness struct {
		x, y, rise int32
		jump       bool
		taken      uint64
	}
	seen := map[likeness]bool{}
	open := frontier{{dash: from}}
	for len(open) > 0 && len(seen) < maxNodes {
		n := heap.Pop(&open).(*node)
		if q := &n.dash.Squirrel; wanted&^n.dash.Taken == 0 && q.Grounded && abs(q.Pos.X/platformer.Texel-x) <= 8 {
			return n.moves(), true
		}
		for _, move := range [...]stick{{1, false}, {1, true}, {0, false}, {0, true}, {-1, false}, {-1, true}} {
			d := n.dash
			if !d.survives(s, move) {
				continue
			}
			q := &d.Squirrel
			like := likeness{int32(q.Pos.X >> 11), int32(q.Pos.Y >> 11), int32(q.Vel.Y >> 9), move.jump, d.Taken}
			if seen[like] {
				continue
			}
			seen[like] = true
			cost := n.cost + 12
			if move != n.move {
				cost += 3 // a steady hand looks better
			}
			heap.Push(&open, &node{d, n, move, cost, cost + 2*distance(s, &d, wanted&^d.Taken, x)})
		}
	}
	return nil, false
}

func (d *dash) survives(s *street, move stick) bool {
	for range moveTicks {
		if d.tick(s, move) >= metCat {
			return false
		}
	}
	return true
}

func (n *node) moves() (moves []stick) {
	for ; n.parent != nil; n = n.parent {
		moves = append(moves, n.move)
	}
	slices.Reverse(moves)
	return moves
}

// distance is roughly how many texels remain, by way of each acorn in turn.
func distance(s *street, d *dash, acorns uint64, x int) (total int) {
	at := image.Pt(d.Squirrel.Pos.X, d.Squirrel.Pos.Y).Div(platformer.Texel)
	for ; acorns != 0; acorns &= acorns - 1 {
		a := s.acorns[bits.TrailingZeros64(acorns)]
		total += abs(a.X-at.X) + max(at.Y-a.Y, (a.Y-at.Y)/2)
		at = a
	}
	return total + abs(x-at.X)
}

func abs(n int) int { return max(n, -n) }
