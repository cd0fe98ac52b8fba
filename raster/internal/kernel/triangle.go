package kernel

import (
	"unsafe"

	"github.com/tickshot/tickshot/internal/display"
)

// A Triangle is ready to be covered. Its corners run clockwise, in 1/256
// pixels, and all its coordinates include Guard. Where its box cuts it short
// at a side, the tile's depth must be infinite.
type Triangle struct {
	X, Y  [3]int32
	Box   Box   // the pixels that it may cover
	Z     Plane // its depth
	Value uint32
}

// SurfaceMask takes a Value that is no colour to an index of surfaces.
const SurfaceMask = 1<<24 - 1

// A Box is pixels from Left, Top up to Right, Bottom.
type Box struct{ Left, Top, Right, Bottom int16 }

// Union returns the least box that holds both.
func (b Box) Union(c Box) Box {
	return Box{min(b.Left, c.Left), min(b.Top, c.Top), max(b.Right, c.Right), max(b.Bottom, c.Bottom)}
}

// Pixels returns the box's area.
func (b Box) Pixels() int { return int(b.Right-b.Left) * int(b.Bottom-b.Top) }

// A Plane is a value at a triangle's first corner, and its change for each pixel.
type Plane struct{ At, DX, DY float32 }

func (p Plane) at(dx, dy float32) float32 { return p.At + float32(p.DY*dy) + float32(p.DX*dx) }

// Within returns the part of a triangle's box that lies in a tile, in the tile's coordinates.
func (b Box) Within(t *Tile) Box {
	x, y := int16(t.X), int16(t.Y)
	return Box{max(b.Left-x, 0), max(b.Top-y, 0), min(b.Right-x, Width), min(b.Bottom-y, Height)}
}

// offset returns how far the centre of a tile's first pixel is from the first
// corner. It is exact, and so is its sum with a row or column, which is why
// tiles do not show in the pixels.
func (tri *Triangle) offset(t *Tile) (dx, dy float32) {
	return float32(float32(t.X<<8+128-tri.X[0]) / 256), float32(float32(t.Y<<8+128-tri.Y[0]) / 256)
}

// ZAt returns the depth of the triangle's plane at a pixel of a tile.
func (tri *Triangle) ZAt(t *Tile, x, y int) float32 {
	dx, dy := tri.offset(t)
	return tri.Z.at(float32(x)+dx, float32(y)+dy)
}

// An Edge is Value + DX*x + DY*y, which is at least 0 at the pixels inside it.
type Edge struct{ Value, DX, DY int32 }

// Edge returns the side from corner i to corner j, measured from a pixel. A
// centre exactly on it is inside only if it is a left or a top side.
func (tri *Triangle) Edge(i, j int, x, y int32) Edge {
	e := Edge{DX: tri.Y[i] - tri.Y[j], DY: tri.X[j] - tri.X[i]}
	value := int64(e.DX)*int64(x<<8+128-tri.X[i]) + int64(e.DY)*int64(y<<8+128-tri.Y[i])
	value += (int64(e.DX)<<32 + int64(e.DY) - 1) >> 63
	e.Value = int32(max(-1<<30, min(value>>8, 1<<30)))
	return e
}

// spans walks the rows of a box, giving the covered columns of each.
type spans struct {
	edges [3]Edge
	width int32
}

func (s *spans) start(t *Tile, tri *Triangle, box Box) {
	x, y := t.X+int32(box.Left), t.Y+int32(box.Top)
	s.edges[0], s.edges[1], s.edges[2] = tri.Edge(0, 1, x, y), tri.Edge(1, 2, x, y), tri.Edge(2, 0, x, y)
	s.width = int32(box.Right - box.Left)
}

func (s *spans) next() (from, to int) {
	first, end := int32(0), s.width
	for i := range s.edges {
		switch e := &s.edges[i]; {
		case e.DX > 0:
			first = max(first, (e.DX-1-e.Value)/e.DX)
		case e.DX < 0:
			end = min(end, (e.Value-e.DX)/-e.DX)
		case e.Value < 0:
			end = 0
		}
		s.edges[i].Value += s.edges[i].DY
	}
	return int(first), int(end)
}

// Visibility draws the listed triangles in order. Where one is nearer than
// what the tile holds, it writes its depth, and its Value if that is a colour.
// Any other that shows is appended to shown, which must have the room, and writes its index there.
// Its surface is fetched into the cache meanwhile.
func Visibility(t *Tile, triangles []Triangle, surfaces []Surface, listed, shown []uint32) []uint32 {
	room := shown[:len(shown)+len(listed)]
	if display.SIMD {
		return room[:visibilitySIMD(t, &triangles[0], unsafe.SliceData(surfaces), &listed[0], len(listed), &room[0], len(shown))]
	}
	var rows spans
	for _, index := range listed {
		tri := &triangles[index]
		box := tri.Box.Within(t)
		rows.start(t, tri, box)
		offsetX, offsetY := tri.offset(t)
		slope, value, shows := tri.Z.DX, tri.Value, false
		if value < Shaded {
			value = uint32(len(shown))
		}
		for y := int(box.Top); y < int(box.Bottom); y++ {
			from, to := rows.next()
			if from >= to {
				continue
			}
			first := int(box.Left) + from
			depths := t.Depth[y*Stride+first:][:to-from]
			colors := t.Color[y*Stride+first:][:len(depths)]
			row, dx := tri.Z.At+float32(tri.Z.DY*(float32(y)+offsetY)), float32(first)+offsetX
			for x, depth := range depths {
				if z := row + float32(slope*dx); z > depth {
					depths[x], colors[x], shows = z, value, true
				}
				dx++
			}
		}
		if shows && value < Shaded {
			shown = append(shown, index)
		}
	}
	return shown
}

// Replace puts a colour wherever a box holds a value.
func Replace(t *Tile, value, color uint32, box Box) {
	if display.SIMD {
		replaceSIMD(&t.Color[int(box.Top)*Stride+int(box.Left)], value, color, int(box.Right-box.Left), int(box.Bottom-box.Top))
		return
	}
	for y := int(box.Top); y < int(box.Bottom); y++ {
		row := t.Color[y*Stride:][box.Left:box.Right]
		for x, held := range row {
			if held == value {
				row[x] = color
			}
		}
	}
}

// ClearDepth sets the depth within a box, and makes it infinite in the rest of its rows.
func ClearDepth(t *Tile, box Box, depth float32) {
	if display.SIMD {
		clearRowsSIMD(&t.Depth[int(box.Top)*Stride:][:int(box.Bottom-box.Top)*Stride][0], int(box.Left), int(box.Right), depth, int(box.Bottom-box.Top))
		return
	}
	first := t.Depth[int(box.Top)*Stride:][:Stride]
	for x := range first {
		if first[x] = infinity; x >= int(box.Left) && x < int(box.Right) {
			first[x] = depth
		}
	}
	for y := int(box.Top) + 1; y < int(box.Bottom); y++ {
		copy(t.Depth[y*Stride:], first)
	}
}
