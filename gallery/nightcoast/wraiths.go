package nightcoast

import (
	"math"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
)

const (
	wraithSpeed = 0.05
	wraithIce   = 130
	giantIce    = 380
	heatReach   = 4.2 // of a brazier
	quench      = 4   // the fuel that a brazier spends on each tick of melting
	doorstep    = 3.6
	warning     = 600 // ticks before a raid
)

// A raid comes over the ice at one hamlet.
type raid struct{ at, wraiths, giants int }

// raids has one for each hamlet, from west to east.
var raids = [hamlets]raid{{420, 6, 0}, {1850, 10, 1}, {3300, 13, 2}}

type wraith struct {
	Actor actors.Actor
	House int // the one that it is making for
	Ice   int
	Giant bool
}

func (g *game) beginRaid() {
	h := g.Raids
	if h == len(raids) {
		return
	}
	switch r := raids[h]; g.Night {
	case r.at - warning:
		g.say("The ice is groaning off " + hamletNames[h] + ". Ski east.")
	case r.at:
		g.Raids++
		g.say("Wraiths on the ice at " + hamletNames[h] + "!")
		for i := range r.wraiths {
			across := mad(float32(i)/float32(r.wraiths-1), 28, g.Rand.Range(-15, -13))
			at := ashore(hamletX(h)+across, g.Rand.Range(-15, -6))
			w := wraith{Actor: actors.New(at, math.Pi), House: h*housesEach + i*housesEach/r.wraiths, Ice: wraithIce}
			if i%4 == 2 && i/4 >= 1 && i/4 <= r.giants {
				w.Giant, w.Ice = true, giantIce
			}
			g.Wraiths = append(g.Wraiths, w)
		}
	}
}

func (g *game) moveWraiths() {
	left := g.Wraiths[:0]
	for _, w := range g.Wraiths {
		if g.moveWraith(&w) {
			left = append(left, w)
		}
	}
	g.Wraiths = left
}

// moveWraith reports whether the wraith is still abroad.
func (g *game) moveWraith(w *wraith) bool {
	h, speed := w.House/housesEach, float32(wraithSpeed)
	w.Actor.Tick()
	if i := g.melting(w); i >= 0 {
		g.Braziers[i] = max(0, g.Braziers[i]-quench)
		w.Ice--
		speed = wraithSpeed / 2
	}
	if w.Ice <= 0 {
		g.Tally.Melted++
		return false
	}
	if g.Cold[w.House] {
		w.House = h*housesEach + (w.House+1)%housesEach
		return true
	}
	way := w.Actor.At.To(houseSpot(w.House))
	if way.Length() > doorstep {
		w.Actor.Walk(way.Capped(speed))
		return true
	}
	g.Cold[w.House] = true
	g.Tally.Lost++
	g.say("A hearth has gone out in " + hamletNames[h] + ".")
	return false
}

// melting returns a burning brazier whose heat reaches a wraith, or -1.
func (g *game) melting(w *wraith) int {
	first := w.House / housesEach * braziersEach
	for i := first; i < first+braziersEach; i++ {
		if g.Braziers[i] > 0 && w.Actor.At.Within(heatReach, brazierSpot(i)) {
			return i
		}
	}
	return -1
}
