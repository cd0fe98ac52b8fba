package tideline

import (
	"sync"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/gallery/internal/kit/lowpoly"
	"github.com/tickshot/tickshot/raster"
)

// Short names for describing models.
var (
	v3   = raster.V3
	rgb  = raster.RGB
	at   = lowpoly.At
	ring = lowpoly.R
)

// A propModel is how a kind of prop looks.
type propModel struct {
	near, far *raster.Mesh // far has fewer triangles, and may be nil
	radius    float32      // it fits within this of its foot, seen from above
	within    float32      // it is drawn only this far ahead
	sway      float32      // in the wind
	casts     bool         // a shadow
}

// models are every mesh but the land's. All runs share them.
type models struct {
	props                     [kinds]propModel
	castaway                  *actors.Figure
	crab, crabEyes, claw      *raster.Mesh
	hearth, flame, puff       *raster.Mesh
	wreck, beacon, ship, gull *raster.Mesh
	ocean, glint              *raster.Mesh
}

var theModels = sync.OnceValue(func() *models {
	const everywhere = 1000
	model := lowpoly.Model
	detail := func(build func(b *lowpoly.Builder, fine bool), fine bool) *raster.Mesh {
		return model(func(b *lowpoly.Builder) { build(b, fine) })
	}
	tall := func(build func(*lowpoly.Builder, bool), radius, sway float32) propModel {
		return propModel{detail(build, true), detail(build, false), radius, everywhere, sway, true}
	}
	return &models{
		props: [kinds]propModel{
			driftwood: {near: model(driftwoodModel), radius: 1, within: 60, casts: true},
			flint:     {near: model(flintModel), radius: 0.6, within: 45},
			berries:   {near: model(berriesModel), radius: 1, within: 55, sway: 0.03, casts: true},
			mussels:   {near: model(musselsModel), radius: 0.8, within: 45},
			palm:      tall(palmModel, 4.5, 0.035),
			pine:      tall(pineModel, 2.5, 0.015),
			oak:       tall(oakModel, 3.2, 0.02),
			boulder:   tall(boulderModel, 1.4, 0),
			fern:      {near: model(fernModel), radius: 1.2, within: 44, sway: 0.1},
			grass:     {near: model(grassModel), radius: 0.8, within: 40, sway: 0.22},
			flowers:   {near: model(flowersModel), radius: 0.8, within: 40, sway: 0.15},
			glowcap:   {near: model(glowcapModel), radius: 0.6, within: 55},
		},
		castaway: actors.NewFigure(actors.Outfit{Skin: 0xe8b088, Hair: 0x5a3620, Shirt: 0xe0483c, Trousers: 0x2f5a8c, Hat: 0xf2d27a, Pack: 0x8a6238}),
		crab:     model(crabModel), crabEyes: model(crabEyesModel), claw: model(clawModel),
		hearth: model(hearthModel), flame: model(flameModel),
		puff:  model(func(b *lowpoly.Builder) { b.Lump(raster.Identity(), 5, 3, rgb(0xffffff)) }),
		wreck: model(wreckModel), beacon: model(beaconModel), ship: model(shipModel), gull: model(gullModel),
		ocean: model(func(b *lowpoly.Builder) {
			b.Polygon(rgb(0xffffff), v3(-3000, 0, -3000), v3(-3000, 0, 3000), v3(3000, 0, 3000), v3(3000, 0, -3000))
		}),
		glint: model(func(b *lowpoly.Builder) {
			b.Polygon(rgb(0xffffff), v3(-1, 0, 0), v3(0, 0, 0.14), v3(1, 0, 0), v3(0, 0, -0.14))
		}),
	}
})

