package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/raster/internal/kernel"
)

func interpolate() {
	function("interpolate", "(s *Streams, first, end int, t *Tile, tri *Triangle, surface *Surface, draw *display.Draw, face *display.Face, vertices *display.Vertex)")
	i, t, tri := word("first"), recordParam[kernel.Tile]("t"), recordParam[kernel.Triangle]("tri")
	s, surface := recordParam[kernel.Streams]("s").from(i), recordParam[kernel.Surface]("surface")
	draw, face := recordParam[display.Draw]("draw"), recordParam[display.Face]("face")
	needs := build.GP32()
	build.MOVL(surface.field("Needs"), needs)
	has := func(need kernel.Needs) { build.TESTL(operand.U32(need), needs) }
	when := func(need kernel.Needs, body func()) {
		has(need)
		unless(build.JEQ, body)
	}

	// The first vertex, and the others less the first, go on the stack.
	var vertex [3]record
	for v := range vertex {
		vertex[v] = recordAt[display.Vertex](nil)
		vertex[v].mem = build.AllocLocal(int(vertex[v].of.Size()) + 4)
	}
	when(kernel.Varying, func() {
		vertices, last := word("vertices"), int(vertex[0].of.Size())-4
		var head, tail vector
		for v := range vertex {
			from := element[display.Vertex](vertices, face.field("Vertices", v)).mem
			a, b := load(from), splat(from.Offset(last))
			if v == 0 {
				head, tail = a, b
			} else {
				a, b = sub(a, head), sub(b, tail)
			}
			store(vertex[v].mem, a)
			build.VMOVSS(b.AsX(), vertex[v].mem.Offset(last))
		}
	})
	offsetX := offsetOf(subInt(centre(t.field("X"), nil), tri.all("X", 0)))
	offsetY := offsetOf(subInt(centre(t.field("Y"), nil), tri.all("Y", 0)))
	turn := shiftLeft(equalInt(and(surface.all("Needs"), ints(uint32(kernel.Back))), ints(uint32(kernel.Back))), 31)

	repeat(build.JLT, func() {
		place := load(s.field("Place"))
		dx, dy := add(toFloat(byteOf(place, 0)), offsetX), add(toFloat(byteOf(place, 1)), offsetY)
		plane := func(r record, path ...any) vector {
			part := func(name string) vector { return r.all(append(path, name)...) }
			return add(add(part("At"), mul(part("DY"), dy)), mul(part("DX"), dx))
		}
		z := plane(tri, "Z")
		store(s.field("Z"), z)
		when(kernel.NeedColor, func() {
			w := load(floats(1))
			has(kernel.Orthographic)
			unless(build.JNE, func() { build.VDIVPS(z, w, w) })
			store(s.field("W"), w)
			when(kernel.Varying, func() {
				second, third := mul(plane(surface, "Weights", 0), w), mul(plane(surface, "Weights", 1), w)
				store(dx, second)
				store(dy, third)
			})
			// From here on, dx and dy hold the two shares.
			share := func(path ...any) vector {
				return add(add(vertex[0].all(path...), mul(vertex[1].all(path...), dx)), mul(vertex[2].all(path...), dy))
			}
			when(kernel.NeedNormal, func() {
				n := three(func(int) vector { return build.YMM() })
				normal := func(from func(c int) vector) func() {
					return func() {
						for c := range n {
							build.VPXOR(turn, from(c), n[c])
						}
					}
				}
				has(kernel.VaryingNormal)
				either(build.JNE,
					normal(func(c int) vector { return share("Normal", c) }),
					normal(func(c int) vector { return face.all("Normal", c) }))
				for row := range n {
					store(s.field("Normal", row), dot(n, func(c int) operand.Op { return draw.all("Normals", row, c) }))
				}
			})
			albedo := func(from func(c int) vector) {
				put := func(c int) { store(s.field("Albedo", c), mul(from(c), draw.all("Tint", c))) }
				for c := range 3 {
					put(c)
				}
				when(kernel.NeedAlpha, func() { put(3) })
			}
			has(kernel.VaryingColor)
			either(build.JNE, func() { albedo(func(c int) vector { return share("Color", c) }) }, func() {
				packed := face.all("Color")
				albedo(func(c int) vector { return toFloat(byteOf(packed, c)) })
			})
			when(kernel.NeedUV, func() {
				store(s.field("UV", 0), share("UV", 0))
				store(s.field("UV", 1), share("UV", 1))
			})
		})
		build.ADDQ(operand.U8(8), i)
		build.CMPQ(i, param("end"))
	})
	done()
}
