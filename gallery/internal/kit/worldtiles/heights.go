package worldtiles

import (
	"iter"

	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// Heights is a square of ground, two triangles a tile. It never changes, so a
// sim and its views, and any number of runs, may share it.
type Heights struct {
	tiles    int
	tileSize float32
	corners  []float32
}

// NewHeights samples height at every corner of a world so many chunks across.
func NewHeights(chunks int, tileSize float32, height func(x, z float32) float32) *Heights {
	h := &Heights{tiles: chunks * ChunkTiles, tileSize: tileSize}
	h.corners = make([]float32, 0, (h.tiles+1)*(h.tiles+1))
	for j := range h.tiles + 1 {
		for i := range h.tiles + 1 {
			h.corners = append(h.corners, height(float32(float32(i)*tileSize), float32(float32(j)*tileSize)))
		}
	}
	return h
}

func (h *Heights) corner(i, j int) raster.Vec3 {
	y := h.corners[max(0, min(j, h.tiles))*(h.tiles+1)+max(0, min(i, h.tiles))]
	return raster.V3(float32(float32(i)*h.tileSize), y, float32(float32(j)*h.tileSize))
}

// At returns the height of the triangle over a place. The edges carry on outwards.
func (h *Heights) At(x, z float32) float32 {
	x, z = sim.Clamp(x/h.tileSize, 0, float32(h.tiles)), sim.Clamp(z/h.tileSize, 0, float32(h.tiles))
	i, j := min(int(x), h.tiles-1), min(int(z), h.tiles-1)
	u, v := x-float32(i), z-float32(j)
	near, far := h.corners[j*(h.tiles+1)+i:], h.corners[(j+1)*(h.tiles+1)+i:]
	a, b, c, d := near[0], near[1], far[0], far[1]
	if (i+j)&1 == 1 { // the diagonals alternate, so that slopes have no grain
		a, b, c, d, u = b, a, d, c, 1-u
	}
	if u > v {
		return a + float32((b-a)*u) + float32((d-b)*v)
	}
	return a + float32((c-a)*v) + float32((d-c)*u)
}

// On returns the point on the ground at a place.
func (h *Heights) On(x, z float32) raster.Vec3 { return raster.V3(x, h.At(x, z), z) }

// Slope returns how the ground rises along x and along z, over a tile each way.
func (h *Heights) Slope(x, z float32) (alongX, alongZ float32) {
	d := h.tileSize
	return (h.At(x+d, z) - h.At(x-d, z)) / (d + d), (h.At(x, z+d) - h.At(x, z-d)) / (d + d)
}

// A Facet is a triangle of ground, anticlockwise from above.
type Facet [3]raster.Vec3

// Facets yields a chunk's ground. A step of 1 gives the triangles that At
// follows; 2, 4 or 8 gives coarser ones for the distance. They come in blocks
// of 8 squares by 8, because the rasterizer culls neighbouring triangles together.
func (h *Heights) Facets(chunk Coord, step int) iter.Seq[Facet] {
	return func(yield func(Facet) bool) {
		across := ChunkTiles / step
		block := min(across, 8)
		for n := range across * across {
			which, within := n/(block*block), n%(block*block)
			col, row := which%(across/block)*block+within%block, which/(across/block)*block+within/block
			i, j := chunk.X*ChunkTiles+col*step, chunk.Z*ChunkTiles+row*step
			a, b, c, d := h.corner(i, j), h.corner(i+step, j), h.corner(i, j+step), h.corner(i+step, j+step)
			first, second := Facet{a, d, b}, Facet{a, c, d}
			if (col+row)&1 == 1 {
				first, second = Facet{a, c, b}, Facet{b, c, d}
			}
			if !yield(first) || !yield(second) {
				return
			}
		}
	}
}

// Middle returns the facet's centre.
func (f Facet) Middle() raster.Vec3 { return f[0].Add(f[1]).Add(f[2]).Scale(1.0 / 3) }

// Between appends the corners of the part of the facet that lies between two
// heights: a strip along the contours, such as a band of shallow water.
// Neighbouring strips share their corners exactly.
func (f Facet) Between(corners []raster.Vec3, low, high float32) []raster.Vec3 {
	for i, p := range f {
		q := f[(i+1)%3]
		if p.Y >= low && p.Y < high {
			corners = append(corners, p)
		}
		levels := [2]float32{low, high}
		if p.Y > q.Y {
			p, q, levels = q, p, [2]float32{high, low}
		}
		for _, level := range levels {
			if p.Y < level && level <= q.Y {
				corners = append(corners, p.Lerp(q, (level-p.Y)/(q.Y-p.Y)))
			}
		}
	}
	return corners
}