func palmModel(b *lowpoly.Builder, fine bool) {
	trunk, fronds := []raster.Vec3{{Y: -0.3}, {X: 0.12, Y: 1.3}, {X: 0.4, Y: 2.7}, {X: 0.85, Y: 4}, {X: 1.4, Y: 5.1}}, 9
	top := trunk[4]
	if !fine {
		trunk, fronds = []raster.Vec3{trunk[0], trunk[2], top}, 7
	}
	for i := 1; i < len(trunk); i++ {
		b.Limb(trunk[i-1], trunk[i], 0.19, 0.16+float32(0.05*float32(i%2)), 5, rgb([2]uint32{0xa37c50, 0x8f6a44}[i%2]))
	}
	for i := range fronds {
		out, up := lowpoly.Around(i, fronds), lowpoly.Between(0.1, 0.8, 1, i, 0)
		side := v3(out.Z, -0.45, -out.X).Scale(0.46)
		other := v3(-side.X, side.Y, -side.Z)
		spine := func(along, rise float32) raster.Vec3 { return top.Add(out.Scale(along)).Add(v3(0, rise, 0)) }
		mid, late, tip := spine(1, up+0.1), spine(2, up-0.15), spine(2.8, up-1.2)
		light, dark := rgb([2]uint32{0x5cb843, 0x48a63e}[i%2]), rgb(0x37903c)
		if !fine {
			b.Sheet(light, top, late.Add(other), tip, late.Add(side))
			continue
		}
		b.Sheet(light, mid, top, mid.Add(other), late.Add(other), tip, late)
		b.Sheet(dark, mid, late, tip, late.Add(side), mid.Add(side), top)
	}
	if fine {
		b.Lump(lowpoly.Sized(raster.At(top.Add(v3(0, -0.2, 0))), 0.34), 3, 1, rgb(0x6b4a2a))
	}
}

func pineModel(b *lowpoly.Builder, fine bool) {
	if !fine {
		b.Lathe(raster.Identity(), 5, rgb(0x2b7a4e), ring(0.5, 1.7), ring(4, 0.45))
		b.Lathe(raster.Identity(), 5, rgb(0x3a9158), ring(3, 1.15), ring(6.2, 0))
		return
	}
	b.Limb(v3(0, -0.4, 0), v3(0, 1.6, 0), 0.26, 0.2, 5, rgb(0x6e4a32))
	for i, tier := range [][3]float32{{1.3, 1.75, 3.8}, {2.7, 1.35, 5}, {4.1, 0.92, 6.3}} {
		b.Lathe(raster.Identity().RotateY(float32(i)), 7, rgb([3]uint32{0x28744c, 0x308452, 0x3e975a}[i]),
			ring(tier[0]+0.3, 0), ring(tier[0], tier[1]), ring(tier[2], 0))
	}
}

func oakModel(b *lowpoly.Builder, fine bool) {
	bark := rgb(0x7a5538)
	if !fine {
		b.Limb(v3(0, -0.4, 0), v3(0, 2.4, 0), 0.3, 0.2, 3, bark)
		b.Lump(at(0, 3.4, 0).Scale(v3(2.1, 1.7, 2.1)), 5, 1, rgb(0x6fb545))
		return
	}
	b.Limb(v3(0, -0.4, 0), v3(0.1, 2.8, 0), 0.32, 0.18, 5, bark)
	b.Limb(v3(0, 1.3, 0), v3(-1.1, 2.7, 0.3), 0.14, 0.09, 4, bark)
	b.Lump(at(0.1, 3.8, 0).Scale(v3(1.75, 1.5, 1.75)), 7, 1, rgb(0x78bd48))
	b.Lump(lowpoly.Sized(at(-1.3, 2.95, 0.4), 1.1), 5, 2, rgb(0x62aa42))
	b.Lump(lowpoly.Sized(at(1.2, 2.9, -0.5), 1.15), 5, 3, rgb(0x69b044))
}

func boulderModel(b *lowpoly.Builder, fine bool) {
	b.Lump(at(0, 0.25, 0).Scale(v3(0.8, 0.7, 0.66)), 5, 4, rgb(0x9a9a9e))
	if fine {
		b.Lump(lowpoly.Sized(at(0.7, 0.05, 0.35), 0.33), 4, 5, rgb(0x87898f))
	}
}

