package burrowrun

import (
	"slices"

	"github.com/tickshot/tickshot/gallery/internal/kit/grid"
)

// Lengths of time, in ticks.
const (
	hopTicks    = 8
	foxTicks    = 16
	thornPeriod = 96
	thornsUp    = 40 // of each period
)

// ground is what a cell is made of. Off the board it reads as hedge.
type ground uint8

const (
	hedge ground = iota
	grass
	water
	stone // water that a boulder has filled
	earlyThorns
	lateThorns
)

// A field is one attempt at a level.
type field struct {
	Time     int // ticks since the attempt began
	Ground   grid.Board[ground]
	Rabbit   grid.Mover
	Steering grid.Steering
	Foxes    []grid.Mover
	Boulders []boulder
	Carrots  []grid.Cell // those not yet picked
	Picked   int
	Burrow   grid.Cell
}

type boulder struct {
	grid.Mover
	Sunk bool
}

// An event is the most important thing that happened in a tick.
type event int

const (
	nothing event = iota
	sankBoulder
	foundBurrowShut
	pickedCarrot
	gotHome
	metFox
	metThorns
)

func newField(layout []string) field {
	f := field{Burrow: grid.Cell{X: -1}} // nowhere, until the layout has one
	f.Ground = grid.Parse(layout, func(at grid.Cell, symbol byte) ground {
		switch symbol {
		case '#':
			return hedge
		case '~':
			return water
		case '^':
			return earlyThorns
		case 'v':
			return lateThorns
		case 'R':
			f.Rabbit = grid.Place(at, grid.Right)
		case 'B':
			f.Burrow = at
		case 'c':
			f.Carrots = append(f.Carrots, at)
		case 'o':
			f.Boulders = append(f.Boulders, boulder{Mover: grid.Place(at, grid.None)})
		case 'F':
			f.Foxes = append(f.Foxes, grid.Place(at, grid.Right))
		case 'f':
			f.Foxes = append(f.Foxes, grid.Place(at, grid.Down))
		}
		return grass
	})
	return f
}

// tick plays the tick f.Time, with the rabbit setting off in the direction d.
func (f *field) tick(d grid.Dir) event {
	happened := nothing
	if d != grid.None {
		happened = f.hop(d)
	}
	if happened == gotHome {
		return gotHome
	}
	// Looking before the foxes move stops the rabbit from swapping places with one.
	if f.foxAt(f.Rabbit.At) {
		return metFox
	}
	f.moveFoxes()
	switch {
	case f.foxAt(f.Rabbit.At):
		return metFox
	case f.thornsAt(f.Rabbit.At):
		return metThorns
	}
	return happened
}

func (f *field) hop(d grid.Dir) event {
	f.Rabbit.Facing = d
	to, happened := f.Rabbit.At.Step(d), nothing
	if b := f.boulderAt(to); b != nil {
		beyond := to.Step(d)
		if !f.takesBoulder(beyond) {
			return nothing
		}
		b.Move(d, f.Time, hopTicks)
		if f.Ground.At(beyond) == water {
			f.Ground.Set(beyond, stone)
			b.Sunk, happened = true, sankBoulder
		}
	}
	if !f.walkable(to) {
		return nothing
	}
	f.Rabbit.Move(d, f.Time, hopTicks)
	switch i := slices.Index(f.Carrots, to); {
	case i >= 0:
		f.Carrots = slices.Delete(f.Carrots, i, i+1)
		f.Picked++
		return pickedCarrot
	case to == f.Burrow && len(f.Carrots) == 0:
		return gotHome
	case to == f.Burrow:
		return foundBurrowShut
	}
	return happened
}

// moveFoxes runs each fox on, turning it round at whatever is in its way.
func (f *field) moveFoxes() {
	if f.Time%foxTicks != 0 {
		return
	}
	for i := range f.Foxes {
		fox := &f.Foxes[i]
		if f.walkable(fox.At.Step(fox.Facing)) {
			fox.Move(fox.Facing, f.Time, foxTicks)
		} else {
			fox.Facing = fox.Facing.Opposite()
		}
	}
}

func (f *field) walkable(c grid.Cell) bool {
	g := f.Ground.At(c)
	return g != hedge && g != water && f.boulderAt(c) == nil
}

func (f *field) takesBoulder(c grid.Cell) bool {
	return f.Ground.At(c) == water || f.walkable(c) && c != f.Burrow && !f.foxAt(c) && !slices.Contains(f.Carrots, c)
}

func (f *field) boulderAt(c grid.Cell) *boulder {
	for i := range f.Boulders {
		if b := &f.Boulders[i]; b.At == c && !b.Sunk {
			return b
		}
	}
	return nil
}

func (f *field) foxAt(c grid.Cell) bool {
	return slices.ContainsFunc(f.Foxes, func(fox grid.Mover) bool { return fox.At == c })
}

// thornPhase returns the ticks since the thorns in a cell last rose, if it has any.
func (f *field) thornPhase(c grid.Cell) (phase int, ok bool) {
	switch f.Ground.At(c) {
	case earlyThorns:
		return f.Time % thornPeriod, true
	case lateThorns:
		return (f.Time + thornPeriod/2) % thornPeriod, true
	}
	return 0, false
}

func (f *field) thornsAt(c grid.Cell) bool {
	phase, ok := f.thornPhase(c)
	return ok && phase < thornsUp
}
