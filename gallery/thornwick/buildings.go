package thornwick

import (
	"image/color"
	"math"

	"github.com/tickshot/tickshot/gallery/internal/kit/lowpoly"
	"github.com/tickshot/tickshot/raster"
)

var (
	at, v3, ring, rgb    = lowpoly.At, raster.V3, lowpoly.R, raster.RGB
	timber, stone, straw = rgb(0x573826), rgb(0xb0a8a0), rgb(0xe2b650)
)

func on(s spot) raster.Matrix { return at(s.X, 0, s.Z) }

func moved(m raster.Matrix, x, y, z float32) raster.Matrix { return m.Translate(v3(x, y, z)) }

// A site collects the village: what is solid, the panes that glow at night,
// and plainer shapes to cast its shadows, which would darken where they overlap.
type site struct{ solid, panes, casters lowpoly.Builder }

// gabled adds walls under a roof whose ridge runs along x.
func (s *site) gabled(m raster.Matrix, width, walls, depth, rise float32, wall, roof color.NRGBA) {
	x, z, top := float32(width/2), float32(depth/2), walls+rise
	s.solid.Box(m, width, walls, depth, wall)
	for _, half := range [2]raster.Matrix{m, m.RotateY(math.Pi)} {
		p := func(x, y, z float32) raster.Vec3 { return half.Apply(v3(x, y, z)) }
		s.solid.Polygon(wall, p(x, walls, z), p(x, walls, -z), p(x, top, 0))
		s.casters.Polygon(wall, p(x, 0, z), p(x, 0, -z), p(x, walls, -z), p(x, top, 0), p(x, walls, z))
		s.casters.Polygon(wall, p(-x, 0, z), p(x, 0, z), p(x, walls, z), p(-x, walls, z))
		s.casters.Polygon(wall, p(-x, walls, z), p(x, walls, z), p(x, top, 0), p(-x, top, 0))
		const courses = 5
		for i := range courses {
			from := v3(0, walls, z).Lerp(v3(0, top, 0), float32(i-1)/(courses-1)).Lerp(v3(0, walls, z), float32(max(0, 1-i))*0.4)
			to := v3(0, walls, z).Lerp(v3(0, top, 0), float32(i)/(courses-1))
			s.slab(half, x+0.4, from, to, lowpoly.Shade(roof, [2]float32{0.9, 1}[i%2]))
		}
	}
}

// slab adds one course of a roof, between two points of its slope.
func (s *site) slab(m raster.Matrix, x float32, from, to raster.Vec3, col color.NRGBA) {
	p := func(v raster.Vec3, x, lift float32) raster.Vec3 { return m.Apply(v.Add(v3(x, lift, 0))) }
	edge := lowpoly.Shade(col, 0.75)
	s.solid.Sheet(col, p(from, -x, 0.3), p(from, x, 0.3), p(to, x, 0.3), p(to, -x, 0.3))
	s.solid.Sheet(edge, p(from, -x, 0), p(from, x, 0), p(from, x, 0.3), p(from, -x, 0.3))
	for _, end := range [2]float32{-x, x} {
		s.solid.Sheet(edge, p(from, end, 0), p(to, end, 0), p(to, end, 0.3), p(from, end, 0.3))
	}
}

func (s *site) window(m raster.Matrix, width, height float32) {
	s.solid.Box(moved(m, 0, -0.09, 0), width+0.18, height+0.18, 0.1, timber)
	s.panes.Box(m, width, height, 0.16, rgb(0xffffff))
	s.solid.Box(m, 0.06, height, 0.2, timber)
	s.solid.Box(moved(m, 0, height*0.5, 0), width, 0.06, 0.2, timber)
}

func (h house) chimney() raster.Matrix {
	return moved(on(h.at).RotateY(h.yaw), h.width*0.28, h.walls+1.2, -0.3)
}

