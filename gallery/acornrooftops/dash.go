package acornrooftops

import (
	"math/bits"

	"github.com/tickshot/tickshot/gallery/internal/kit/platformer"
)

// Speeds are in units a tick, and accelerations in units a tick each tick.
const (
	runSpeed, grip        = 420, 45
	jumpSpeed, gravity    = 1150, 56
	fallSpeed, glideSpeed = 1300, 150
	steamSpeed, steamLift = 520, 130
	awningSpeed           = 1700
	stompSpeed            = 1000
)

// stompTicks is time enough to get clear of an animal after bouncing on it.
const stompTicks = 6

// A dash is one go at a street. It holds no pointers, so a copy can be played on.
type dash struct {
	Time     int // ticks of play; cats and pigeons move by it alone
	Squirrel squirrel
	Taken    uint64 // a bit for each of the street's acorns
	Perch    int    // the last house stood on, where the squirrel comes back
}

type squirrel struct {
	platformer.Body
	Jump       platformer.Jump
	FacingLeft bool
	Gliding    bool
	Safe       int // ticks for which no animal can hurt it
}

// A stick is what the player asks of the squirrel.
type stick struct {
	way  int // -1, 0 or 1
	jump bool
}

// An event is the most important thing that happened in a tick.
type event int

const (
	nothing event = iota
	tookAcorn
	reachedOak
	stomped
	metCat // this and all that follow cost a heart
	metPigeon
	fell
)

func newDash(s *street) dash { return dash{Squirrel: newSquirrel(startX, s.houses[0].y)} }

func newSquirrel(x, y int) squirrel {
	return squirrel{Body: platformer.Body{Track: platformer.Still(platformer.At(x, y)), Size: platformer.At(10, 12), Grounded: true}}
}

// comeBack puts the squirrel at the near end of the last roof that it stood on.
func (d *dash) comeBack(s *street) {
	house := s.houses[d.Perch]
	d.Squirrel = newSquirrel(max(startX, house.x+6), house.y)
	d.Squirrel.Safe = 90
}

func (d *dash) acorns() int { return bits.OnesCount64(d.Taken) }

func (d *dash) tick(s *street, in stick) event {
	d.Time++
	q := &d.Squirrel
	q.move(s, in)
	box, happened := q.Bounds(), nothing
	for i, h := range s.houses {
		if q.Grounded && box.Overlaps(platformer.Area(h.x, h.y-1, h.w, 1)) {
			d.Perch = i
		}
	}
	for i, a := range s.acorns {
		if d.Taken>>i&1 == 0 && box.Overlaps(platformer.Area(a.X-6, a.Y-7, 12, 14)) {
			d.Taken |= 1 << i
			happened = tookAcorn
		}
	}
	if oak := s.oak(); q.Grounded && box.Overlaps(platformer.Area(oak.X-16, oak.Y-8, 32, 8)) {
		happened = reachedOak
	}
	if box.Top > streetBottom*platformer.Texel {
		return fell
	}
	return max(happened, d.meet(s.cats, metCat), d.meet(s.pigeons, metPigeon))
}

func (q *squirrel) move(s *street, in stick) {
	q.Safe = max(0, q.Safe-1)
	if in.way != 0 {
		q.FacingLeft = in.way < 0
	}
	q.Vel.X = platformer.Approach(q.Vel.X, in.way*runSpeed, grip)
	q.Jump.Tick(&q.Body, in.jump, jumpSpeed)
	q.Vel.Y = min(q.Vel.Y+gravity, fallSpeed)
	q.Gliding = in.jump && !q.Grounded && (q.Vel.Y > 0 || q.Gliding && q.Vel.Y >= -steamSpeed)
	if q.Gliding {
		q.Vel.Y = min(q.Vel.Y, glideSpeed)
		for _, c := range s.chimneys {
			if c.steams && q.Bounds().Overlaps(c.steam()) {
				q.Vel.Y = max(q.Vel.Y-steamLift, -steamSpeed)
			}
		}
	}
	q.Move(s.blocks)
}

// meet bounces the squirrel off an animal that it lands on. Any other touch hurts.
func (d *dash) meet(animals []patrol, hurt event) event {
	q := &d.Squirrel
	for _, p := range animals {
		animal := platformer.Body{Track: platformer.Still(p.at(d.Time)), Size: platformer.At(16, 10)}
		switch box := animal.Bounds(); {
		case !q.Bounds().Overlaps(box):
		case q.Vel.Y > 0 && q.Was.Y <= box.Top+2*platformer.Texel:
			q.Vel.Y, q.Safe = -stompSpeed, max(q.Safe, stompTicks)
			return stomped
		case q.Safe == 0:
			return hurt
		}
	}
	return nothing
}
