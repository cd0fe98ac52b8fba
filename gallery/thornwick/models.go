package thornwick

import (
	"math"
	"sync"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/gallery/internal/kit/lowpoly"
	"github.com/tickshot/tickshot/raster"
)

// models are the meshes, which every run shares.
type models struct {
	ground, village, panes, casters *raster.Mesh
	mill, sails, pyre               *raster.Mesh
	sheep, hoof, goose, wing        *raster.Mesh
	ball, flame, glass, gem, pillar *raster.Mesh
	millAt                          raster.Matrix
	traveller                       *actors.Figure
	folk                            [population]*actors.Figure
}

var theModels = sync.OnceValue(func() *models {
	heights, white := newHeights(), rgb(0xffffff)
	var s site
	s.build()
	s.lanes()
	s.plant(heights)
	turned := func(sides int, rings ...lowpoly.Ring) *raster.Mesh {
		return lowpoly.Model(func(b *lowpoly.Builder) { b.Lathe(at(0, 0, 0), sides, white, rings...) })
	}
	m := &models{
		ground: groundMesh(heights), village: s.solid.Mesh(), panes: s.panes.Mesh(), casters: s.casters.Mesh(),
		mill: lowpoly.Model(millTower), sails: lowpoly.Model(millSails), pyre: lowpoly.Model(pyre),
		sheep: lowpoly.Model(sheepBody), goose: lowpoly.Model(gooseBody),
		hoof: lowpoly.Model(func(b *lowpoly.Builder) { b.Box(at(0, -0.5, 0), 0.12, 0.5, 0.12, rgb(0x3a3034)) }),
		wing: lowpoly.Model(func(b *lowpoly.Builder) {
			b.Sheet(white, v3(0, 0, 0.2), v3(0, 0.5, 0.15), v3(0, 0.75, -0.25), v3(0, 0, -0.25))
		}),
		ball:   lowpoly.Model(func(b *lowpoly.Builder) { b.Lump(at(0, 0, 0), 6, 2, white) }),
		flame:  turned(5, ring(0, 0), ring(0.25, 0.3), ring(1, 0)),
		glass:  turned(5, ring(0, 0.2), ring(0.5, 0.3)),
		gem:    turned(4, ring(0, 0), ring(0.36, 0.2), ring(0.56, 0)),
		pillar: turned(7, ring(0, 0), ring(0.05, 0.3), ring(1.2, 0.42), ring(1.8, 0.25), ring(1.9, 0)),
		millAt: at(mill.X, heights.At(mill.X+landX, mill.Z+landZ)-0.5, mill.Z).RotateY(0.25),

		traveller: actors.NewFigure(actors.Outfit{Skin: 0xf0bc90, Hair: 0x5c3420, Shirt: 0x1c8cc0, Trousers: 0x3c3c50, Hat: 0xd03828, Pack: 0x9c6c40}),
	}
	for i := range m.folk {
		m.folk[i] = actors.NewFigure(outfitOf(i))
	}
	return m
})

func outfitOf(i int) actors.Outfit {
	if i < len(cast) {
		return cast[i].outfit
	}
	one := func(colours ...uint32) uint32 { return colours[i%len(colours)] }
	return actors.Outfit{
		Skin: one(0xf2c49c, 0xc98e62, 0xecb890, 0x8c5838), Hair: one(0x2c2020, 0xd8a848, 0x8c4420, 0x4c3424, 0xc8c4c0),
		Shirt:    one(0xc84c3c, 0xe8b03c, 0x5c9458, 0xf0e4cc, 0xd8789c, 0x6c70b4, 0xe07c34),
		Trousers: one(0x5c4430, 0x44506c, 0x6c6c50), Hat: one(0, 0, 0xe0c070, 0, 0, 0x6c5438),
	}
}

func millTower(b *lowpoly.Builder) {
	b.Lathe(at(0, 0, 0), 8, rgb(0xf6ecd8), ring(0, 3), ring(8.5, 1.9))
	b.Lathe(at(0, 8.5, 0), 8, rgb(0x8e3a2c), ring(0, 0), ring(0, 2.3), ring(1.4, 1.7), ring(2.6, 0))
	b.Box(at(0, 0, 2.7), 1.2, 2.4, 0.6, timber)
	b.Box(at(0, 4.6, 2.2), 0.7, 0.9, 0.5, timber)
}

func millSails(b *lowpoly.Builder) {
	for i := range 4 {
		arm := at(0, 0, 0).RotateZ(float32(i) * (math.Pi / 2))
		b.Box(arm, 0.25, 6.4, 0.25, timber)
		b.Box(moved(arm, 0.8, 1.4, 0), 1.4, 4.9, 0.08, rgb(0xfff8e8))
	}
}

func pyre(b *lowpoly.Builder) {
	for i := range 11 {
		way := lowpoly.Around(i, 11)
		b.Log(way.Scale(1.15), way.Scale(0.15).Add(v3(0, 1.9, 0)), 0.14, rgb(0x74482c), rgb(0xe0b880))
		b.Lump(lowpoly.Sized(raster.At(way.Scale(1.5)), 0.34), 5, uint32(i), rgb(0x8c8488))
	}
}

func sheepBody(b *lowpoly.Builder) {
	wool, face := rgb(0xfff8ec), rgb(0x3a3034)
	b.Lump(at(0, 0.78, 0).Scale(v3(0.5, 0.45, 0.72)), 8, 4, wool)
	b.Lump(lowpoly.Sized(at(0, 1.2, 0.68), 0.19), 5, 5, wool)
	b.Lump(lowpoly.Sized(at(0, 0.9, -0.72), 0.14), 4, 5, wool)
	b.Box(at(0, 0.88, 0.78).RotateX(0.3), 0.28, 0.3, 0.42, face)
	b.Box(at(0, 1.08, 0.72), 0.6, 0.08, 0.12, face)
}

func gooseBody(b *lowpoly.Builder) {
	white, orange := rgb(0xffffff), rgb(0xf88c1c)
	b.Lump(at(0, 0.5, 0).RotateX(0.2).Scale(v3(0.28, 0.26, 0.5)), 6, 6, white)
	b.Limb(v3(0, 0.55, 0.28), v3(0, 1.1, 0.42), 0.11, 0.07, 5, white)
	b.Lump(at(0, 1.14, 0.45).Scale(v3(0.11, 0.11, 0.15)), 5, 7, white)
	b.Limb(v3(0, 1.13, 0.55), v3(0, 1.09, 0.78), 0.07, 0.02, 4, orange)
	for _, x := range [2]float32{-0.11, 0.11} {
		b.Box(at(x, 0, 0), 0.05, 0.3, 0.05, orange)
		b.Box(at(x, 0.02, 0.07), 0.14, 0.04, 0.2, orange)
	}
}
