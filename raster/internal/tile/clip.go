package tile

import (
	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// A clipPoint is a corner before the division by depth.
type clipPoint struct {
	x, y, depth float64
	shares      [2]float64
	corner      kernel.Point // X is -1 until it has been projected
}

// clipPlanes are the near plane and the four sides of the guard band.
const clipPlanes = 5

// inside returns how far within a plane the point lies. A corner that was
// projected counts as inside, so that it stays where its neighbours have it.
func (p *clipPoint) inside(plane int, lens *kernel.Projection) (distance float64) {
	w := p.depth
	if lens.Orthographic {
		w = 1
	}
	switch plane {
	case 0:
		distance = p.depth - float64(lens.Near)
	case 1:
		distance = p.x
	case 2:
		distance = p.y
	case 3:
		distance = float64(w*kernel.Reach) - p.x
	default:
		distance = float64(w*kernel.Reach) - p.y
	}
	if p.corner.X >= 0 && distance < 0 {
		return 0
	}
	return distance
}

// crossing goes from the point inside to the one outside, so that two
// triangles cut their shared edge at the same place.
func crossing(in, out *clipPoint, inDistance, outDistance float64) clipPoint {
	t := inDistance / (inDistance - outDistance)
	along := func(from, to float64) float64 { return from + float64((to-from)*t) }
	return clipPoint{
		x: along(in.x, out.x), y: along(in.y, out.y), depth: along(in.depth, out.depth),
		shares: [2]float64{along(in.shares[0], out.shares[0]), along(in.shares[1], out.shares[1])},
		corner: kernel.Point{X: -1},
	}
}

func (p *clipPoint) project(lens *kernel.Projection) {
	depth := max(p.depth, float64(lens.Near))
	x, y, z := p.x/depth, p.y/depth, 1/depth
	if lens.Orthographic {
		x, y, z = p.x, p.y, float64(lens.Far)-depth
	}
	p.corner = kernel.Point{X: int32(display.Clamp(x+0.5, 0, kernel.Reach-1)), Y: int32(display.Clamp(y+0.5, 0, kernel.Reach-1)), Z: float32(z)}
}

// addClipped adds what is left of a face once it is cut to the near plane and the guard band.
func (b *batch) addClipped(c *display.Cluster, at [3]uint8, corners [3]*kernel.Point, face uint32) {
	lens := &b.current.projection
	memory := &b.clipPoints
	polygon := memory[0][:3]
	for i := range 3 {
		v := lens.Rows.Apply(c.Position(at[i]))
		if v[0]*0 != 0 || v[1]*0 != 0 || v[2]*0 != 0 {
			return
		}
		p := &polygon[i]
		p.x, p.y, p.depth, p.corner = float64(v[0]), float64(v[1]), float64(v[2]), *corners[i]
		p.shares[0], p.shares[1] = float64(kernel.WholeFace[i][0]), float64(kernel.WholeFace[i][1])
	}
	spare := 1
	for plane := range clipPlanes {
		outside := 0
		for i := range polygon {
			if polygon[i].inside(plane, lens) < 0 {
				outside++
			}
		}
		if outside == len(polygon) {
			return
		} else if outside == 0 {
			continue
		}
		kept := memory[spare][:0]
		spare ^= 1
		from := &polygon[len(polygon)-1]
		for i := range polygon {
			to := &polygon[i]
			fromDistance, toDistance := from.inside(plane, lens), to.inside(plane, lens)
			if fromDistance >= 0 && toDistance < 0 {
				kept = append(kept, crossing(from, to, fromDistance, toDistance))
			} else if fromDistance < 0 && toDistance >= 0 {
				kept = append(kept, crossing(to, from, toDistance, fromDistance))
			}
			if toDistance >= 0 {
				kept = append(kept, *to)
			}
			from = to
		}
		if polygon = kept; len(polygon) < 3 {
			return
		}
	}
	for i := range polygon {
		if polygon[i].corner.X < 0 {
			polygon[i].project(lens)
		}
	}
	for i := 2; i < len(polygon); i++ {
		p, q, r := &polygon[0], &polygon[i-1], &polygon[i]
		var held kernel.Held
		for j, point := range [...]*clipPoint{p, q, r} {
			held[j] = [2]float32{float32(point.shares[0]), float32(point.shares[1])}
		}
		b.addTriangle(&p.corner, &q.corner, &r.corner, face, &held)
	}
}