func (s *site) house(h house, door color.NRGBA) {
	const depth = 4.4
	m, b := on(h.at).RotateY(h.yaw), &s.solid
	s.gabled(m, h.width, h.walls, depth, 2.2, rgb(h.plaster), rgb(h.roof))
	b.Box(m, h.width+0.14, 0.5, depth+0.14, stone)
	b.Box(h.chimney(), 0.7, 2, 0.7, rgb(0x9a6650))
	b.Box(moved(m, 0, 2.45, 0), h.width+0.12, 0.18, depth+0.12, timber)
	for _, part := range []float32{-0.5, -0.16, 0.16, 0.5} {
		b.Box(moved(m, h.width*part, 0, 0), 0.2, h.walls, depth+0.1, timber)
	}
	front := moved(m, 0, 0, depth/2)
	b.Box(front, 1.05, 2.1, 0.22, door)
	b.Box(moved(front, 0, 0, 0.3), 1.5, 0.15, 0.7, stone)
	for _, side := range [2]float32{-1, 1} {
		bay := moved(front, side*h.width*0.33, 1.15, 0)
		s.window(bay, 0.9, 0.9)
		b.Box(moved(bay, 0, -0.35, 0.15), 1.1, 0.22, 0.3, timber)
		b.Lump(moved(bay, 0, -0.1, 0.2).Scale(v3(0.55, 0.16, 0.16)), 5, 1, rgb(0xe05a6c))
		s.window(moved(m.RotateY(side*math.Pi/2), 0, 1.15, h.width/2), 0.9, 0.9)
		if h.walls > 4 {
			s.window(moved(bay, 0, 1.85, 0), 0.9, 0.9)
			b.Limb(front.Apply(v3(side*h.width*0.16, 2.6, 0)), front.Apply(v3(0, h.walls, 0)), 0.1, 0.1, 4, timber)
		}
	}
}

func (s *site) chapel() {
	m, b, slate := on(chapel), &s.solid, rgb(0x56628a)
	s.gabled(moved(m, 3.5, 0, -1), 7, 4, 4.6, 2.4, stone, slate)
	for _, x := range []float32{2.9, 4.4, 5.9} {
		s.window(moved(m, x, 1.3, 1.3), 0.6, 1.8)
	}
	b.Box(m, 3.6, 6, 3.6, rgb(0xc4bab0))
	s.casters.Box(m, 3.6, 8.5, 3.6, stone)
	b.Box(moved(m, 0, 0, 1.8), 1.4, 2.4, 0.2, rgb(0x8e2f24))
	s.window(moved(m, 0, 3.5, 1.8), 0.7, 1.4)
	b.Box(moved(m, 0, 5.9, 0), 3.9, 0.25, 3.9, stone)
	for i := range 4 {
		corner := lowpoly.Around(2*i+1, 8).Scale(2.1)
		b.Box(moved(m, corner.X, 6, corner.Z), 0.6, 2, 0.6, rgb(0xc4bab0))
	}
	b.Lathe(moved(m, 0, 6.5, 0.6), 8, rgb(0xf0b838), ring(0, 0), ring(0, 0.75), ring(0.3, 0.52), ring(1, 0.4), ring(1.3, 0))
	b.Lathe(moved(m, 0, 8, 0).RotateY(math.Pi/4), 4, slate, ring(0, 0), ring(0, 3), ring(1, 1.6), ring(4.4, 0))
}

func (s *site) stall(m raster.Matrix, stripe, wares color.NRGBA) {
	b := &s.solid
	b.Box(m, 2.6, 0.9, 1.1, rgb(0x9c6c40))
	s.casters.Box(moved(m, 0, 2.2, 0), 3, 0.3, 1.8, stripe)
	for _, x := range [2]float32{-1.3, 1.3} {
		b.Box(moved(m, x, 0, 0.5), 0.1, 2.3, 0.1, timber)
		b.Box(moved(m, x, 0, -0.6), 0.1, 2.8, 0.1, timber)
	}
	for i := range 6 {
		strip, col := moved(m, float32(i-3)*0.5, 0, 0), [2]color.NRGBA{stripe, rgb(0xfff4e0)}[i%2]
		p := func(x, y, z float32) raster.Vec3 { return strip.Apply(v3(x, y, z)) }
		b.Sheet(col, p(0, 2.2, 0.9), p(0.5, 2.2, 0.9), p(0.5, 2.9, -0.7), p(0, 2.9, -0.7))
		b.Sheet(col, p(0, 2.2, 0.9), p(0.25, 1.9, 0.9), p(0.5, 2.2, 0.9))
		b.Lump(lowpoly.Sized(moved(strip, 0.25, 1.05, 0.2), 0.2), 5, uint32(i), wares)
	}
}

