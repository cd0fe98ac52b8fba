package thornwick

import (
	"math"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/gallery/internal/kit/look"
	"github.com/tickshot/tickshot/gallery/internal/kit/lowpoly"
)

// The villagers with a part to play come first among the folk.
const (
	reeve = iota
	shepherd
	baker
	sexton

	population = 28
)

type character struct {
	name, trade string
	home        spot
	outfit      actors.Outfit
}

var cast = [...]character{
	reeve:    {"Aldith", "reeve", xz(3.5, 3), actors.Outfit{Skin: 0xc98e62, Hair: 0xe4e0dc, Shirt: 0x8c3c8c, Trousers: 0x44284c, Hat: 0x4c2c5c}},
	shepherd: {"Wren", "shepherd", xz(25.5, 0.5), actors.Outfit{Skin: 0xf2c49c, Hair: 0xc8541e, Shirt: 0x4c8450, Trousers: 0x6c5438, Hat: 0xe0c070}},
	baker:    {"Maud", "baker", xz(-16.5, -4), actors.Outfit{Skin: 0x9c6440, Hair: 0x2c2020, Shirt: 0xfaf4e8, Trousers: 0xc85858, Hat: 0xffffff}},
	sexton:   {"Osric", "sexton", xz(11.5, -12.5), actors.Outfit{Skin: 0xecc0a0, Hair: 0xc8c8c8, Shirt: 0x38405c, Trousers: 0x2c3044}},
}

var neighbours = [population - len(cast)]string{
	"Bram", "Edda", "Colm", "Isolde", "Perrin", "Tansy", "Hob", "Linnet", "Garth", "Sorrel", "Dunstan", "Mabel",
	"Piers", "Avis", "Jory", "Nell", "Wystan", "Briar", "Odo", "Clemency", "Rafe", "Ysolt", "Tam", "Hazel",
}

// haunts are where the neighbours pass the day, three to each.
var haunts = [...]spot{xz(-10.5, -1.5), xz(-3.5, -4.5), xz(12, -0.5), xz(1, -7.5), xz(-5, 2), xz(19, -5), xz(-12.5, 5), xz(-9, -10)}

func homeOf(i int) spot {
	if i < len(cast) {
		return cast[i].home
	}
	off := lowpoly.Around(i, 3)
	return haunts[i%len(haunts)].Plus(xz(off.X, off.Z), 1.4)
}

func nameOf(i int) string {
	if i < len(cast) {
		return cast[i].name + ", the " + cast[i].trade
	}
	return neighbours[i-len(cast)]
}

// nearestVillager returns whom the player can talk to, or -1. The cast come before the crowd.
func (g *game) nearestVillager() int {
	best, reach := -1, float32(talkReach)
	for i := range g.Folk {
		if d := g.Folk[i].At.To(g.Player.At).Length(); d <= reach {
			if i < len(cast) {
				return i
			}
			best, reach = i, d
		}
	}
	return best
}

func (g *game) moveFolk() {
	for i := range g.Folk {
		a := &g.Folk[i]
		a.Tick()
		switch {
		case g.Phase == won && i != reeve:
			a.Walk(a.At.To(g.placeInDance(i)).Capped(0.06))
			if a.Pose.Action == actors.Stand && g.Rand.Chance(0.01) {
				a.Do(actors.Wave, 70)
			}
		case g.Phase == talking && i == g.Talk.With:
			a.Turn(xz(-1, 0.9))
		case i < len(cast):
			a.Turn(xz(0, 1))
			if g.Phase != lost && g.wantsAWord(i) && g.Now%200 == 0 {
				a.Do(actors.Wave, 80)
			}
		case a.At.Within(2, g.Player.At): // make way
			walk(a, spot{}.Plus(unit(g.Player.At.To(a.At)), 0.02))
		default:
			walk(a, a.Wander(&g.Rand, 1.6, 0.022))
		}
	}
}

// placeInDance returns a villager's place in one of two rings, which turn opposite ways.
func (g *game) placeInDance(i int) spot {
	turn, radius := look.Cycle(g.Now, 1100), float32(5.6)
	if i%2 == 0 {
		turn, radius = -turn, 3.6
	}
	way := look.Heading((turn + float32(i)/population) * (2 * math.Pi))
	return bonfire.Plus(xz(way.X, way.Z), radius)
}

// celebrate cuts to the festival, after dark.
func (g *game) celebrate() {
	g.Phase = won
	g.Clock.Skip(max(0, nightfall-g.Clock.Now()))
	for i := range g.Folk {
		g.Folk[i] = actors.New(g.placeInDance(i), 0)
	}
	g.Folk[reeve], g.Player = actors.New(xz(2.6, 7.4), -0.3), actors.New(xz(0.8, 7.8), 0.1)
	g.Player.Do(actors.Wave, 0)
}