func driftwoodModel(b *lowpoly.Builder) {
	b.Log(v3(-0.7, 0.1, 0), v3(0.7, 0.14, 0.05), 0.12, rgb(0x9b7550), rgb(0xe5cc9f))
	b.Limb(v3(0.05, 0.12, 0), v3(0.5, 0.36, 0.4), 0.07, 0.03, 4, rgb(0x8a6746))
}

func flintModel(b *lowpoly.Builder) {
	b.Lump(at(0, 0.1, 0).Scale(v3(0.27, 0.24, 0.2)), 3, 6, rgb(0x4a5160))
	b.Lump(lowpoly.Sized(at(0.3, 0.04, 0.14), 0.13), 3, 7, rgb(0x6a7282))
}

func berriesModel(b *lowpoly.Builder) {
	b.Lump(at(0, 0.4, 0).Scale(v3(0.68, 0.55, 0.68)), 6, 8, rgb(0x2f8645))
	for i := range 8 {
		berry := lowpoly.Around(i, 8).Scale([2]float32{0.64, 0.46}[i%2]).Add(v3(0, [2]float32{0.46, 0.76}[i%2], 0))
		b.Lathe(raster.At(berry), 4, rgb(0xf0385a), ring(-0.11, 0), ring(0, 0.11), ring(0.11, 0))
	}
}

func musselsModel(b *lowpoly.Builder) {
	for i := range 6 {
		shell := raster.At(lowpoly.Around(i, 6).Scale(lowpoly.Between(0.12, 0.45, 2, i, 0))).RotateY(float32(i)).Scale(v3(1, 1, 0.6))
		b.Lathe(shell, 4, rgb([2]uint32{0x2c3560, 0x4b5590}[i%2]), ring(-0.02, 0.2), ring(0.17, 0))
	}
}

func fernModel(b *lowpoly.Builder) {
	for i := range 6 {
		out := lowpoly.Around(i, 6)
		mid, side := out.Scale(0.45).Add(v3(0, 0.55, 0)), v3(out.Z, 0, -out.X).Scale(0.17)
		b.Sheet(rgb([2]uint32{0x3f9c4a, 0x56b050}[i%2]), mid.Sub(side), out.Add(v3(0, 0.42, 0)), mid.Add(side), v3(0, 0, 0))
	}
}

func grassModel(b *lowpoly.Builder) {
	for i := range 4 {
		out := lowpoly.Around(i, 4)
		tip := out.Scale(0.3).Add(v3(0, lowpoly.Between(0.4, 0.7, 3, i, 0), 0))
		b.Limb(out.Scale(0.08).Add(v3(0, -0.05, 0)), tip, 0.07, 0, 3, rgb([2]uint32{0x9fd05a, 0x7fbe4e}[i%2]))
	}
}

func flowersModel(b *lowpoly.Builder) {
	for i, petal := range []uint32{0xfff6e0, 0xffd84a, 0xff8fb0} {
		head := lowpoly.Around(i, 3).Scale(0.32).Add(v3(0, lowpoly.Between(0.3, 0.5, 4, i, 0), 0))
		b.Limb(v3(head.X*0.6, -0.05, head.Z*0.6), head, 0.04, 0, 3, rgb(0x5aa845))
		b.Lathe(raster.At(head), 5, rgb(petal), ring(-0.02, 0.12), ring(0.08, 0))
	}
}

func glowcapModel(b *lowpoly.Builder) {
	for _, m := range []raster.Matrix{at(0, 0, 0), lowpoly.Sized(at(0.3, 0, 0.15), 0.6)} {
		b.Lathe(m, 3, rgb(0xe6f0e0), ring(-0.05, 0.07), ring(0.3, 0.05))
		b.Lathe(m, 6, rgb(0x4fc9c0), ring(0.26, 0.25), ring(0.45, 0))
	}
}
