package actors

import (
	"math"

	"github.com/tickshot/tickshot/gallery/internal/kit/lowpoly"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// An Outfit is a figure's colours, each written as 0xRRGGBB.
type Outfit struct {
	Skin, Hair, Shirt, Trousers uint32
	Hat, Pack                   uint32 // 0 is none
}

// A Figure is a jointed person, about two units tall. It never changes, so
// actors and runs may share one.
type Figure struct{ body, head, arm, leg *raster.Mesh }

const hipHeight = 0.74

// NewFigure builds a figure's meshes.
func NewFigure(o Outfit) *Figure {
	at, rgb, ring := lowpoly.At, raster.RGB, lowpoly.R
	skin, leather := rgb(o.Skin), rgb(0x4d3526)
	var b lowpoly.Builder
	var f Figure

	b.Lathe(at(0, 0, 0).Scale(raster.V3(1, 1, 0.72)), 8, rgb(o.Shirt), ring(0.06, 0.28), ring(0.52, 0.33), ring(0.66, 0.14))
	b.Lathe(at(0, 0, 0).Scale(raster.V3(1, 1, 0.72)), 8, leather, ring(-0.08, 0), ring(-0.04, 0.29), ring(0.08, 0.29))
	if o.Pack != 0 {
		b.Box(at(0, 0.14, -0.28), 0.38, 0.38, 0.18, rgb(o.Pack))
		b.Log(raster.V3(-0.26, 0.57, -0.29), raster.V3(0.26, 0.57, -0.29), 0.09, rgb(0xe9dfc6), rgb(0xb9a98a))
	}
	f.body = b.Mesh()

	b.Box(at(0, 0, 0.01), 0.4, 0.42, 0.38, skin)
	b.Box(at(0, 0.08, -0.1), 0.44, 0.38, 0.24, rgb(o.Hair))
	b.Box(at(0, 0.35, 0.01), 0.44, 0.12, 0.43, rgb(o.Hair))
	b.Box(at(0, 0.12, 0.21), 0.07, 0.09, 0.06, lowpoly.Shade(skin, 0.88))
	for _, x := range [2]float32{-0.1, 0.1} {
		b.Box(at(x, 0.2, 0.2), 0.055, 0.08, 0.02, rgb(0x2a2020))
	}
	if o.Hat != 0 {
		b.Lathe(at(0, 0.4, 0).RotateX(-0.15), 9, rgb(o.Hat), ring(0, 0), ring(-0.02, 0.47), ring(0.08, 0.26), ring(0.24, 0.2), ring(0.27, 0))
	}
	f.head = b.Mesh()

	b.Box(at(0, -0.26, 0), 0.18, 0.32, 0.2, rgb(o.Shirt))
	b.Box(at(0, -0.62, 0), 0.13, 0.37, 0.15, skin)
	f.arm = b.Mesh()

	b.Box(at(0, -0.46, 0), 0.22, 0.48, 0.25, rgb(o.Trousers))
	b.Box(at(0, -0.64, 0), 0.15, 0.18, 0.16, skin)
	b.Box(at(0, -hipHeight, 0.05), 0.19, 0.12, 0.31, leather)
	f.leg = b.Mesh()
	return &f
}

// joints are a pose as angles. A positive angle swings a limb forwards.
type joints struct {
	drop, tip, bend float32 // the hips sink, the whole figure tips back, the body leans forwards
	arms, legs      [2]float32
	spread          [2]float32 // the arms, outwards
}

func (p Pose) joints() joints {
	swing := float32(sim.Sin(p.Stride) * p.Gait * 0.75)
	j := joints{bend: float32(p.Gait * 0.12), arms: [2]float32{-swing, swing}, legs: [2]float32{swing, -swing}, spread: [2]float32{0.12, 0.12}}
	begun := sim.Smoothstep(float32(p.Age) / 14)
	andBack := sim.Sin(math.Pi * float32(p.Age) / float32(max(p.Length, 1)))
	switch p.Action {
	case Stoop:
		j.bend, j.drop, j.arms = andBack, 0.1*andBack, [2]float32{1.1 * andBack, 1.6 * andBack}
		j.legs = [2]float32{0.5 * andBack, -0.4 * andBack}
	case Sit:
		j.drop, j.legs, j.arms = 0.58*begun, [2]float32{1.5 * begun, 1.4 * begun}, [2]float32{begun, begun}
	case Wave:
		j.spread[1] = begun * (2.5 + float32(0.35*sim.Sin(float32(p.Age)/5)))
	case Strike:
		j.arms[1], j.bend = 2.2*andBack, 0.25*andBack
	case Fall:
		j = joints{tip: 1.5 * begun, spread: [2]float32{1.1 * begun, 0.7 * begun}, legs: [2]float32{0.2 * begun, 0}}
	}
	return j
}

// Draw draws the figure in a pose, within a scene. It returns the place of the
// right hand, for whatever that holds.
func (f *Figure) Draw(c *raster.Canvas, at raster.Matrix, pose Pose, material raster.Material) (hand raster.Vec3) {
	j := pose.joints()
	hips := at.Translate(raster.V3(0, j.tip*0.15, 0)).RotateX(-j.tip).Translate(raster.V3(0, hipHeight-j.drop, 0))
	body := hips.RotateX(j.bend)
	c.Mesh(f.body, body, material)
	c.Mesh(f.head, body.Translate(raster.V3(0, 0.64, 0)), material)
	for i, side := range [2]float32{1, -1} {
		arm := body.Translate(raster.V3(side*0.37, 0.52, 0)).RotateZ(side * j.spread[i]).RotateX(-j.arms[i])
		c.Mesh(f.arm, arm, material)
		c.Mesh(f.leg, hips.Translate(raster.V3(side*0.14, 0, 0)).RotateX(-j.legs[i]), material)
		hand = arm.Apply(raster.V3(0, -0.58, 0))
	}
	return hand
}
