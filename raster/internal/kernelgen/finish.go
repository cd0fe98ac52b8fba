package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// pack rounds red, green and blue into the low three bytes.
func pack(channel func(c int) vector) vector {
	packed := round(channel(0))
	packed = or(packed, shiftLeft(round(channel(1)), 8))
	return or(packed, shiftLeft(round(channel(2)), 16))
}

func finish() {
	function("finish", "(s *Streams, m *display.Material, n int)")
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
			unless(build.JNE, func() { build.VPOR(shiftLeft(round(mul(solid, opacity)), 24), packed, packed) })
			store(s.field("Color"), packed)
		})
	})
}

// offsetIn loads the offset in the tile of one of a vector's places.
func offsetIn(s record, lane int) reg.GPVirtual {
	r := build.GP64()
	build.MOVWLZX(s.field("Place", lane).Offset(2), r.As32())
	return r
}

func scatter() {
	function("scatter", "(t *Tile, s *Streams, n int)")
	t, s, n := recordParam[kernel.Tile]("t"), recordParam[kernel.Streams]("s"), word("n")
	move := func(count int) func() {
		return func() {
			for lane := range count {
				color := build.GP32()
				build.MOVL(s.field("Color", lane), color)
				build.MOVL(color, t.from(offsetIn(s, lane)).field("Color"))
			}
			build.ADDQ(operand.U8(4*count), s.mem.Base)
			build.SUBQ(operand.U8(count), n)
			build.CMPQ(n, operand.U8(count))
		}
	}
	for _, count := range []int{8, 1} {
		build.CMPQ(n, operand.U8(count))
		unless(build.JLT, func() { repeat(build.JGE, move(count)) })
	}
	build.RET()
}

func blend() {
	function("blend", "(t *Tile, s *Streams, n int)")
	t := recordParam[kernel.Tile]("t")
	eachOfStreams(func(s record) {
		offset := offsetIn(s, 0)
		build.ANDL(operand.U32(kernel.Dead>>16-1), offset.As32())
		dead := binary(build.VPSRAD)(load(s.field("Place")), operand.U8(31))
		over(t.from(offset).field("Color"), notAnd(dead, s.field("Color")))
	})
}

func haze() {
	function("haze", "(colors *uint32, z *float32, f *Fog, opaque bool, n int)")
	colors, zs, f := word("colors"), word("z"), recordParam[kernel.Fog]("f")
	fog, empty, clearAt := widen(f.all("Color")), f.all("Empty"), f.all("Clear")
	near, scale, most, step := f.all("Near"), f.all("Scale"), f.all("Steps"), f.all("Step")
	eachVector(func(i reg.GPVirtual) {
		z, at := load(at(zs).Idx(i, 4)), at(colors).Idx(i, 4)
		fogged := and(compare(z, greater, empty), compare(z, less, clearAt))
		ifAny(fogged, func() {
			depth := build.YMM()
			test(f.field("Orthographic"))
			either(build.JNE, func() { build.VSUBPS(z, f.all("Far"), depth) }, func() { build.VDIVPS(z, load(floats(1)), depth) })
			steps := atMost(atLeast(mul(sub(depth, near), scale), floats(0)), most)
			steps = sub(add(steps, floats(kernel.Rounder)), floats(kernel.Rounder))
			weight := and(round(mul(steps, step)), fogged)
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
}
