package nightcoast

import (
	"math"
	"sync"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/gallery/internal/kit/lowpoly"
	"github.com/tickshot/tickshot/raster"
)

var (
	rgb  = raster.RGB
	v3   = raster.V3
	at   = lowpoly.At
	ring = lowpoly.R

	snow   = rgb(0xeef4ff)
	timber = rgb(0x5a4034)
	iron   = rgb(0x30323e)
	basalt = rgb(0x4a5068)
)

// models never change, and are shared by every run.
type models struct {
	warden                              *actors.Figure
	skis, lantern, flame, halo, hoop    *raster.Mesh
	roof, windows, store, brazier, post *raster.Mesh
	wraith, eyes, sea, peaks            *raster.Mesh
	walls, puff                         *raster.Mesh
}

var theModels = sync.OnceValue(func() *models {
	white := rgb(0xffffff)
	return &models{
		warden: actors.NewFigure(actors.Outfit{Skin: 0xf2c6a4, Hair: 0xf4efe4, Shirt: 0xf2b01e, Trousers: 0x28406e, Pack: 0xb83a30}),
		skis: lowpoly.Model(func(b *lowpoly.Builder) {
			for _, x := range [2]float32{-0.17, 0.17} {
				b.Box(at(x, 0.03, 0.1), 0.14, 0.05, 2, rgb(0xc8402e))
				b.Box(at(x, 0.05, 1.08).RotateX(0.8), 0.14, 0.3, 0.05, rgb(0xc8402e))
			}
		}),
		lantern: lowpoly.Model(func(b *lowpoly.Builder) {
			b.Lathe(at(0, -0.42, 0), 6, rgb(0xffe9a0), ring(0, 0), ring(0, 0.13), ring(0.3, 0.18))
			b.Lathe(at(0, -0.12, 0), 6, rgb(0x6a3c20), ring(0, 0.23), ring(0.16, 0))
		}),
		flame: lowpoly.Model(func(b *lowpoly.Builder) {
			b.Lathe(at(0, 0, 0), 5, rgb(0xffe27a), ring(0, 0.3), ring(0.4, 0.42))
			b.Lathe(at(0, 0, 0), 5, rgb(0xffb03a), ring(0.4, 0.42), ring(1.5, 0))
			for i := range 4 {
				foot := lowpoly.Around(i, 4).Scale(0.33)
				b.Limb(foot, foot.Scale(1.4).Add(v3(0, lowpoly.Between(0.6, 1.1, 3, i, 0), 0)), 0.2, 0, 4, rgb(0xff7426))
			}
		}),
		halo: lowpoly.Model(func(b *lowpoly.Builder) {
			b.Lathe(at(0, 0, 0).RotateX(math.Pi/2), 20, white, ring(0, 1), ring(0, 0))
		}),
		hoop: lowpoly.Model(func(b *lowpoly.Builder) {
			b.Lathe(at(0, 0, 0), 32, white, ring(0, 1), ring(0.03, 0.93))
			for i := range 16 {
				ray := lowpoly.Around(i, 16)
				b.Limb(ray.Scale(0.96), ray.Scale(1.04).Add(v3(0, 0.26, 0)), 0.03, 0, 3, white)
			}
		}),
		puff:    lowpoly.Model(func(b *lowpoly.Builder) { b.Lump(at(0, 0, 0), 5, 1, white) }),
		walls:   lowpoly.Model(buildWalls),
		roof:    lowpoly.Model(buildRoof),
		windows: lowpoly.Model(buildWindows),
		store:   lowpoly.Model(buildStore),
		brazier: lowpoly.Model(func(b *lowpoly.Builder) {
			for i := range 3 {
				b.Limb(lowpoly.Around(i, 3).Scale(0.6), v3(0, 1.1, 0), 0.08, 0.07, 4, iron)
			}
			b.Lathe(at(0, 0.9, 0), 7, rgb(0x5a4a4a), ring(0, 0), ring(0.15, 0.45), ring(0.5, 0.66), ring(0.4, 0))
		}),
		post: lowpoly.Model(func(b *lowpoly.Builder) {
			b.Lump(at(0, 0.1, 0).Scale(v3(0.6, 0.5, 0.6)), 5, 2, basalt)
			b.Box(at(0, 0, 0), 0.18, 3.6, 0.18, timber)
			b.Box(at(0.3, 3.3, 0), 1.2, 0.14, 0.14, timber)
			b.Box(at(0.3, 3.44, 0), 1.2, 0.08, 0.2, snow)
		}),
		wraith: lowpoly.Model(buildWraith),
		eyes: lowpoly.Model(func(b *lowpoly.Builder) {
			b.Lathe(at(0, 1.72, 0), 6, rgb(0x101838), ring(0, 0.27), ring(0.3, 0.33))
			for i := range 6 { // a wraith looks every way at once
				b.Box(at(0, 1.82, 0).RotateY(float32(2*i+1)*(math.Pi/6)).Translate(v3(0, 0, 0.27)), 0.13, 0.11, 0.06, white)
			}
		}),
		sea: lowpoly.Model(func(b *lowpoly.Builder) {
			b.Polygon(rgb(0x1c4468), v3(-200, 0, 150), v3(-200, 0, 400), v3(1500, 0, 400), v3(1500, 0, 150))
		}),
		peaks: lowpoly.Model(buildPeaks),
	}
})

