package thornwick

import (
	"image/color"

	"github.com/tickshot/tickshot/gallery/internal/kit/lowpoly"
	"github.com/tickshot/tickshot/gallery/internal/kit/worldtiles"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// The land is two chunks across, with the bonfire this far from its corner.
const landX, landZ = 96, 130

var (
	foliage = []uint32{0xe07a24, 0xeab034, 0xc4442a, 0x8c9c34, 0xd8922c, 0x5c7c3c}
	crops   = []uint32{0xdcb854, 0x9cac48, 0xb08850, 0x84a048, 0xc8b450}
	mill    = xz(-14, -50)
)

// beyond returns how far a place lies outside the level floor of the valley.
func beyond(x, z float32) float32 { return max(0, -30-z, max(x, -x)-48) }

func newHeights() *worldtiles.Heights {
	return worldtiles.NewHeights(2, 3, func(x, z float32) float32 {
		out := beyond(float32(x)-landX, float32(z)-landZ)
		return float32(sim.Smoothstep(out/80)*(15+float32(8*lowpoly.Noise(3, x, z, 36)))) + float32(sim.Smoothstep(out/22)*2.5)
	})
}

// groundMesh is the valley's turf, and a patchwork of fields on the hills.
func groundMesh(heights *worldtiles.Heights) *raster.Mesh {
	var b lowpoly.Builder
	corner := v3(landX, 0, landZ)
	for n := range 4 {
		for f := range heights.Facets(worldtiles.Coord{X: n % 2, Z: n / 2}, 1) {
			mid := f.Middle()
			col := rgb([]uint32{0x8ca844, 0x96ae46, 0xa2b24a, 0xb0b450}[int(sim.Clamp(float32(lowpoly.Noise(5, mid.X, mid.Z, 9)*2.4)+2, 0, 3))])
			if beyond(mid.X-landX, mid.Z-landZ) > 3 {
				col = pick(crops, 6, int(mid.X)/18, int(mid.Z)/15)
			}
			b.Triangle(f[0].Sub(corner), f[1].Sub(corner), f[2].Sub(corner), col)
		}
	}
	return b.Mesh()
}

func pick(colours []uint32, seed uint32, i, j int) color.NRGBA {
	return rgb(colours[int(lowpoly.Random(seed, i, j)*float32(len(colours)))])
}

func disc(b *lowpoly.Builder, s spot, y, radius float32, sides int, col color.NRGBA) {
	b.Lathe(on(s), sides, col, ring(y, radius), ring(y, 0))
}

// lanes adds the paths, the cobbled square and the pond.
func (s *site) lanes() {
	b, dirt := &s.solid, rgb(0xd2b27c)
	for _, lane := range [][]spot{
		{bonfire, xz(-1, 11), xz(2, 22), xz(-1, 40)}, {bonfire, xz(-14, -3), xz(-15, -8)}, {xz(-14, -3), xz(-22, -1.5)},
		{bonfire, xz(12, 0), xz(21, 2), xz(30, 1)}, {bonfire, xz(-4, -14)}, {xz(9, 0), xz(11, -9), xz(9, -17)},
	} {
		for i, to := range lane[1:] {
			way := unit(lane[i].To(to))
			edge := func(p spot, by float32) raster.Vec3 {
				p = p.Plus(xz(way.Z, -way.X), by)
				return v3(p.X, 0.01, p.Z)
			}
			b.Sheet(dirt, edge(lane[i], -1.2), edge(to, -1.2), edge(to, 1.2), edge(lane[i], 1.2))
			disc(b, to, 0.01, 1.25, 10, dirt)
		}
	}
	disc(b, bonfire, 0.016, 7.2, 20, rgb(0xb8a48c))
	for round := range 5 {
		stones := 14 + 6*round
		for i := range stones {
			p := lowpoly.Around(i, stones).Scale(float32(round) + 2.4)
			disc(b, xz(p.X, p.Z), 0.024, 0.46, 6, pick([]uint32{0xc8b8a0, 0xc0ac94, 0xd0c0a4}, 7, round, i))
		}
	}
	disc(b, fold, 0.016, foldRadius, 18, rgb(0xccb460))
	disc(b, pond, 0.01, pondRadius+0.5, 11, dirt)
	disc(b, pond, 0.016, pondRadius, 11, rgb(0x68b4c0))
	disc(b, pond, 0.024, pondRadius-0.9, 9, rgb(0x4c98b4))
}

func (s *site) tree(m raster.Matrix, seed int, leaves color.NRGBA) {
	crown := moved(m, 0, 3.3, 0).Scale(v3(1.8, 1.5, 1.8))
	s.solid.Lathe(m, 5, timber, ring(0, 0.32), ring(2.4, 0.18))
	s.solid.Lump(crown, 6, uint32(seed), leaves)
	if m[1][3] == 0 { // shadows lie on the valley's floor
		s.solid.Lump(moved(m, 0.9, 4.1, 0.3), 5, uint32(seed+1), lowpoly.Shade(leaves, 1.1))
		s.casters.Lump(crown, 6, uint32(seed), leaves)
		s.casters.Lathe(m, 4, timber, ring(0, 0.3), ring(1.9, 0.2))
	}
}

// plant adds the orchard, the woods, and the grass and fallen leaves underfoot.
func (s *site) plant(heights *worldtiles.Heights) {
	for i, t := range appleTrees {
		s.tree(on(t), i, pick([]uint32{0x6c9838, 0x84a038}, 8, i, 0))
		for n := range 9 {
			fruit := lowpoly.Around(n, 9).Scale(1.7).Add(v3(0, lowpoly.Between(2.8, 3.8, 9, i, n), 0))
			s.solid.Lump(lowpoly.Sized(on(t).Translate(fruit), 0.17), 4, 1, rgb(0xe0302a))
		}
	}
	for i := range 620 {
		p := xz(lowpoly.Between(-90, 90, 10, i, 0), lowpoly.Between(-120, 10, 10, i, 1))
		outside := p.Z < -30 || max(p.X, -p.X) > 45 || p.Z < -17 && (p.X < -28 || p.X > 36)
		wooded := lowpoly.Noise(11, p.X+landX, p.Z+landZ, 22) > 0 || p.Z > -38
		if outside && wooded && !p.Within(13, mill.Plus(xz(2, 6), 1)) {
			s.tree(lowpoly.Sized(at(p.X, heights.At(p.X+landX, p.Z+landZ), p.Z), lowpoly.Between(0.9, 1.5, 12, i, 0)), i, pick(foliage, 13, i, 0))
		}
	}
	for i, p := range []spot{xz(3.5, -18), xz(-9.5, -25), xz(25, -21), xz(-21.5, -14), xz(36, -16), xz(-20, -26), xz(14, -27)} {
		s.tree(lowpoly.Sized(on(p), 1.35), i, rgb(foliage[i%3]))
	}
	for i := range 1500 {
		p := xz(lowpoly.Between(-46, 46, 14, i, 0), lowpoly.Between(-20, 26, 14, i, 1))
		switch {
		case p.Within(7.5, bonfire) || p.Within(pondRadius, pond):
		case i%3 > 0:
			disc(&s.solid, p, 0.02, 0.14, 4, pick(foliage[:3], 15, i, 0))
		case p.Z > 4 && max(p.X, -p.X) > 3 || p.X < -23:
			for _, lean := range [3]float32{-0.18, 0, 0.18} {
				s.solid.Triangle(v3(p.X-0.07, 0, p.Z), v3(p.X+0.07, 0, p.Z), v3(p.X+lean, 0.36, p.Z-0.15), rgb(0x708c34))
			}
		}
	}
}
