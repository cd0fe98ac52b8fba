package main

import "github.com/tickshot/tickshot/sim"

// Lengths are in the meadow's own units, and speeds in units a tick.
const (
	meadowWidth  = 640
	meadowHeight = 360
	runSpeed     = 3
	jumpSpeed    = 15
	reach        = 26
)

// A world is the sim: all the state, and all the rules. A tour can name its
// fields, as in "expect caught == 1".
type world struct {
	Frog    frog
	Firefly firefly
	Caught  int
	Ticks   int
	Rand    sim.Rand
}

// Y is the height above the ground.
type (
	frog    struct{ X, Y, Rise, Facing int }
	firefly struct{ X, Y int }
)

func newWorld(seed uint64) *world {
	return &world{Frog: frog{X: 160, Facing: 1}, Firefly: firefly{X: 400, Y: 110}, Rand: sim.NewRand(seed)}
}

// Tick runs 60 times a second. It reads only its input and its own random
// numbers, so a tour plays the same every time.
func (w *world) Tick(in sim.Input) {
	w.Ticks++
	w.Frog.move(in)
	dx, dy := w.Frog.X-w.Firefly.X, w.Frog.Y+reach/2-w.Firefly.Y
	if dx*dx+dy*dy < reach*reach {
		w.Caught++
		// The next one comes out on the other side of the meadow.
		x := 60 + w.Rand.IntN(200)
		if w.Frog.X < meadowWidth/2 {
			x = meadowWidth - x
		}
		w.Firefly = firefly{X: x, Y: 60 + w.Rand.IntN(70)}
	}
}

func (f *frog) move(in sim.Input) {
	if in.Held("left") != in.Held("right") {
		f.Facing = 1
		if in.Held("left") {
			f.Facing = -1
		}
		f.X = min(max(f.X+f.Facing*runSpeed, reach), meadowWidth-reach)
	}
	if in.Pressed("jump") && f.Y == 0 {
		f.Rise = jumpSpeed
	}
	f.Y += f.Rise
	f.Rise--
	if f.Y <= 0 {
		f.Y, f.Rise = 0, 0
	}
}
