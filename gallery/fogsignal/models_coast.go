package fogsignal

import (
	"github.com/tickshot/tickshot/gallery/internal/kit/lowpoly"
	"github.com/tickshot/tickshot/raster"
)

// facets covers a grid of cells with triangles, which paint colours.
func facets(columns, rows int, corner func(i, j int) raster.Vec3, paint func(p, q, r raster.Vec3, id int)) {
	for j := range rows {
		for i := range columns {
			id := 2 * (j*columns + i)
			paint(corner(i, j), corner(i, j+1), corner(i+1, j), id)
			paint(corner(i+1, j), corner(i, j+1), corner(i+1, j+1), id+1)
		}
	}
}

func buildSea(b *lowpoly.Builder) {
	tones := [...]uint32{0x2a6478, 0x2d697c, 0x286074}
	facets(56, 44, func(i, j int) raster.Vec3 {
		jitter := v3(lowpoly.Between(-2, 2, 1, i, j), lowpoly.Between(-0.28, 0.28, 2, i, j), lowpoly.Between(-1.4, 1.4, 3, i, j))
		return spot(float32(6*i-160), float32(5*j-100)).Add(jitter)
	}, func(p, q, r raster.Vec3, id int) {
		b.Triangle(p, q, r, rgb(tones[int(lowpoly.Between(0, 2.99, 4, id, 0))]))
	})
	// Open water beyond the swell, for the fog to close over.
	b.Lathe(at(0, -0.6, 0), 8, rgb(tones[0]), ring(0, 420), ring(0, 0))
}

func crag(b *lowpoly.Builder, foot, size raster.Vec3, seed int) {
	b.Lump(raster.At(foot).RotateY(float32(seed)).RotateZ(lowpoly.Between(-0.2, 0.2, 5, seed, 0)).Scale(size), 5, uint32(seed), lowpoly.Shade(rgb(0x5b6070), lowpoly.Between(0.8, 1.15, 5, seed, 1)))
}

func buildRocks(b *lowpoly.Builder) {
	for i, rock := range rocks {
		crag(b, rock.at, v3(0.8, lowpoly.Between(1.2, 1.7, 6, i, 0), 0.8).Scale(rock.radius), i)
		for j := range 4 {
			foot := rock.at.Add(lowpoly.Around(2*j+i, 9).Scale(rock.radius * 0.7))
			crag(b, foot, v3(0.42, lowpoly.Between(0.35, 0.9, 7, i, j), 0.42).Scale(rock.radius), 20+4*i+j)
		}
	}
}

func buildSurf(b *lowpoly.Builder) {
	const points = 14
	for i, rock := range append([]rock{{radius: stackRadius - 1}}, rocks[:]...) {
		edge := func(j int) raster.Vec3 {
			return rock.at.Add(lowpoly.Around(j, points).Scale(rock.radius + lowpoly.Between(0.5, 1.7, 8, i, j%points)))
		}
		for j := range points {
			b.Triangle(rock.at, edge(j), edge(j+1), rgb(0xd8ecec))
		}
	}
}