func (s *site) well() {
	m, b := on(well), &s.solid
	b.Lathe(m, 8, stone, ring(0, 1), ring(0.8, 1), ring(0.8, 0.7))
	b.Lathe(m, 8, rgb(0x305878), ring(0.7, 0.8), ring(0.7, 0))
	b.Box(moved(m, -0.85, 0, 0), 0.14, 2.2, 0.14, timber)
	b.Box(moved(m, 0.85, 0, 0), 0.14, 2.2, 0.14, timber)
	b.Lathe(moved(m, 0, 2.1, 0), 6, rgb(0xb04a32), ring(0, 0), ring(0, 1.3), ring(0.8, 0))
}

// fold adds a ring of hurdles, open to the south.
func (s *site) fold() {
	const posts = 18
	post := func(i int, y float32) raster.Vec3 {
		return lowpoly.Around(i, posts).Scale(foldRadius).Add(v3(fold.X, y, fold.Z))
	}
	for i := 1; i < posts; i++ {
		s.solid.Box(raster.At(post(i, 0)), 0.18, 1.15, 0.18, timber)
		for _, y := range [2]float32{0.45, 0.9} {
			if i+1 < posts {
				s.solid.Limb(post(i, y), post(i+1, y), 0.07, 0.07, 4, rgb(0xb08858))
			}
		}
	}
	for _, r := range ricks {
		for _, b := range []*lowpoly.Builder{&s.solid, &s.casters} {
			b.Lathe(on(r), 8, straw, ring(0, 1.3), ring(1.2, 1.5), ring(2.2, 0.9), ring(2.9, 0))
		}
	}
}

const lampHeight = 2.7

// lamps adds the posts, and bunting from one to the next along the north of the green.
func (s *site) lamps() {
	iron := rgb(0x34303c)
	for _, l := range lampposts {
		s.solid.Lathe(on(l), 5, iron, ring(0, 0.2), ring(0.4, 0.08), ring(lampHeight-0.1, 0.06), ring(lampHeight, 0.22))
		s.solid.Lathe(moved(on(l), 0, lampHeight+0.5, 0), 5, iron, ring(0, 0), ring(0, 0.38), ring(0.28, 0.04), ring(0.9, 0.03))
	}
	flags := []uint32{0xd8402e, 0xffd24a, 0x3c8cc8, 0xfff4e0}
	for _, span := range [][2]int{{3, 4}, {4, 5}, {5, 0}} {
		const pennants = 16
		from, to := lampposts[span[0]], lampposts[span[1]]
		along := func(i int) raster.Vec3 {
			sag := float32(i*(pennants-i)) / 100
			return v3(from.X, lampHeight+1.4, from.Z).Lerp(v3(to.X, lampHeight+1.4, to.Z), float32(i)/pennants).Sub(v3(0, sag, 0))
		}
		for i := range pennants {
			p, q := along(i), along(i+1)
			s.solid.Sheet(rgb(flags[i%len(flags)]), p, p.Lerp(q, 0.5).Sub(v3(0, 0.5, 0)), q)
		}
	}
}

func (s *site) build() {
	for i, h := range houses {
		s.house(h, rgb([]uint32{0x2c6c6c, 0x8e2f24, 0x3c5c94}[i%3]))
	}
	for i, place := range stalls {
		s.stall(on(place).RotateY(float32(1-i)*0.3), rgb([]uint32{0xd8402e, 0x2c8c84, 0x7c4ca0}[i]), rgb([]uint32{0xe0a050, 0x8cc044, 0xf08020}[i]))
		for n := range 3 {
			pumpkin := moved(on(place), 1.7, 0.25, 0.6).Translate(lowpoly.Around(n, 3).Scale(0.4))
			s.solid.Lump(pumpkin.Scale(v3(0.36, 0.28, 0.36)), 6, uint32(n), rgb(0xf08020))
		}
	}
	s.chapel()
	s.well()
	s.fold()
	s.lamps()
}
