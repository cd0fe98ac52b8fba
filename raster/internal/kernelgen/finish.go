package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// pack rounds red, green and blue into the low three bytes.
func pack(channel func(c int) vector) vector {
	return or3(round(channel(0)), shiftLeft(round(channel(1)), 8), shiftLeft(round(channel(2)), 16))
}

func finish() {
	bothWidths("finish", "(s *Streams, m *display.Material, n int)", func() {
		m := recordParam[display.Material]("m")
		emissive, zero, perLevel := three(func(c int) vector { return m.all("Emissive", c) }), load(floats(0)), load(floats(kernel.PerLevel))
		eachOfStreams(func(s record) {
			rgb, solid := three(func(c int) vector { return load(s.field("Albedo", c)) }), load(floats(255))
			test(m.field("Unlit"))
			unless(build.JNE, func() {
				for c, v := range rgb {
					build.VMULPS(s.field("Light", c), v, v)
				}
			})
			build.CMPQ(m.field("Texture"), operand.U8(0))
			unless(build.JEQ, func() {
				texel := load(s.field("Texel"))
				for c, v := range rgb {
					build.VMULPS(mul(toFloat(byteOf(texel, c)), perLevel), v, v)
				}
				build.VCVTDQ2PS(byteOf(texel, 3), solid)
			})
			build.CMPB(m.field("Layer"), operand.U8(display.Opaque))
			either(build.JEQ, func() {
				packed := pack(func(c int) vector { return atMost(atLeast(add(rgb[c], emissive[c]), zero), floats(255)) })
				store(s.field("Color"), or(packed, ints(kernel.Shaded)))
			}, func() {
				glow, opacity := mul(solid, perLevel), atMost(atLeast(mul(perLevel, s.field("Albedo", 3)), zero), floats(1))
				packed := pack(func(c int) vector {
					return mul(atMost(atLeast(add(rgb[c], mul(emissive[c], glow)), zero), solid), opacity)
				})
				test(m.field("Additive"))
				unless(build.JNE, func() { store(packed, or(packed, shiftLeft(round(mul(solid, opacity)), 24))) })
				store(s.field("Color"), packed)
			})
		})
	})
}

// placesOf returns where a vector of the streams lies in the tile, and its lanes that are not Dead.
func placesOf(t, s record) (operand.Mem, mask) {
	offset := build.GP64()
	build.MOVWLZX(s.field("Place").Offset(2), offset.As32())
	build.ANDL(operand.U32(kernel.Dead>>16-1), offset.As32())
	return t.from(offset).field("Color"), whereGreater(load(s.field("Place")), ints(math.MaxUint32))
}

func scatter() {
	bothWidths("scatter", "(t *Tile, s *Streams, n int)", func() {
		t := recordParam[kernel.Tile]("t")
		eachOfStreams(func(s record) {
			to, live := placesOf(t, s)
			live.store(to, load(s.field("Color")))
		})
	})
}

func blend() {
	bothWidths("blend", "(t *Tile, s *Streams, n int)", func() {
		t := recordParam[kernel.Tile]("t")
		eachOfStreams(func(s record) {
			to, live := placesOf(t, s)
			over(to, live.keep(load(s.field("Color"))))
		})
	})
}

func haze() {
	bothWidths("haze", "(colors *uint32, z *float32, f *Fog, opaque bool, n int)", func() {
		colors, zs, f := word("colors"), word("z"), recordParam[kernel.Fog]("f")
		fog, empty, clearAt := widen(f.all("Color")), f.all("Empty"), f.all("Clear")
		near, scale, most, step := f.all("Near"), f.all("Scale"), f.all("Steps"), f.all("Step")
		eachVector(func(i reg.GPVirtual) {
			z, at := load(at(zs).Idx(i, 4)), at(colors).Idx(i, 4)
			fogged := where(z, greater, empty).andWhere(z, less, clearAt)
			fogged.ifAny(func() {
				depth := newVector()
				test(f.field("Orthographic"))
				either(build.JNE, func() { build.VSUBPS(z, f.all("Far"), depth) }, func() { build.VDIVPS(z, load(floats(1)), depth) })
				steps := atMost(atLeast(mul(sub(depth, near), scale), floats(0)), most)
				steps = sub(add(steps, floats(kernel.Rounder)), floats(kernel.Rounder))
				weight := fogged.keep(round(mul(steps, step)))
				weight = mixWeight(or(weight, shiftLeft(weight, 16)))
				color := load(at)
				test(param("opaque"))
				either(build.JNE, func() { store(at, mixed(widen(color), fog, weight).narrow()) }, func() {
					towards := scaled(fog, both(twice(color, 3)))
					store(at, mixed(widen(color), towards, weight).narrow())
				})
			})
		})
		done()
	})
}
