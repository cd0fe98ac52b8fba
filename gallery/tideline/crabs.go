package tideline

import (
	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/gallery/internal/kit/lowpoly"
)

const (
	crabAmble   = 0.02 // metres a tick
	crabRun     = 0.062
	crabSenses  = 34
	crabRecalls = 240 // ticks
	crabFear    = 4.6 // how near it will come to a fire
	crabRoom    = 1.5 // and to another crab
	pinchRange  = 1.6
	pinchTicks  = 45
	pinchHarm   = 12
)

// A crab potters about the beach by day, and hunts by night.
type crab = actors.Actor

func (g *game) hatchCrabs() {
	for _, x := range [...]float32{168, 178, 187, 199, 219, 231} {
		home := g.isle.shore(x, 0.65)
		g.Crabs = append(g.Crabs, actors.New(home, g.Rand.Range(-3, 3)))
	}
}

func (g *game) moveCrabs() {
	prey := g.Player.Actor.At
	refuge := g.fireNear(prey, warmRange)
	for i := range g.Crabs {
		c := &g.Crabs[i]
		c.Tick()
		if g.night() && c.At.Within(crabSenses, prey) {
			c.Memory.Notice(prey, crabRecalls)
		} else if !g.night() {
			c.Memory.Forget()
		}
		seen, hunting := c.Memory.Recall()
		switch {
		case !hunting:
			g.scuttle(c, c.Wander(&g.Rand, 2.5, crabAmble))
		case c.Pose.Action == actors.Strike:
			c.Turn(c.At.To(prey))
		case refuge != nil:
			// Each takes its own place at the edge of the light, and waits.
			post := lowpoly.Around(i, len(g.Crabs))
			if step := c.At.To(refuge.At.Plus(actors.Spot{X: post.X, Z: post.Z}, crabFear+0.1)); step.Length() > 0.3 {
				g.scuttle(c, step.Capped(crabRun))
			} else {
				c.Turn(c.At.To(prey))
			}
		case c.At.Within(pinchRange, prey):
			c.Do(actors.Strike, pinchTicks)
			g.Player.hurt(pinchHarm, "Killed by crabs in the dark.")
			g.say("Pinched! Get back to a fire.")
		default:
			g.scuttle(c, c.At.To(seen).Capped(crabRun))
		}
	}
}

// backOff makes the crabs draw away from a fallen player.
func (g *game) backOff() {
	for i := range g.Crabs {
		g.Crabs[i].Tick()
		g.scuttle(&g.Crabs[i], actors.Spot{})
	}
}

// scuttle takes a step, keeping away from fires and other crabs.
func (g *game) scuttle(c *crab, step actors.Spot) {
	to := c.At.Plus(step, 1)
	for i := range g.Crabs {
		if other := &g.Crabs[i]; other != c {
			to = to.Outside(other.At, crabRoom)
		}
	}
	if g.Phase == dead {
		to = to.Outside(g.Player.Actor.At, 2.5)
	}
	for _, f := range g.Fires {
		to = to.Outside(f.At, crabFear)
	}
	if moved := c.At.To(g.isle.clear(to)).Capped(crabRun); moved.Length() > crabAmble/4 {
		c.Walk(moved)
	} else if step != (actors.Spot{}) {
		c.Turn(step)
	}
}