// buildCoast makes the land and the harbour, and puts their lit windows in glow.
func buildCoast(b, glow *lowpoly.Builder) {
	stone := rgb(0x8d8f90)
	facets(36, 9, func(i, j int) raster.Vec3 {
		x, z := float32(8*i-128), float32(8*j-72)
		height := float32(min(8-j, 7)*3) + lowpoly.Between(-1, 3, 9, i, j)
		switch inHarbour := x > -8 && x < 52; {
		case j == 9, inHarbour && z > -20:
			height = -2
		case inHarbour && z > -44:
			height = float32(3 * (6 - j))
		case !inHarbour:
			height += 3
		}
		return v3(x+lowpoly.Between(-2, 2, 10, i, j), height, z)
	}, func(p, q, r raster.Vec3, id int) {
		col := rgb(0x587c5c)
		if min(p.Y, q.Y, r.Y) < 0 {
			col = rgb(0x626878)
		}
		b.Triangle(p, q, r, lowpoly.Shade(col, lowpoly.Between(0.92, 1.08, 11, id, 0)))
	})

	b.Lathe(raster.Identity(), 9, rgb(0x5b6070), ring(-1, 8), ring(3, 6.4))
	b.Lathe(raster.Identity(), 9, rgb(0x658a5e), ring(3, 6.4), ring(3.5, 0))
	for i := range 13 {
		crag(b, lowpoly.Around(i, 13).Scale(7), v3(2, lowpoly.Between(1.8, 4, 12, i, 0), 2), 70+i)
	}
	house(b, glow, v3(-4.2, 3, 0.5), 0.8, 0)

	b.Box(at(22, -1, -21), 60, 2.6, 10, stone)
	b.Box(at(11, -1, 1), 11, 2.6, 2.4, stone)
	b.Box(at(41, -1, 1), 27, 2.6, 2.4, stone)
	for i, head := range moleHeads {
		foot := at(head.X, 0, head.Z)
		b.Lathe(foot, 8, stone, ring(-1, 2), ring(1.9, 1.8), ring(1.9, 0))
		b.Lathe(foot, 6, rgb(0xf2ecdc), ring(1.9, 0.55), ring(head.Y-0.4, 0.3))
		glow.Lathe(raster.At(head), 6, rgb(moleLights[i]), ring(-0.5, 0), ring(0, 0.5), ring(0.6, 0))
	}
	for i := range 8 {
		house(b, glow, v3(float32(6*i+1), 1.6, -21.5), lowpoly.Between(0.95, 1.15, 13, i, 0), i)
		house(b, glow, v3(float32(6*i+3), 5.5, -30), lowpoly.Between(0.85, 1.15, 13, i, 1), i+3)
	}
	b.Box(at(27, 8, -39), 3.4, 10, 3.4, rgb(0xb8b4a8))
	b.Lathe(at(27, 18, -39).RotateY(0.785), 4, rgb(0x3f4a60), ring(0, 2.7), ring(6, 0))
	glow.Box(at(27, 15, -37.3), 1, 1.6, 0.2, lampColor)
}

// The lights on either side of the harbour mouth.
var (
	moleHeads  = [...]raster.Vec3{{X: 16, Y: 4.6, Z: 1}, {X: 28, Y: 4.6, Z: 1}}
	moleLights = [...]uint32{0xff5a48, 0x5cf59a}
)

func house(b, glow *lowpoly.Builder, foot raster.Vec3, size float32, style int) {
	m := lowpoly.Sized(raster.At(foot), size)
	wall := rgb([]uint32{0xf0e8d8, 0xdf9a86, 0x9cc0cc, 0xecd08c, 0xb8c8a4}[style%5])
	roof := rgb([]uint32{0x46506a, 0x9a4a3c}[style%2])
	p := func(x, y, z float32) raster.Vec3 { return m.Apply(v3(x, y, z)) }
	b.Box(m.Translate(v3(0, -3, 0)), 4.2, 6.6, 4.4, wall)
	b.Triangle(p(-2.1, 3.6, 2.2), p(2.1, 3.6, 2.2), p(0, 5.5, 2.2), wall)
	b.Box(m.Translate(v3(1, 4, -0.6)), 0.6, 2, 0.6, wall)
	b.Box(m.Translate(v3(-0.9, 0, 2.2)), 0.9, 1.7, 0.1, roof)
	for _, side := range []float32{-2.5, 2.5} {
		b.Sheet(roof, p(0, 5.6, 2.5), p(side, 3.3, 2.5), p(side, 3.3, -2.5), p(0, 5.6, -2.5))
	}
	for _, pane := range []raster.Vec3{v3(1, 0.8, 2.2), v3(-0.9, 2.4, 2.2), v3(1, 2.4, 2.2), v3(2.1, 1.6, 0)} {
		glow.Box(m.Translate(pane), 0.7, 0.85, 0.3, lampColor)
	}
}
