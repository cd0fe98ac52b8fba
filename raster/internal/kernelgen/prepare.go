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
	r := newVector()
	build.VSHUFPS(operand.U8(order), b, a, r)
	return r
}

// transposed swaps rows and columns within each four lanes.
func transposed(v [4]vector) [4]vector {
	low, high := binary(build.VUNPCKLPS), binary(build.VUNPCKHPS)
	a, b, c, d := low(v[0], v[1]), low(v[2], v[3]), high(v[0], v[1]), high(v[2], v[3])
	return [4]vector{shuffle(a, b, 0x44), shuffle(a, b, 0xee), shuffle(c, d, 0x44), shuffle(c, d, 0xee)}
}

// needs are a kernel.Needs in a register.
type needs struct{ reg.GPVirtual }

func (n needs) has(need kernel.Needs) { build.TESTL(operand.U32(need), n.As32()) }

func (n needs) when(need kernel.Needs, body func()) {
	n.has(need)
	unless(build.JEQ, body)
}

// These are the places in Table.Rows of a surface's values, four to each.
const (
	weightsRow = 0 // and the next: Shares
	normalRow  = 2 // by axis, then vertex
	albedoRow  = 5 // by vertex, then channel
	uvRow      = 8 // the first vertex and the second; then the third
)

// faceOf returns a surface's draw, its face and that face's vertices.
func faceOf(surface record) (draw, face record, vertex [3]record) {
	draw = element[display.Draw](word("draws"), surface.field("Draw"))
	mesh := follow[display.Mesh](draw, "Mesh")
	face = element[display.Face](copyWord(mesh.field("Faces")), surface.field("Face"))
	vertices := copyWord(mesh.field("Vertices"))
	for v := range vertex {
		vertex[v] = element[display.Vertex](vertices, surface.field("Vertices", v))
	}
	return draw, face, vertex
}

// writeSurface is the twin of Table.set. It works on four lanes.
func writeSurface(surface record, need needs, row func(int) operand.Mem) {
	store128(row(weightsRow), load128(surface.field("Shares")))
	store128(row(weightsRow+1), load128(surface.field("Shares").Offset(16)))
	draw, face, vertex := faceOf(surface)
	need.when(kernel.NeedNormal, func() {
		n := three(func(int) vector { return newVector() }) // by axis, with a vertex in each lane
		need.has(kernel.VaryingNormal)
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
		need.when(kernel.Back, func() {
			for _, v := range n {
				store(v, xor(v, ints(1<<31)))
			}
		})
		for axis := range n {
			store128(row(normalRow+axis), dot(n, func(c int) operand.Op { return draw.all("Normals", axis, c) }))
		}
	})
	tint := load128(draw.field("Tint"))
	need.has(kernel.VaryingColor)
	either(build.JNE, func() {
		for v := range vertex {
			store128(row(albedoRow+v), mul(load128(vertex[v].field("Color")), tint))
		}
	}, func() {
		levels := newVector()
		build.VPMOVZXBD(face.field("Color"), levels.AsX())
		color := mul(toFloat(levels), tint)
		for v := range vertex {
			store128(row(albedoRow+v), color)
		}
	})
	need.when(kernel.NeedUV, func() {
		uv := three(func(v int) vector { return unary(build.VPBROADCASTQ)(vertex[v].field("UV")) })
		store128(row(uvRow), shuffle(uv[0], uv[1], 0x44))
		store128(row(uvRow+1), uv[2])
	})
}

// writeColumns transposes a vector's worth of surfaces from Rows into the table's columns.
func writeColumns(table record, i reg.GPVirtual) {
	to, need := table.from(i), needs{field32(param("needs"))}
	read := func(row int) [4]vector {
		var v [4]vector
		for j := range v {
			v[j] = load(table.field("Rows", row).Offset(4 * width * j))
		}
		return transposed(v)
	}
	attribute := func(name string, c int, v0, v1, v2 vector) {
		store(to.field(name, c, "First"), v0)
		store(to.field(name, c, "ToSecond"), sub(v1, v0))
		store(to.field(name, c, "ToThird"), sub(v2, v0))
	}
	t, a, b := recordParam[kernel.Tile]("t"), read(weightsRow), read(weightsRow+1)
	store(to.field("Offset", 0), add(a[0], toFloat(t.all("X"))))
	store(to.field("Offset", 1), add(a[1], toFloat(t.all("Y"))))
	for k, v := range []vector{a[2], a[3], b[0], b[1], b[2], b[3]} {
		store(to.field("Weights", k/3, []string{"At", "DX", "DY"}[k%3]), v)
	}
	need.when(kernel.NeedNormal, func() {
		for axis := range 3 {
			v := read(normalRow + axis)
			attribute("Normal", axis, v[0], v[1], v[2])
		}
	})
	first := read(albedoRow)
	albedo := func(name string, v [4]vector) {
		for c := range 3 {
			store(to.field("Albedo", c, name), v[c])
		}
		need.when(kernel.NeedAlpha, func() { store(to.field("Albedo", 3, name), v[3]) })
	}
	albedo("First", first)
	need.when(kernel.VaryingColor, func() {
		for k, name := range []string{"ToSecond", "ToThird"} {
			v := read(albedoRow + 1 + k)
			for c := range v {
				v[c] = sub(v[c], first[c])
			}
			albedo(name, v)
		}
	})
	need.when(kernel.NeedUV, func() {
		a, b := read(uvRow), read(uvRow+1)
		for c := range 2 {
			attribute("UV", c, a[c], a[2+c], b[c])
		}
	})
}

func prepare() {
	bothWidths("prepare", "(table *Table, t *Tile, surfaces **Surface, draws *display.Draw, needs Needs, n int)", func() {
		i := zeroWord()
		nextSurface := func(body func(surface record, need needs)) {
			surface := recordAt[kernel.Surface](copyWord(at(word("surfaces")).Idx(i, 8)))
			need := needs{field32(surface.field("Needs"))}
			need.when(kernel.NeedColor, func() { body(surface, need) })
			build.INCQ(i)
		}
		// Asking for every face's vertices at once overlaps their cache misses.
		repeat(build.JLT, func() {
			nextSurface(func(surface record, _ needs) {
				_, _, vertex := faceOf(surface)
				for _, v := range vertex {
					build.PREFETCHT0(v.field("Color"))
				}
			})
			build.CMPQ(i, param("n"))
		})

		table, group := recordParam[kernel.Table]("table"), width
		build.XORL(i.As32(), i.As32())
		repeat(build.JLT, func() {
			first, end, n := copyWord(i), build.GP64(), word("n")
			build.LEAQ(at(i).Offset(group), end)
			build.CMPQ(end, n)
			build.CMOVQGE(n, end)
			// A surface's four values go where transposing four vectors takes them to its lane.
			slot := zeroWord()
			repeat(build.JLT, func() {
				nextSurface(func(surface record, need needs) {
					inWidth(8, func() {
						writeSurface(surface, need, func(row int) operand.Mem { return table.field("Rows", row).Idx(slot, 1) })
					})
				})
				wrapped := build.GP64()
				build.ADDQ(operand.U8(4*group), slot)
				build.LEAQ(at(slot).Offset(16-16*group), wrapped)
				build.CMPQ(slot, operand.U32(16*group))
				build.CMOVQGE(wrapped, slot)
				build.CMPQ(i, end)
			})
			writeColumns(table, first)
			build.CMPQ(i, param("n"))
		})
		done()
	})
}
