package tideline

import (
	"image/color"
	"slices"

	"github.com/tickshot/tickshot/gallery/internal/kit/lowpoly"
	"github.com/tickshot/tickshot/gallery/internal/kit/worldtiles"
	"github.com/tickshot/tickshot/raster"
)

const chunkSize = worldtiles.ChunkTiles * tileSize

// Contours are the heights of sea bed at which the water changes colour.
var (
	nearContours = []float32{-5, -3.6, -2.5, -1.7, -1.2, -0.9, -0.7, -0.6, -0.5, -0.4, -0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3, 0.4, 0.5}
	farContours  = []float32{-5, -2.5, -1.2, -0.5, 0, 0.5}
)

// A chunk is a square of the island, ready to draw.
type chunk struct {
	patches []patch
	props   []placedProp
}

// A patch is a part of a chunk, which is drawn only if it is in sight.
type patch struct {
	middle      raster.Vec3
	radius      float32
	land, trees *raster.Mesh // only a far patch has trees
	shallows    []strip
}

// A strip is level water over the sea bed between two contours. The tide lifts
// and tints it, so no mesh is ever rebuilt.
type strip struct {
	low, high float32
	mesh      *raster.Mesh
}

type placedProp struct {
	prop
	id       int32
	instance raster.Instance
}

// A near chunk is streamed in round the player. A far one stands in for it
// elsewhere, with coarser ground and a cone for each tree.
var (
	nearChunk = worldtiles.Shared(func(where worldtiles.Coord) chunk {
		if min(where.X, where.Z) < 0 || max(where.X, where.Z) >= worldChunks {
			return chunk{}
		}
		ch := chunk{props: placeProps(where)}
		// Facets come in blocks of 8 tiles by 8, and each block is a patch.
		for block := range slices.Chunk(slices.Collect(theIsland().ground.Facets(where, 1)), 2*8*8) {
			ch.patches = append(ch.patches, buildPatch(block, nearContours, false))
		}
		return ch
	})
	farPatch = worldtiles.Shared(func(where worldtiles.Coord) patch {
		p := buildPatch(slices.Collect(theIsland().ground.Facets(where, 4)), farContours, true)
		p.trees = lowpoly.Model(func(b *lowpoly.Builder) {
			for _, tree := range placeProps(where) {
				addFarTree(b, tree)
			}
		})
		return p
	})
)

// buildPatch makes a patch of a square of facets.
func buildPatch(facets []worldtiles.Facet, contours []float32, coarse bool) patch {
	var (
		p       patch
		b       lowpoly.Builder
		corners [5]raster.Vec3
	)
	for _, f := range facets {
		p.middle = p.middle.Add(f.Middle().Scale(1 / float32(len(facets))))
		if max(f[0].Y, f[1].Y, f[2].Y) > -tideRange {
			addGround(&b, f, coarse)
		}
	}
	p.land, p.radius = b.Mesh(), facets[0][0].Sub(p.middle).Length()
	for i := 1; i < len(contours); i++ {
		for _, f := range facets {
			level := f.Between(corners[:0], contours[i-1], contours[i])
			for j := range level {
				level[j].Y = 0
			}
			b.Polygon(rgb(0xffffff), level...)
		}
		if mesh := b.Mesh(); mesh.Triangles() > 0 {
			p.shallows = append(p.shallows, strip{contours[i-1], contours[i], mesh})
		}
	}
	return p
}

func placeProps(where worldtiles.Coord) (props []placedProp) {
	const side = worldtiles.ChunkTiles
	isle := theIsland()
	for n := range side * side {
		if id := isle.onTile[(where.Z*side+n/side)*worldTiles+where.X*side+n%side]; id >= 0 {
			props = append(props, place(isle.props[id], id))
		}
	}
	return props
}

// addGround adds a facet, cut along the contours where the beach changes colour.
func addGround(b *lowpoly.Builder, f worldtiles.Facet, coarse bool) {
	mid := f.Middle()
	shade := 0.955 + float32(float32(int(lowpoly.Random(10, int(mid.X*3), int(mid.Z*3))*4))*0.02)
	green := rgb(0x86c052)
	switch {
	case mid.Y+float32(lowpoly.Noise(11, mid.X, mid.Z, 9)*3) > treeLine:
		green = rgb(0x9a948e)
	case mid.Y > 2.1 && wooded(mid):
		green = rgb(0x5fa548)
	case mid.Y < 1.6:
		green = rgb(0xa9c95e)
	}
	var corners [5]raster.Vec3
	for _, band := range [...]struct {
		low, high float32
		col       color.NRGBA
	}{{-100, tideRange + 0.03, rgb(0xdcbd88)}, {tideRange + 0.03, beachTop, rgb(0xf3dca4)}, {beachTop, 100, green}} {
		b.Polygon(lowpoly.Shade(band.col, shade), f.Between(corners[:0], band.low, band.high)...)
	}
	if !coarse {
		return
	}
	// A skirt hides the crack where coarse ground meets fine.
	for i, p := range f {
		q, down := f[(i+1)%3], v3(0, -3, 0)
		if p.Y > beachTop && (p.X == q.X && int(p.X)%chunkSize == 0 || p.Z == q.Z && int(p.Z)%chunkSize == 0) {
			b.Polygon(green, p, p.Add(down), q.Add(down), q)
		}
	}
}

func addFarTree(b *lowpoly.Builder, p placedProp) {
	switch m := p.instance.Matrix; p.kind {
	case pine:
		b.Lathe(m, 4, rgb(0x2f8050), ring(0, 1.9), ring(6.2, 0))
	case oak:
		b.Lathe(m, 4, rgb(0x6ab044), ring(0, 0), ring(3.2, 2.4), ring(4.9, 0))
	case palm:
		b.Lathe(m, 3, rgb(0x8f6a44), ring(0, 0.3), ring(5, 0))
		b.Lathe(m, 3, rgb(0x4aa63e), ring(4.2, 2.4), ring(5.6, 0))
	}
}

// place gives a prop its own turn, size and tint.
func place(p prop, id int32) placedProp {
	vary := func(low, high float32, which int) float32 { return lowpoly.Between(low, high, 12, int(id), which) }
	tint := color.NRGBA{R: uint8(vary(215, 255, 2)), G: uint8(vary(232, 255, 3)), B: uint8(vary(220, 250, 2)), A: 255}
	return placedProp{p, id, raster.Instance{Matrix: lowpoly.Sized(raster.At(p.at).RotateY(vary(0, 6.28, 0)), vary(0.78, 1.22, 1)), Tint: tint}}
}

// waterColor returns the colour of the sea at a depth: foam, then ever deeper blue.
func waterColor(depth float32) color.NRGBA {
	stops := [...]struct {
		depth float32
		hex   uint32
	}{{0.04, 0xffffff}, {0.13, 0xa8ecdc}, {0.5, 0x52d4cf}, {1.5, 0x2cb4cf}, {3, 0x2294c8}, {5, 0x1d7cbc}}
	for i := 1; i < len(stops); i++ {
		if from, to := stops[i-1], stops[i]; depth < to.depth {
			return raster.Mix(rgb(from.hex), rgb(to.hex), (depth-from.depth)/(to.depth-from.depth))
		}
	}
	return rgb(stops[len(stops)-1].hex)
}
