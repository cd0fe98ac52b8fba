package kernel

import (
	"github.com/tickshot/tickshot/internal/display"
)

// Guard is how many pixels a triangle may reach beyond the largest frame before
// it is clipped. It is added to every coordinate, so that none is negative.
const Guard = 4096

// Reach is the limit of a coordinate, in 1/256 pixels. An edge function then
// changes by less than 1<<30 across a tile; TestHugeTrianglesMatchExactCoverage
// goes right up to it.
const Reach = (display.MaxSide + 2*Guard) << 8

// A Projection takes a model's points to the screen.
type Projection struct {
	// Rows give x and y in 1/256 pixels, before the division by depth, and the depth.
	Rows         display.Matrix
	Near, Far    float32
	Orthographic bool
}

// A Point is on the screen. X and Y are -1 for one that is nearer than Near or out of Reach.
type Point struct {
	X, Y int32
	Z    float32 // 1/depth, or Far - depth if orthographic
	_    uint32
}

// Points are a cluster's.
type Points [display.ClusterVertices]Point

// Project transforms a cluster's points.
func Project(out *Points, in []display.Positions, p *Projection) {
	if display.SIMD {
		projectSIMD(out, &in[0], len(out[:8*len(in)]), p)
		return
	}
	const low, high = -1, Reach
	rx, ry, rz := p.Rows[0], p.Rows[1], p.Rows[2]
	for block := range in {
		from := &in[block]
		for lane := range 8 {
			a, b, c := from.X[lane], from.Y[lane], from.Z[lane]
			x := float32(rx[0]*a) + float32(rx[1]*b) + float32(rx[2]*c) + rx[3]
			y := float32(ry[0]*a) + float32(ry[1]*b) + float32(ry[2]*c) + ry[3]
			depth := float32(rz[0]*a) + float32(rz[1]*b) + float32(rz[2]*c) + rz[3]
			z := p.Far - depth
			if !p.Orthographic {
				z = 1 / depth
				x, y = float32(x*z), float32(y*z)
			}
			to := &out[uint8(block*8+lane)]
			to.X, to.Y, to.Z = low, low, z
			if depth >= p.Near && x >= 0 && x < high-1 && y >= 0 && y < high-1 {
				to.X, to.Y = int32(nearest(x)), int32(nearest(y))
			}
		}
	}
}
