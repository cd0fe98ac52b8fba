package tideline

import (
	"github.com/tickshot/tickshot/gallery/internal/kit/lowpoly"
	"github.com/tickshot/tickshot/raster"
)

func crabModel(b *lowpoly.Builder) {
	b.Lump(at(0, 0.34, 0).Scale(v3(0.52, 0.2, 0.38)), 7, 2, rgb(0xe8552f))
	for _, side := range [2]float32{-1, 1} {
		for _, z := range [3]float32{-0.3, -0.08, 0.12} {
			knee := v3(side*0.68, 0.42, z*1.3)
			b.Limb(v3(side*0.38, 0.3, z*0.7), knee, 0.055, 0.05, 3, rgb(0xd2452a))
			b.Limb(knee, v3(side*0.86, -0.03, z*1.7), 0.05, 0, 3, rgb(0xf08a50))
		}
		b.Limb(v3(side*0.13, 0.42, 0.24), v3(side*0.16, 0.62, 0.28), 0.03, 0.03, 3, rgb(0xd2452a))
	}
}

func crabEyesModel(b *lowpoly.Builder) {
	for _, x := range [2]float32{-0.16, 0.16} {
		b.Box(at(x, 0.6, 0.28), 0.09, 0.1, 0.09, rgb(0x201818))
	}
}

func clawModel(b *lowpoly.Builder) {
	b.Limb(v3(0, 0, 0), v3(0, 0.04, 0.25), 0.06, 0.06, 3, rgb(0xd2452a))
	b.Lump(at(0, 0.06, 0.33).Scale(v3(0.13, 0.15, 0.18)), 4, 1, rgb(0xf2683a))
	b.Limb(v3(0, 0.13, 0.42), v3(0, 0.2, 0.7), 0.07, 0, 3, rgb(0xffd2a8))
	b.Limb(v3(0, 0, 0.42), v3(0, -0.02, 0.64), 0.06, 0, 3, rgb(0xffd2a8))
}

func hearthModel(b *lowpoly.Builder) {
	for i := range 9 {
		b.Lump(lowpoly.Sized(raster.At(lowpoly.Around(i, 9).Scale(0.66).Add(v3(0, 0.06, 0))), 0.19), 4, uint32(i), rgb(0x77757a))
	}
	for i := range 5 {
		out := lowpoly.Around(i, 5)
		b.Log(out.Scale(0.5), out.Scale(0.1).Add(v3(0, 0.42, 0)), 0.075, rgb(0x553420), rgb(0x2a1c14))
	}
}

func flameModel(b *lowpoly.Builder) {
	b.Lathe(raster.Identity(), 5, rgb(0xffffff), ring(0, 0.12), ring(0.28, 0.26), ring(1, 0))
}

func gullModel(b *lowpoly.Builder) {
	for _, side := range [2]float32{-1, 1} {
		elbow := v3(side*0.45, 0.26, 0.1)
		b.Sheet(rgb(0xffffff), v3(0, 0, 0.3), v3(0, -0.1, -0.25), elbow)
		b.Sheet(rgb(0xe2e6ee), elbow, v3(side*0.3, 0.1, -0.12), v3(side, 0.12, -0.2))
	}
}

// hull adds a boat's planks, bow along z, leaving out those that missing names.
func hull(b *lowpoly.Builder, m raster.Matrix, strakes [4]uint32, deck uint32, missing func(station, strake int) bool) {
	// Each station is its z, its half width and the height of its rail.
	stations := [][3]float32{{-3.6, 0.95, 2.1}, {-2.2, 1.35, 1.8}, {-0.6, 1.5, 1.7}, {1, 1.4, 1.75}, {2.6, 0.95, 2}, {4.1, 0, 2.5}}
	point := func(station, strake int, side float32) raster.Vec3 {
		s := stations[station]
		return m.Apply(v3(side*s[1]*[5]float32{0.2, 0.68, 0.9, 0.98, 1}[strake], s[2]*float32(strake)/4, s[0]*[5]float32{0.8, 0.88, 0.93, 0.97, 1}[strake]))
	}
	for strake, hex := range strakes {
		b.Sheet(rgb(hex), point(0, strake, -1), point(0, strake, 1), point(0, strake+1, 1), point(0, strake+1, -1))
		for s := range len(stations) - 1 {
			for _, side := range [2]float32{-1, 1} {
				if !missing(s, strake) {
					b.Sheet(rgb(hex), point(s, strake, side), point(s+1, strake, side), point(s+1, strake+1, side), point(s, strake+1, side))
					continue
				}
				for _, along := range [2]float32{0.25, 0.75} {
					rib := func(strake int) raster.Vec3 { return point(s, strake, side).Lerp(point(s+1, strake, side), along) }
					b.Limb(rib(strake), rib(strake+1), 0.08, 0.08, 4, rgb(0x5e412c))
				}
			}
			if strake == 3 && !missing(s, strake) {
				b.Sheet(rgb(deck), point(s, 3, -1), point(s+1, 3, -1), point(s+1, 3, 1), point(s, 3, 1))
			}
		}
	}
}

