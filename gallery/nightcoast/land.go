package nightcoast

import (
	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/gallery/internal/kit/lowpoly"
	"github.com/tickshot/tickshot/gallery/internal/kit/worldtiles"
	"github.com/tickshot/tickshot/raster"
)

// A chunk is a square of the coast, cut into patches that can be left out when unseen.
type chunk struct {
	land    *raster.Mesh
	patches []patch
}

// A patch is the trees, stones and floes of a part of a chunk.
type patch struct {
	middle raster.Vec3
	mesh   *raster.Mesh
}

const (
	patchSize  = chunkSize / 4
	shoreChunk = 2 // the row that holds the shoreline
)

var (
	// nearChunk is streamed in round the warden, and farChunk stands in for it elsewhere.
	nearChunk = worldtiles.Shared(func(where worldtiles.Coord) chunk { return buildChunk(where, 1) })
	farChunk  = worldtiles.Shared(func(where worldtiles.Coord) chunk { return buildChunk(where, 2) })
)

func buildChunk(where worldtiles.Coord, step int) chunk {
	if where.X < 0 || where.X >= worldChunks || where.Z < 1 || where.Z > shoreChunk {
		return chunk{}
	}
	var b lowpoly.Builder
	var strip []raster.Vec3
	for f := range ground().Facets(where, step) {
		if strip = f.Between(strip[:0], 0, 0.22); len(strip) > 2 {
			b.Polygon(rgb(0x8cc8e4), strip...)
		}
		if strip = f.Between(strip[:0], 0.22, 100); len(strip) > 2 {
			b.Polygon(snow, strip...)
		}
	}
	c := chunk{land: b.Mesh()}
	const cell, cells = 4, patchSize / 4
	for p := range 16 {
		i, j := (where.X*4+p%4)*cells, (where.Z*4+p/4)*cells
		for n := range int(cells * cells) {
			scatter(&b, i+n%cells, j+n/cells, cell, step == 1)
		}
		if mesh := b.Mesh(); mesh.Triangles() > 0 {
			c.patches = append(c.patches, patch{v3(float32(i*cell+patchSize/2), 0, float32(j*cell+patchSize/2)), mesh})
		}
	}
	return c
}

// scatter adds whatever stands in one cell.
func scatter(b *lowpoly.Builder, i, j int, cell float32, fine bool) {
	roll := func(seed uint32, low, high float32) float32 { return lowpoly.Between(low, high, seed, i, j) }
	spot := actors.Spot{X: mad(float32(i), cell, roll(10, 0.8, 3.2)), Z: mad(float32(j), cell, roll(11, 0.8, 3.2))}
	d, chance := inland(spot), roll(12, 0, 1)
	place := raster.At(above(spot, 0)).RotateY(roll(13, 0, 6))
	forest := float32(treeLine + 2)
	for h := range hamlets {
		if spot.Within(24, storeSpot(h)) {
			forest = 27
		}
	}
	switch {
	case d < -1.5 && d > -36 && chance < 0.8:
		size := roll(14, 0.7, 2)
		floe := place.Translate(v3(0, roll(15, 0, 0.06), 0)).Scale(v3(size, 1, size*roll(16, 0.6, 1)))
		sides := 5 + (i+j)%2
		b.Lathe(floe, sides, rgb(0x4c98c0), ring(-0.1, 1), ring(0.12, 1))
		b.Lathe(floe, sides, raster.Mix(rgb(0x6aa4cc), rgb(0xc4e0f4), float32((i*3+j)%4)/3), ring(0.12, 1), ring(0.12, 0))
	case d > forest && d < 85 && chance < mad(0.5, lowpoly.Noise(3, spot.X, spot.Z, 26), 0.5-d/260):
		spruce(b, lowpoly.Sized(place, roll(14, 0.75, 1.35)), fine)
	case fine && chance > 0.72 && (d > -1 && d < 2.5 || d > forest-2 && d < 45):
		stone := lowpoly.Sized(place, roll(14, 0.4, 1))
		b.Lump(stone, 5, uint32(i), basalt)
		b.Lump(stone.Translate(v3(0, 0.6, 0)).Scale(v3(0.85, 0.42, 0.85)), 5, uint32(i), snow)
	}
}

func spruce(b *lowpoly.Builder, place raster.Matrix, fine bool) {
	needles := rgb(0x1f5a5c)
	if !fine {
		b.Lathe(place, 4, needles, ring(0, 1.5), ring(3.4, 0.6))
		b.Lathe(place, 4, snow, ring(3.4, 0.6), ring(5.6, 0))
		return
	}
	b.Lathe(place, 4, timber, ring(-0.3, 0.2), ring(0.9, 0.18))
	for _, tier := range [3]lowpoly.Ring{{Y: 0.7, Radius: 1.5}, {Y: 2.1, Radius: 1.15}, {Y: 3.5, Radius: 0.8}} {
		snowLine := ring(tier.Y+0.85, tier.Radius*0.6)
		b.Lathe(place, 5, needles, tier, snowLine)
		b.Lathe(place, 5, snow, snowLine, ring(tier.Y+2.1, 0))
	}
}
