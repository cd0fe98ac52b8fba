package lowpoly

import (
	"image/color"
	"math"

	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// Around returns the level direction that is step i of n round a circle,
// anticlockwise from above, starting along z.
func Around(i, n int) raster.Vec3 {
	angle := float32(i%n) * (2 * math.Pi) / float32(n)
	return raster.V3(sim.Sin(angle), 0, sim.Cos(angle))
}

// Box adds a box of a width, height and depth.
func (b *Builder) Box(at raster.Matrix, width, height, depth float32, col color.NRGBA) {
	at = at.Scale(raster.V3(width, height, depth))
	var low, high [4]raster.Vec3
	for i, c := range [4][2]float32{{-0.5, 0.5}, {0.5, 0.5}, {0.5, -0.5}, {-0.5, -0.5}} {
		low[i], high[i] = at.Apply(raster.V3(c[0], 0, c[1])), at.Apply(raster.V3(c[0], 1, c[1]))
	}
	for i := range 4 {
		b.Polygon(col, low[i], low[(i+1)%4], high[(i+1)%4], high[i])
	}
	b.Polygon(col, high[:]...)
	b.Polygon(col, low[3], low[2], low[1], low[0])
}

// A Ring is one level of a turned solid. A radius of 0 closes the solid there.
type Ring struct{ Y, Radius float32 }

// R returns Ring{y, radius}.
func R(y, radius float32) Ring { return Ring{y, radius} }

// Lathe adds a solid turned about the y axis, through rings from the bottom up:
// a cone, a barrel, a tower.
func (b *Builder) Lathe(at raster.Matrix, sides int, col color.NRGBA, rings ...Ring) {
	b.skin(sides, rings, col, func(ring, side int) raster.Vec3 {
		p := Around(side, sides).Scale(rings[ring].Radius)
		p.Y = rings[ring].Y
		return at.Apply(p)
	})
}

// Lump adds a rough ball of radius 1 about the origin, with four triangles for
// each side: a rock, a bush, a tree's crown. Each seed gives another shape.
func (b *Builder) Lump(at raster.Matrix, sides int, seed uint32, col color.NRGBA) {
	rings := []Ring{{-0.85, 0}, {-0.4, 0.95}, {0.5, 0.8}, {0.95, 0}}
	b.skin(sides, rings, col, func(ring, side int) raster.Vec3 {
		p := Around(2*side+ring, 2*sides).Scale(rings[ring].Radius)
		if p.Y = rings[ring].Y; rings[ring].Radius > 0 {
			p = p.Scale(Between(0.85, 1.15, seed, ring, side))
		}
		return at.Apply(p)
	})
}

func (b *Builder) skin(sides int, rings []Ring, col color.NRGBA, point func(ring, side int) raster.Vec3) {
	for r := 1; r < len(rings); r++ {
		for s := range sides {
			next := (s + 1) % sides
			if rings[r-1].Radius > 0 {
				b.Triangle(point(r-1, s), point(r-1, next), point(r, s), col)
			}
			if rings[r].Radius > 0 {
				b.Triangle(point(r-1, next), point(r, next), point(r, s), col)
			}
		}
	}
}

// Along returns the matrix whose origin is from, and whose y axis reaches to.
func Along(from, to raster.Vec3) raster.Matrix {
	y := to.Sub(from)
	x := y.Cross(raster.V3(0, 0, 1)).Unit()
	if x == (raster.Vec3{}) {
		x = raster.V3(1, 0, 0)
	}
	z := x.Cross(y).Unit()
	return raster.Matrix{{x.X, y.X, z.X, from.X}, {x.Y, y.Y, z.Y, from.Y}, {x.Z, y.Z, z.Z, from.Z}}
}

// Limb adds an open, tapering tube between two points: a trunk, a mast, a leg.
func (b *Builder) Limb(from, to raster.Vec3, fromRadius, toRadius float32, sides int, col color.NRGBA) {
	b.Lathe(Along(from, to), sides, col, R(0, fromRadius), R(1, toRadius))
}

// Log adds a five-sided log with cut ends of another colour.
func (b *Builder) Log(from, to raster.Vec3, radius float32, bark, cut color.NRGBA) {
	at := Along(from, to)
	b.Lathe(at, 5, bark, R(0, radius), R(1, radius))
	b.Lathe(at, 5, cut, R(0, 0), R(0, radius))
	b.Lathe(at, 5, cut, R(1, radius), R(1, 0))
}
