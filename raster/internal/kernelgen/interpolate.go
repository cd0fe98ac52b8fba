package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// follow loads a pointer field.
func follow[T any](from record, name string) record { return recordAt[T](copyWord(from.field(name))) }

func load128(from operand.Mem) vector {
	r := build.YMM()
	build.VMOVUPS(from, r.AsX())
	return r
}

func store128(to operand.Mem, v vector) { build.VMOVUPS(v.AsX(), to) }

func shuffle(a, b vector, order int) vector {
	r := build.YMM()
	build.VSHUFPS(operand.U8(order), b, a, r)
	return r
}

// An interpolator holds one part's values on the stack: those at its first
// vertex, and how the second and third differ.
type interpolator struct {
	needs      reg.GPVirtual
	normal     [3]operand.Mem // by axis, then vertex
	color, uvs [3]operand.Mem // by vertex, then channel
}

func (p *interpolator) has(need kernel.Needs) { build.TESTL(operand.U32(need), p.needs) }

func (p *interpolator) when(need kernel.Needs, body func()) {
	p.has(need)
	unless(build.JEQ, body)
}

func (p *interpolator) prepare(part, surface record) {
	draw, face := follow[display.Draw](part, "Draw"), follow[display.Face](part, "Face")
	var vertex [3]record
	for v := range vertex {
		vertex[v] = element[display.Vertex](copyWord(part.field("Vertices")), face.field("Vertices", v))
	}
	differences := func(to [3]operand.Mem, value func(v int) vector) {
		first := value(0)
		store128(to[0], first)
		store128(to[1], sub(value(1), first))
		store128(to[2], sub(value(2), first))
	}
	p.when(kernel.NeedNormal, func() {
		n := three(func(int) vector { return build.YMM() }) // by axis, with a vertex in each lane
		p.has(kernel.VaryingNormal)
		either(build.JNE, func() {
			v := three(func(v int) vector { return load128(vertex[v].field("Normal")) })
			xy, zw := binary(build.VUNPCKLPS)(v[0], v[1]), binary(build.VUNPCKHPS)(v[0], v[1])
			store(n[0], shuffle(xy, v[2], 0x04))
			store(n[1], shuffle(xy, v[2], 0x5e))
			store(n[2], shuffle(zw, v[2], 0xa4))
		}, func() {
			for axis := range n {
				build.VBROADCASTSS(face.field("Normal", axis), n[axis])
			}
		})
		turn := shiftLeft(equalInt(and(surface.all("Needs"), ints(uint32(kernel.Back))), ints(uint32(kernel.Back))), 31)
		n = three(func(axis int) vector { return xor(n[axis], turn) })
		for axis := range n {
			turned := dot(n, func(c int) operand.Op { return draw.all("Normals", axis, c) })
			store128(p.normal[axis], merge(sub(turned, laneOf(turned, 0)), turned, 1))
		}
	})
	tint := load128(draw.field("Tint"))
	p.has(kernel.VaryingColor)
	either(build.JNE, func() {
		differences(p.color, func(v int) vector { return mul(load128(vertex[v].field("Color")), tint) })
	}, func() {
		levels := build.YMM()
		build.VPMOVZXBD(face.field("Color"), levels.AsX())
		store128(p.color[0], mul(toFloat(levels), tint))
	})
	p.when(kernel.NeedUV, func() {
		differences(p.uvs, func(v int) vector { return unary(build.VPBROADCASTQ)(vertex[v].field("UV")) })
	})
}