// buildWalls is pale, so that each house can be painted its own colour.
func buildWalls(b *lowpoly.Builder) {
	for i := range 8 {
		b.Box(at(0, mad(float32(i), 0.45, -0.8), 0), 4.4, 0.45, 5, lowpoly.Shade(rgb(0xffffff), 1-float32(i%2)/9))
	}
	b.Triangle(v3(-2.2, 2.8, 2.5), v3(2.2, 2.8, 2.5), v3(0, 5.2, 2.5), rgb(0xffffff))
}

func buildRoof(b *lowpoly.Builder) {
	for _, side := range [2]float32{-1, 1} {
		slope := at(side*1.3, 3.7, 0).RotateZ(-side * 0.83)
		b.Box(slope, 3.95, 0.16, 5.7, timber)
		b.Box(slope.Translate(v3(0, 0.16, 0)), 4.1, 0.26, 5.6, snow)
		b.Box(at(side*2.2, -0.5, 2.5), 0.22, 3.3, 0.22, snow)
		b.Limb(v3(0, 5.1, 2.9), v3(side*0.7, 6.1, 2.9), 0.11, 0.07, 4, timber)
	}
	b.Box(at(0.9, 4, -1), 0.7, 2, 0.7, basalt)
	b.Box(at(1, -0.3, 2.5), 1, 2.3, 0.14, timber)
	b.Box(at(-0.9, 0.85, 2.5), 1.45, 1.35, 0.1, snow)
}

func buildWindows(b *lowpoly.Builder) {
	white := rgb(0xffffff)
	for _, side := range [2]float32{-0.31, 0.31} {
		for _, y := range [2]float32{0.97, 1.56} {
			b.Box(at(side-0.9, y, 2.53), 0.54, 0.52, 0.1, white)
		}
		b.Box(at(-2.2, 1.1, side*4), 0.1, 1, 0.9, white)
	}
	b.Box(at(0, 3.2, 2.5), 0.6, 0.75, 0.1, white)
}

func buildStore(b *lowpoly.Builder) {
	for _, p := range []raster.Vec3{{X: -0.55}, {X: 0.55}, {Y: 1.1}, {X: 1.5, Z: -0.5}} {
		b.Lathe(raster.At(p), 8, rgb(0xb07a3e), ring(-0.2, 0.4), ring(0.55, 0.54), ring(1.1, 0.43))
		b.Lathe(raster.At(p), 8, iron, ring(0.48, 0.55), ring(0.62, 0.55))
		b.Lathe(raster.At(p), 8, snow, ring(1.1, 0.45), ring(1.22, 0))
	}
}

func buildWraith(b *lowpoly.Builder) {
	ice := rgb(0xa8e8ff)
	b.Lathe(at(0, 0, 0), 6, rgb(0x6cb8f0), ring(0, 0), ring(0.7, 0.26), ring(1.5, 0.52), ring(1.75, 0.2))
	b.Lathe(at(0, 2.02, 0), 6, ice, ring(0, 0.38), ring(0.3, 0))
	for i := range 5 {
		p := lowpoly.Around(i, 5)
		b.Limb(p.Scale(0.24).Add(v3(0, 2.05, 0)), p.Scale(0.45).Add(v3(0, 2.75, 0)), 0.1, 0, 3, ice)
		b.Limb(p.Scale(0.26).Add(v3(0, 1.3, 0)), p.Scale(0.6).Add(v3(0, 0.25, -0.3)), 0.2, 0, 3, ice)
	}
	for _, side := range [2]float32{-1, 1} {
		elbow := v3(side*0.95, 1.25, 0.2)
		b.Limb(v3(side*0.4, 1.55, 0), elbow, 0.16, 0.11, 4, ice)
		b.Limb(elbow, v3(side*1.05, 1.9, 0.9), 0.12, 0, 4, ice)
	}
}

// buildPeaks raises the range behind the fells, which is never streamed.
func buildPeaks(b *lowpoly.Builder) {
	for i := range 36 {
		height := lowpoly.Between(26, 54, 5, i, 0)
		top := v3(float32(i*42-150), height, lowpoly.Between(-90, -20, 5, i, 1))
		point := func(side int, down float32) raster.Vec3 {
			down = float32(down * lowpoly.Between(0.75, 1.25, 6, i, side%9))
			return top.Add(lowpoly.Around(side, 9).Scale(height * 1.35).Add(v3(0, -height, 0)).Scale(down))
		}
		for s := range 9 {
			cut, next := lowpoly.Between(0.3, 0.6, 7, i, s), lowpoly.Between(0.3, 0.6, 7, i, (s+1)%9)
			b.Triangle(top, point(s, cut), point(s+1, next), snow)
			b.Polygon(rgb(0x6a7aa4), point(s, cut), point(s, 1.3), point(s+1, 1.3), point(s+1, next))
		}
	}
}
