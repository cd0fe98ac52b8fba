package tile

import (
	"math"
	"math/bits"

	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// A set of lamps is a bit for each. Every test in this file errs towards keeping
// a lamp, and one that does not show adds exactly nothing, so culling changes no pixel.

func newLamp(l *display.Light, bands int) kernel.Lamp {
	reach := float64(l.Range)
	if bands > 0 {
		// Less than half a step rounds to nothing.
		reach *= math.Sqrt(1 - math.Sqrt(0.5/float64(bands)))
	}
	return kernel.Lamp{
		Position: l.Position, Falloff: 1 / (l.Range * l.Range), Color: l.Color, Bands: kernel.NewBands(bands), Reach: float32(reach * 1.02),
	}
}

// A vec is a place or a direction in view space.
type vec struct{ x, y, z float32 }

func (v vec) dot(w vec) float32 { return float32(v.x*w.x) + float32(v.y*w.y) + float32(v.z*w.z) }
func (v vec) least(w vec) vec   { return vec{lesser(v.x, w.x), lesser(v.y, w.y), lesser(v.z, w.z)} }
func (v vec) most(w vec) vec    { return vec{greater(v.x, w.x), greater(v.y, w.y), greater(v.z, w.z)} }

// These are quicker than min and max, which mind NaN and the sign of zero.
func lesser(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

func greater(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

func positionOf(l *kernel.Lamp) vec { return vec{l.Position[0], l.Position[1], l.Position[2]} }

// lampsReaching keeps the lamps that may reach the box from lo to hi.
func (s *scene) lampsReaching(lamps uint32, lo, hi vec) uint32 {
	for rest := lamps; rest != 0; rest &= rest - 1 {
		if i := bits.TrailingZeros32(rest); !s.lamps[i].Reaches([3]float32{lo.x, lo.y, lo.z}, [3]float32{hi.x, hi.y, hi.z}) {
			lamps &^= 1 << i
		}
	}
	return lamps
}

// lampsNear returns the lamps that may reach a sphere in view space.
func (s *scene) lampsNear(center [3]float32, radius float32) (lamps uint32) {
	// Corners snap to the pixel grid, which can move them out of their sphere.
	radius += float32((greater(center[2], 0) + radius + 1) * s.eye.Spread)
	for i := range s.lamps {
		l := &s.lamps[i]
		x, y, z, reach := l.Position[0]-center[0], l.Position[1]-center[1], l.Position[2]-center[2], l.Reach+radius
		if !(float32(x*x)+float32(y*y)+float32(z*z) > reach*reach) {
			lamps |= 1 << i
		}
	}
	return lamps
}

// unproject returns the point in view space behind a pixel's centre.
func (s *scene) unproject(x, y, z float32) vec {
	e := &s.eye
	depth, spread := e.Far-z, e.Spread
	if !e.Orthographic {
		depth = 1 / z
		spread *= depth
	}
	return vec{float32((x - e.CenterX) * spread), float32((e.CenterY - y) * spread), depth}
}

// lampsOnTriangle keeps the lamps that may reach a flat triangle, and lie in front of it.
func (s *scene) lampsOnTriangle(lamps uint32, p, q, r *kernel.Point, normal vec) uint32 {
	pixel := func(fixed int32) float32 { return float32(float32(fixed-(kernel.Guard<<8+128)) / 256) }
	a, b, c := s.unproject(pixel(p.X), pixel(p.Y), p.Z), s.unproject(pixel(q.X), pixel(q.Y), q.Z), s.unproject(pixel(r.X), pixel(r.Y), r.Z)
	hi := a.most(b).most(c)
	if lamps = s.lampsReaching(lamps, a.least(b).least(c), hi); lamps == 0 {
		return 0
	}
	slack := float32(float32(math.Sqrt(float64(normal.dot(normal)))) * hi.z * 2e-3)
	lowest := lesser(lesser(a.dot(normal), b.dot(normal)), c.dot(normal)) - slack
	for rest := lamps; rest != 0; rest &= rest - 1 {
		if i := bits.TrailingZeros32(rest); positionOf(&s.lamps[i]).dot(normal) < lowest {
			lamps &^= 1 << i
		}
	}
	return lamps
}

// lampsOnPart keeps the lamps that may reach a triangle within a box of a tile.
func (s *scene) lampsOnPart(lamps uint32, t *kernel.Tile, tri *kernel.Triangle, box kernel.Box) uint32 {
	// The triangle's plane meets the box's four corner rays in a flat four-sided
	// figure, unless the horizon lies between them.
	const big = math.MaxFloat32
	lo, hi := vec{big, big, big}, vec{-big, -big, -big}
	for _, p := range [...][2]int16{{box.Left, box.Top}, {box.Right - 1, box.Top}, {box.Left, box.Bottom - 1}, {box.Right - 1, box.Bottom - 1}} {
		z := tri.ZAt(t, int(p[0]), int(p[1]))
		if !(z > s.emptyZ) {
			return lamps
		}
		at := s.unproject(float32(t.X-kernel.Guard+int32(p[0])), float32(t.Y-kernel.Guard+int32(p[1])), z)
		lo, hi = lo.least(at), hi.most(at)
	}
	return s.lampsReaching(lamps, lo, hi)
}