func wreckModel(b *lowpoly.Builder) {
	m := at(0, 0.05, 0).RotateY(2.3).RotateZ(0.3).RotateX(-0.08)
	hull(b, m, [4]uint32{0x6a4830, 0x86603e, 0x96704a, 0x3f8a96}, 0xb8956a, func(station, strake int) bool {
		return station == 2 && strake > 0 || station == 1 && strake > 1
	})
	on := func(x, y, z float32) raster.Vec3 { return m.Apply(v3(x, y, z)) }
	b.Limb(on(0, 0.5, 1.2), on(0, 6.4, 1.2), 0.14, 0.08, 5, rgb(0x7a5538))
	b.Limb(on(-1.7, 5.2, 1.3), on(1.7, 5.7, 1.3), 0.06, 0.06, 4, rgb(0x7a5538))
	b.Limb(on(0, 2.2, 3.8), on(0, 3, 5.4), 0.09, 0.04, 4, rgb(0x7a5538))
	b.Limb(on(0, 6.2, 1.2), on(0, 3, 5.3), 0.02, 0.02, 3, rgb(0x4a3828))
	b.Sheet(rgb(0xf4ecd8), on(0, 5.45, 1.4), on(-1.6, 5.2, 1.4), on(-1.5, 3.1, 1.7), on(-0.8, 3.9, 1.8), on(-0.3, 3.3, 1.8))
	b.Sheet(rgb(0xe4d8bc), on(0, 5.45, 1.4), on(-0.3, 3.3, 1.8), on(0.5, 4.4, 1.7), on(1.2, 4, 1.6), on(1.6, 5.65, 1.4))
	b.Box(at(3.4, 0, -1.4).RotateY(0.5).RotateX(0.12), 0.8, 0.75, 0.8, rgb(0xb08a58))
	b.Lathe(at(-2.6, 0.2, -2.6).RotateZ(0.3), 7, rgb(0x8a6238), ring(-0.2, 0.32), ring(0.3, 0.42), ring(0.8, 0.32), ring(0.8, 0))
}

func shipModel(b *lowpoly.Builder) {
	hull(b, at(0, -0.5, 0), [4]uint32{0x3a2a24, 0x3a2a24, 0xe8c060, 0x5a3a2a}, 0xc8a878, func(int, int) bool { return false })
	b.Box(at(0, 1, -2.6), 1.8, 0.9, 1.5, rgb(0x7a4a30))
	for _, mast := range [][2]float32{{1.7, 0.85}, {-0.9, 1}} {
		m := lowpoly.Sized(at(0, 0.8, mast[0]).RotateY(-0.15), mast[1])
		b.Lathe(m, 4, rgb(0x6a4830), ring(0, 0.1), ring(7, 0.05))
		for _, sail := range [][4]float32{{1.1, 3.6, 2, 1.7}, {3.8, 6, 1.6, 1}} {
			belly := (sail[0] + sail[1]) / 2
			on := func(x, y, z float32) raster.Vec3 { return m.Apply(v3(x, y, z)) }
			b.Sheet(rgb(0xf0e8d4), on(-sail[2], sail[0], 0.2), on(sail[2], sail[0], 0.2), on(sail[2], belly, 0.7), on(-sail[2], belly, 0.7))
			b.Sheet(rgb(0xfffaf0), on(-sail[2], belly, 0.7), on(sail[2], belly, 0.7), on(sail[3], sail[1], 0.1), on(-sail[3], sail[1], 0.1))
		}
		b.Sheet(rgb(0xe0483c), m.Apply(v3(0, 7, 0)), m.Apply(v3(0, 6.5, 0)), m.Apply(v3(1, 6.7, 1)))
	}
	b.Limb(v3(0, 1.7, 3.8), v3(0, 2.5, 5.8), 0.08, 0.04, 4, rgb(0x6a4830))
	b.Sheet(rgb(0xfffaf0), v3(0, 2.6, 5.6), v3(0, 6, 1.9), v3(0.3, 2.4, 2.9))
}

// beaconHeight is where the beacon's fire sits.
const beaconHeight = 3.5

func beaconModel(b *lowpoly.Builder) {
	for i, course := range [][2]float32{{-0.6, 1.35}, {0.55, 1.15}, {1.7, 0.95}} {
		b.Lathe(raster.Identity().RotateY(float32(i)), 7, rgb([2]uint32{0xd8d2c4, 0xb9b2a6}[i%2]),
			ring(course[0], course[1]), ring(course[0]+1.15, course[1]-0.13), ring(course[0]+1.15, 0))
	}
	b.Lathe(raster.Identity(), 7, rgb(0x45404a), ring(2.85, 0.45), ring(beaconHeight, 1.1), ring(beaconHeight-0.1, 0))
	for i := range 7 {
		out := lowpoly.Around(i, 7)
		b.Limb(out.Add(v3(0, beaconHeight-0.1, 0)), out.Scale(1.2).Add(v3(0, beaconHeight+0.55, 0)), 0.07, 0.03, 3, rgb(0x45404a))
	}
}
