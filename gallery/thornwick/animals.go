package thornwick

import (
	"slices"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
)

const (
	trotSpeed  = 0.068 // a little slower than the player, who must not rush ahead
	leash      = 9
	gateReach  = 4.5
	chaseSpeed = 0.058
	gooseSight = 3.2
	gooseRange = 6 // from home
	gloatTicks = 240
)

type sheep struct {
	actors.Actor
	Following, Penned bool
}

func (g *game) penned() (n int) {
	for i := range g.Flock {
		if g.Flock[i].Penned {
			n++
		}
	}
	return n
}

// nearestStray returns the nearest sheep within reach that needs a whistle, or -1.
func (g *game) nearestStray(reach float32) int {
	best := -1
	for i := range g.Flock {
		s := &g.Flock[i]
		if d := s.At.To(g.Player.At).Length(); d <= reach && !s.Following && !s.Penned {
			best, reach = i, d
		}
	}
	return best
}

func (g *game) whistle(i int) {
	g.Flock[i].Following = true
	g.Player.Do(actors.Wave, 20)
}

// leaderOf keeps the flock in file: a sheep follows the one that is next nearer to the player.
func (g *game) leaderOf(s *sheep) spot {
	leader, rank, own := g.Player.At, float32(0), s.At.To(g.Player.At).Length()
	for i := range g.Flock {
		other := &g.Flock[i]
		if d := other.At.To(g.Player.At).Length(); other.Following && d < own && d > rank {
			leader, rank = other.At, d
		}
	}
	return leader
}

func (g *game) moveFlock() {
	for i := range g.Flock {
		s := &g.Flock[i]
		s.Tick()
		leader := g.leaderOf(s)
		switch {
		case s.Penned && s.At.Within(foldRadius-0.8, fold):
			s.Walk(s.Wander(&g.Rand, 2.2, 0.02))
		case s.Penned && max(s.At.X-gate.X, gate.X-s.At.X) > 0.6:
			s.Walk(s.At.To(gate).Capped(trotSpeed))
		case s.Penned:
			s.Walk(s.At.To(fold).Capped(trotSpeed))
		case !s.Following:
			walk(&s.Actor, s.Wander(&g.Rand, 1.5, 0.012))
		case s.At.Within(gateReach, gate) && s.At.Z >= gate.Z || g.Player.At.Within(2, gate) && s.At.Within(gateReach, gate):
			s.Following, s.Penned = false, true
			s.Memory = actors.Memory{Home: fold}
			if g.penned() == len(g.Flock) {
				g.say("The whole flock is home. Tell Wren.")
			}
		case !s.At.Within(leash, leader):
			s.Following, s.Memory = false, actors.Memory{Home: s.At}
			g.say("A sheep has lost sight of you.")
		default:
			// At the gate they break file and crowd in.
			if g.Player.At.Within(gateReach, gate) {
				walk(&s.Actor, s.At.To(gate).Capped(trotSpeed))
			} else if !s.At.Within(1.9, leader) {
				walk(&s.Actor, s.At.To(leader).Capped(trotSpeed))
			}
		}
	}
}

// moveGeese has each goose run at where it last saw someone carrying apples.
func (g *game) moveGeese() {
	thief := g.Phase == playing && g.Quests.Apples == begun && count(g.Picked[:]) > 0
	for i := range g.Geese {
		goose := &g.Geese[i]
		goose.Tick()
		if goose.Pose.Action == actors.Strike {
			continue
		}
		if thief && goose.At.Within(gooseSight, g.Player.At) && goose.At.Within(gooseRange, goose.Memory.Home) {
			goose.Memory.Notice(g.Player.At, 45)
		}
		seen, cross := goose.Memory.Recall()
		switch {
		case !cross:
			walk(goose, goose.Wander(&g.Rand, 2, 0.018))
		case thief && goose.At.Within(0.7, g.Player.At):
			g.peck()
			return
		default:
			walk(goose, goose.At.To(seen).Capped(chaseSpeed))
		}
	}
}

// peck spills an apple. All the geese stop to gloat, which gives the player a start.
func (g *game) peck() {
	g.Picked[slices.Index(g.Picked[:], true)] = false
	g.Pecks++
	g.say("Pecked! An apple rolls away.")
	for i := range g.Geese {
		g.Geese[i].Memory.Forget()
		g.Geese[i].Do(actors.Strike, gloatTicks)
	}
}
