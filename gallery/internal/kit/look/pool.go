package look

import (
	"cmp"
	"slices"

	"github.com/tickshot/tickshot/raster"
)

// A Source is something that would like a light. Each has its own ID.
type Source struct {
	ID    int
	Light raster.Light
}

// A Pool lends a few lights to the nearest of many sources. A source keeps its
// slot for as long as it stays among the nearest, and fades in over its first
// frames. Which slot it has depends on the frames before, so that never shows.
type Pool struct {
	slots  []slot
	lights []raster.Light
}

type slot struct {
	Source
	frames int // since it was lent, up to fadeFrames; 0 is a free slot
}

const fadeFrames = 8

// NewPool returns a pool of so many lights.
func NewPool(lights int) *Pool { return &Pool{slots: make([]slot, lights)} }

// Present lends the lights to the sources nearest a focus, the lower ID winning
// a tie. It reorders sources.
func (p *Pool) Present(focus raster.Vec3, sources []Source) {
	distance := func(s Source) float32 {
		d := s.Light.Position.Sub(focus)
		return d.Dot(d)
	}
	slices.SortFunc(sources, func(a, b Source) int {
		return cmp.Or(cmp.Compare(distance(a), distance(b)), cmp.Compare(a.ID, b.ID))
	})
	nearest := sources[:min(len(sources), len(p.slots))]
	for i, held := range p.slots {
		if !slices.ContainsFunc(nearest, func(s Source) bool { return s.ID == held.ID }) {
			p.slots[i] = slot{}
		}
	}
	for _, s := range nearest {
		i := slices.IndexFunc(p.slots, func(held slot) bool { return held.frames > 0 && held.ID == s.ID })
		if i < 0 {
			i = slices.IndexFunc(p.slots, func(held slot) bool { return held.frames == 0 })
		}
		p.slots[i] = slot{s, min(p.slots[i].frames+1, fadeFrames)}
	}
}

// Settle brings every lent light to its full strength.
func (p *Pool) Settle() {
	for i := range p.slots {
		if p.slots[i].frames > 0 {
			p.slots[i].frames = fadeFrames
		}
	}
}

// Lights returns the lent lights in the order of their sources' IDs. The slice
// lasts until the next call.
func (p *Pool) Lights() []raster.Light {
	p.lights = p.lights[:0]
	for _, s := range slices.SortedFunc(slices.Values(p.slots), func(a, b slot) int { return cmp.Compare(a.ID, b.ID) }) {
		if s.frames > 0 {
			s.Light.Strength *= float32(s.frames) / fadeFrames
			p.lights = append(p.lights, s.Light)
		}
	}
	return p.lights
}
