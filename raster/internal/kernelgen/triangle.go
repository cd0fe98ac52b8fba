package main

import (
	"reflect"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// A box is pixels of a tile.
type box struct{ left, top, right, bottom reg.GPVirtual }

func boxParam() box { return box{word("left"), word("top"), word("right"), word("bottom")} }

func (b box) rows() reg.GPVirtual {
	rows := copyWord(b.bottom)
	build.SUBQ(b.top, rows)
	return rows
}

// align moves the left side to a whole vector. Stores that straddle cache lines
// cost more than the extra pixels do, unless the box is one vector wide.
func (b box) align() {
	aligned, past := copyWord(b.left), build.GP64()
	build.ANDQ(operand.I8(-width), aligned)
	build.LEAQ(at(b.left).Offset(width), past)
	build.CMPQ(past, b.right)
	build.CMOVQLT(aligned, b.left)
}

// centre returns the centre of a tile's pixel, in 1/256 pixels, in every lane.
func centre(origin operand.Mem, pixel reg.GPVirtual) vector {
	r := build.GP64()
	build.MOVL(origin, r.As32())
	if pixel != nil {
		build.ADDL(pixel.As32(), r.As32())
	}
	build.SHLL(operand.U8(8), r.As32())
	build.ADDL(operand.U32(128), r.As32())
	return splatWord(r)
}

func pick(v vector, order int) vector {
	r := newVector()
	build.VPSHUFD(operand.U8(order), v, r)
	return r
}

func laneOf(v vector, lane int) vector { return pick(v, lane*0x55) }

// offsetOf is the twin of Triangle.offset, given centre minus corner.
func offsetOf(distance vector) vector { return mul(toFloat(distance), floats(1.0/256)) }

// within is the twin of Box.Within.
func within(t, tri record) box {
	side := func(name, origin string, limit int, clamp func(from, to operand.Op)) reg.GPVirtual {
		r, bound := build.GP64(), build.GP32()
		build.MOVWLSX(tri.field("Box", name), r.As32())
		build.SUBL(t.field(origin), r.As32())
		build.MOVL(operand.U32(limit), bound)
		build.CMPL(r.As32(), bound)
		clamp(bound, r.As32())
		return r
	}
	return box{
		side("Left", "X", 0, build.CMOVLLT), side("Top", "Y", 0, build.CMOVLLT),
		side("Right", "X", kernel.Width, build.CMOVLGT), side("Bottom", "Y", kernel.Height, build.CMOVLGT),
	}
}

func element[T any](base reg.Register, index operand.Mem) record {
	r := field32(index)
	build.IMUL3Q(operand.U32(reflect.TypeFor[T]().Size()), r, r)
	build.ADDQ(base, r)
	return recordAt[T](r)
}

func visibility() {
	bothWidths("visibility", "(t *Tile, triangles *Triangle, surfaces *Surface, listed *uint32, n int, shown *uint32, count int) (total int)", func() {
		t, listed, n, count := recordParam[kernel.Tile]("t"), word("listed"), word("n"), word("count")
		repeat(build.JNE, func() {
			triangles := word("triangles")
			tri := element[kernel.Triangle](triangles, at(listed))
			build.CMPQ(n, operand.U8(4))
			unless(build.JLE, func() {
				ahead := element[kernel.Triangle](triangles, at(listed).Offset(4*4))
				build.PREFETCHT0(ahead.field("X"))
				build.PREFETCHT0(ahead.field("Value"))
			})
			draw := func(value vector, note func(wins mask)) {
				walker{t: t, tri: tri, box: within(t, tri), visit: func(offset reg.GPVirtual, z, depth vector, wins mask) {
					if avx512() {
						wins.store(t.from(offset).field("Depth"), z)
					} else {
						store(t.from(offset).field("Depth"), wins.choose(z, depth))
					}
					wins.store(t.from(offset).field("Color"), value)
					note(wins)
				}}.walk()
			}
			build.CMPB(tri.field("Value").Offset(3), operand.U8(kernel.Shaded>>24))
			either(build.JEQ, func() { draw(tri.all("Value"), func(mask) {}) }, func() {
				surface := field32(tri.field("Value"))
				build.ANDL(operand.U32(kernel.SurfaceMask), surface.As32())
				build.IMUL3Q(operand.U32(reflect.TypeFor[kernel.Surface]().Size()), surface, surface)
				build.PREFETCHT0(at(word("surfaces")).Idx(surface, 1))
				shows, more := noLanes(), build.GP64()
				draw(splatWord(count), shows.include)
				build.MOVL(field32(at(listed)).As32(), at(word("shown")).Idx(count, 4))
				build.LEAQ(at(count).Offset(1), more)
				shows.test()
				build.CMOVQNE(more, count)
			})
			build.ADDQ(operand.U8(4), listed)
			build.DECQ(n)
		})
		build.Store(count, build.Return("total"))
		done()
	})
}
