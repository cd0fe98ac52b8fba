package main

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	roundTicks = 60 * 60
	waterLine  = 300
	boatReach  = 36
	sparkTicks = 36
)

// mote is a falling star or ember, or a spark from one.
type mote struct {
	x, y, dx, dy float64
	ember        bool
	age          int
}

func (m *mote) move() {
	m.x, m.y = m.x+m.dx, m.y+m.dy
	m.age++
}

// round is one minute on the lake.
type round struct {
	ticksLeft, caught int
	boatX, boatSpeed  float64
	falling, sparks   []*mote
}

func newRound() *round { return &round{ticksLeft: roundTicks, boatX: screenWidth / 2} }

func (r *round) update(steering float64) {
	r.boatSpeed = 0.9*r.boatSpeed + 0.4*steering
	r.boatX = max(boatReach, min(screenWidth-boatReach, r.boatX+r.boatSpeed))
	if r.ticksLeft%20 == 0 {
		r.falling = append(r.falling, &mote{
			x: 70 + 560*rand.Float64(), y: -10, dx: -0.4 * rand.Float64(), dy: 1.2 + rand.Float64(),
			ember: rand.IntN(5) == 0,
		})
	}
	r.falling = slices.DeleteFunc(r.falling, r.fall)
	r.sparks = slices.DeleteFunc(r.sparks, func(spark *mote) bool {
		spark.dy += 0.1
		spark.move()
		return spark.age >= sparkTicks
	})
	r.ticksLeft--
}

// fall moves a mote, and reports whether it has landed.
func (r *round) fall(m *mote) bool {
	m.move()
	if m.y < waterLine-10 {
		return false
	}
	sparks := 5
	if math.Abs(m.x-r.boatX) <= boatReach {
		sparks = 20
		if m.ember {
			r.caught = max(0, r.caught-2)
		} else {
			r.caught++
		}
	}
	for range sparks {
		r.sparks = append(r.sparks, &mote{x: m.x, y: m.y, dx: 2*rand.Float64() - 1, dy: -0.8 - 1.8*rand.Float64(), ember: m.ember})
	}
	return true
}