// spread writes one vector of everything but Z and W, given the two shares.
func (p *interpolator) spread(s record, second, third vector) {
	share := func(first, toSecond, toThird operand.Mem) vector {
		return add(add(splat(first), mul(splat(toSecond), second)), mul(splat(toThird), third))
	}
	channel := func(of [3]operand.Mem, c int) vector {
		return share(of[0].Offset(4*c), of[1].Offset(4*c), of[2].Offset(4*c))
	}
	p.when(kernel.NeedNormal, func() {
		normal := func(value func(n operand.Mem) vector) func() {
			return func() {
				for axis, n := range p.normal {
					store(s.field("Normal", axis), value(n))
				}
			}
		}
		p.has(kernel.VaryingNormal)
		either(build.JNE,
			normal(func(n operand.Mem) vector { return share(n, n.Offset(4), n.Offset(8)) }),
			normal(func(n operand.Mem) vector { return splat(n) }))
	})
	albedo := func(value func(c int) vector) func() {
		return func() {
			for c := range 3 {
				store(s.field("Albedo", c), value(c))
			}
			p.when(kernel.NeedAlpha, func() { store(s.field("Albedo", 3), value(3)) })
		}
	}
	p.has(kernel.VaryingColor)
	either(build.JNE,
		albedo(func(c int) vector { return channel(p.color, c) }),
		albedo(func(c int) vector { return splat(p.color[0].Offset(4 * c)) }))
	p.when(kernel.NeedUV, func() {
		store(s.field("UV", 0), channel(p.uvs, 0))
		store(s.field("UV", 1), channel(p.uvs, 1))
	})
}

func eachPart(body func(part record)) {
	part, n := recordParam[kernel.Part]("parts"), word("n")
	repeat(build.JNE, func() {
		body(part)
		build.ADDQ(operand.U8(part.of.Size()), part.mem.Base)
		build.DECQ(n)
	})
}

func interpolate() {
	function("interpolate", "(s *Streams, t *Tile, parts *Part, n int)")
	// Asking for every part's vertices at once overlaps their cache misses.
	eachPart(func(part record) {
		face, vertices := follow[display.Face](part, "Face"), copyWord(part.field("Vertices"))
		for v := range 3 {
			build.PREFETCHT0(element[display.Vertex](vertices, face.field("Vertices", v)).field("Color"))
		}
	})

	p := interpolator{needs: build.GP32()}
	for i := range 3 {
		p.normal[i], p.color[i], p.uvs[i] = build.AllocLocal(16), build.AllocLocal(16), build.AllocLocal(16)
	}
	t, streams := recordParam[kernel.Tile]("t"), recordParam[kernel.Streams]("s")
	cornerX, cornerY := centre(t.field("X"), nil), centre(t.field("Y"), nil)
	i := zeroWord()
	s := streams.from(i)
	eachPart(func(part record) {
		tri, surface := follow[kernel.Triangle](part, "Triangle"), follow[kernel.Surface](part, "Surface")
		build.MOVL(surface.field("Needs"), p.needs)
		p.when(kernel.NeedColor, func() { p.prepare(part, surface) })
		offsetX, offsetY := offsetOf(subInt(cornerX, tri.all("X", 0))), offsetOf(subInt(cornerY, tri.all("Y", 0)))
		zAt, zDX, zDY := tri.all("Z.At"), tri.all("Z.DX"), tri.all("Z.DY")
		end := copyWord(part.field("End"))
		repeat(build.JLT, func() {
			place := load(s.field("Place"))
			dx, dy := add(toFloat(byteOf(place, 0)), offsetX), add(toFloat(byteOf(place, 1)), offsetY)
			z := add(add(zAt, mul(zDY, dy)), mul(zDX, dx))
			store(s.field("Z"), z)
			p.when(kernel.NeedColor, func() {
				w := load(floats(1))
				p.has(kernel.Orthographic)
				unless(build.JNE, func() { build.VDIVPS(z, w, w) })
				store(s.field("W"), w)
				p.when(kernel.Varying, func() {
					weight := func(i int) vector {
						of := func(name string) vector { return surface.all("Weights", i, name) }
						return add(add(of("At"), mul(of("DY"), dy)), mul(of("DX"), dx))
					}
					second, third := weight(0), weight(1)
					// From here on, dx and dy hold the two shares.
					build.VMULPS(w, second, dx)
					build.VMULPS(w, third, dy)
				})
				p.spread(s, dx, dy)
			})
			build.ADDQ(operand.U8(8), i)
			build.CMPQ(i, end)
		})
		build.MOVQ(end, i)
	})
	done()
}
