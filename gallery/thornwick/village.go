package thornwick

import (
	"slices"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/gallery/internal/kit/worldtiles"
)

type spot = actors.Spot

func xz(x, z float32) spot { return spot{X: x, Z: z} }

// The village is level. East is along x, and south, where the camera stands, along z.
const (
	westEdge, eastEdge   = -40, 40
	northEdge, southEdge = -13, 17
	foldRadius           = 4.2
	pondRadius           = 3.4
)

var (
	bonfire = xz(0, 0)
	fold    = xz(30, -5)
	gate    = xz(30, 0)
	pond    = xz(15, 9)
	well    = xz(3.5, -11)
	chapel  = xz(9, -19)
	stalls  = []spot{xz(-10, -5.5), xz(-4.5, -8.5), xz(13.5, -5)}
	ricks   = []spot{xz(38, -3), xz(22.5, -9), xz(36.5, -10)}

	appleTrees = []spot{xz(-37, -4), xz(-31, -6), xz(-25, -5), xz(-38, 3), xz(-32.5, 0), xz(-26, 1), xz(-28, -12), xz(-35, -11), xz(-43, -1), xz(-42, 8)}
	windfalls  = [...]spot{xz(-23.5, 3.5), xz(-29, 3.5), xz(-35.5, 5), xz(-34.5, -2.5), xz(-28.5, -2.5), xz(-31, 7)}
	lampposts  = [...]spot{xz(16.5, -1), xz(7, 4.5), xz(-7, 4.5), xz(-15, -1), xz(-7, -4), xz(4.5, -5)}
	strays     = [...]spot{xz(21, 14), xz(12, 15), xz(30, 14), xz(8, 11), xz(37, 7)}
	gooseRuns  = [...]spot{xz(-27, 6), xz(-33, 3), xz(-31, -3), xz(-35, 8)}

	appleIndex, lampIndex = indexOf(windfalls[:]), indexOf(lampposts[:])
)

// A house faces south, turned by a yaw.
type house struct {
	at           spot
	yaw          float32
	width, walls float32
	plaster      uint32
	roof         uint32
}

var houses = []house{
	{xz(-4, -16), 0.05, 8, 4.8, 0xf6e8c8, 0xb04a32},
	{xz(-16, -10), 0.45, 6, 3, 0xf2c8b0, 0xd6a548},
	{xz(19, -14), -0.35, 5.6, 3, 0xf6e8c8, 0xc99540},
	{xz(-13, -20), 0.25, 5.4, 4.6, 0xe8d690, 0x5c6a8c},
	{xz(-22, -18), 0.5, 5.4, 3, 0xf6e8c8, 0xa8553a},
	{xz(29, -17), -0.15, 7, 3, 0xb8543c, 0x6b5a58},
	{xz(1, -26), -0.1, 5.4, 4.6, 0xd8e4dc, 0xd6a548},
	{xz(21, -24), -0.3, 5.4, 4.6, 0xf2c8b0, 0x9c4434},
}

// An obstacle is a circle that nobody can walk into.
type obstacle struct {
	at     spot
	radius float32
}

var obstacles = func() []obstacle {
	all := []obstacle{{bonfire, 1.9}, {fold, foldRadius + 0.5}, {pond, pondRadius + 0.3}, {well, 1.4}}
	for _, h := range houses[:3] { // the rest are out of reach
		all = append(all, obstacle{h.at, h.width * 0.7})
	}
	for _, s := range slices.Concat(stalls, ricks) {
		all = append(all, obstacle{s, 1.8})
	}
	for _, s := range slices.Concat(appleTrees, lampposts[:]) {
		all = append(all, obstacle{s, 0.55})
	}
	return all
}()

// walk takes a step, sliding round whatever is in the way.
func walk(a *actors.Actor, step spot) {
	if step == (spot{}) {
		return
	}
	to := a.At.Plus(step, 1)
	for _, o := range obstacles {
		out := o.at.To(to)
		if max(out.X, -out.X, out.Z, -out.Z) >= o.radius || out.Length() >= o.radius {
			continue
		}
		around := xz(-out.Z, out.X)
		if float32(around.X*step.X)+float32(around.Z*step.Z) < 0 {
			around = xz(out.Z, -out.X)
		}
		out = out.Plus(unit(around), step.Length()*0.5)
		to = o.at.Plus(unit(out), o.radius)
	}
	to = xz(min(max(to.X, westEdge), eastEdge), min(max(to.Z, northEdge), southEdge))
	a.Walk(a.At.To(to))
}

// unit returns a step of length 1 in the same direction, or south if it has none.
func unit(s spot) spot {
	if s.Length() == 0 {
		return xz(0, 1)
	}
	return spot{}.Plus(s, 1/s.Length())
}

func indexOf(spots []spot) *worldtiles.Index {
	entries := make([]worldtiles.Entry, len(spots))
	for i, s := range spots {
		entries[i] = worldtiles.Entry{ID: int32(i), X: s.X, Z: s.Z}
	}
	return worldtiles.NewIndex(entries, 8)
}

// nearestLeft returns the nearest entry within reach that is not done with, or -1.
func nearestLeft(index *worldtiles.Index, done []bool, from spot, reach float32) int {
	e, ok := index.Nearest(from.X, from.Z, reach, func(id int32) bool { return done[id] })
	if !ok {
		return -1
	}
	return int(e.ID)
}

func count(flags []bool) (n int) {
	for _, set := range flags {
		if set {
			n++
		}
	}
	return n
}
