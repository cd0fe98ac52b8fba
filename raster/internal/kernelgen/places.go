package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// placeOf is the twin of kernel.PlaceOf, in every lane.
func placeOf(x, y reg.GPVirtual) vector {
	across, down := build.GP64(), build.GP64()
	build.IMUL3Q(operand.U32(kernel.PlaceOf(1, 0)), x, across)
	build.IMUL3Q(operand.U32(kernel.PlaceOf(0, 1)), y, down)
	build.ADDQ(across, down)
	return splatWord(down)
}

func placeRamp() operand.Op { return lanes(func(i int) uint32 { return kernel.PlaceOf(i, 0) }) }

// A lister adds to the streams the vectors of a box that have a lane to shade.
type lister struct {
	s     record
	n     reg.GPVirtual
	box   box
	place vector
}

func newLister() lister {
	return lister{recordParam[kernel.Streams]("s"), word("n"), boxParam(), newVector()}
}

func (l lister) startColumn(top reg.GPVirtual) {
	build.VPADDD(placeRamp(), placeOf(l.box.left, top), l.place)
}

// add writes every vector and keeps some, since which those are is hard to predict.
func (l lister) add(live mask, z, value vector) {
	s, more := l.s.from(l.n), build.GP64()
	store(s.field("Place"), live.choose(l.place, or(l.place, ints(kernel.Dead))))
	store(s.field("Z"), z)
	store(s.field("Color"), value)
	build.LEAQ(at(l.n).Offset(width), more)
	live.test()
	build.CMOVQNE(more, l.n)
	build.VPADDD(ints(kernel.PlaceOf(0, 1)), l.place, l.place)
}

// endColumn makes the column the last if the streams are full.
func (l lister) endColumn() {
	build.CMPQ(l.n, operand.U32(kernel.Full))
	build.CMOVQGE(l.box.left, l.box.right)
}

func (l lister) done() {
	build.Store(l.n, build.Return("total"))
	build.Store(l.box.left, build.Return("next"))
	done()
}

func cover() {
	bothWidths("cover", "(s *Streams, n int, t *Tile, tri *Triangle, value uint32, left, top, right, bottom int) (total, next int)", func() {
		l, value := newLister(), unary(build.VBROADCASTSS)(param("value"))
		walker{
			t: recordParam[kernel.Tile]("t"), tri: recordParam[kernel.Triangle]("tri"), box: l.box, startColumn: l.startColumn, endColumn: l.endColumn,
			visit: func(_ reg.GPVirtual, z, _ vector, wins mask) { l.add(wins, z, value) },
		}.walk()
		l.done()
	})
}

func collect() {
	bothWidths("collect", "(s *Streams, n int, t *Tile, first, count uint32, left, top, right, bottom int) (total, next int)", func() {
		l, t := newLister(), recordParam[kernel.Tile]("t")
		b, first, last := l.box, unary(build.VBROADCASTSS)(param("first")), subInt(unary(build.VBROADCASTSS)(param("count")), ints(1))
		b.align()
		build.IMUL3Q(operand.U32(kernel.Stride), b.bottom, b.bottom)
		repeat(build.JLT, func() {
			l.startColumn(b.top)
			offset := build.GP64()
			build.IMUL3Q(operand.U32(kernel.Stride), b.top, offset)
			build.ADDQ(b.left, offset)
			repeat(build.JLT, func() {
				value := subInt(load(t.from(offset).field("Color")), first)
				l.add(whereAtMost(value, last), load(t.from(offset).field("Depth")), value)
				build.ADDQ(operand.U32(kernel.Stride), offset)
				build.CMPQ(offset, b.bottom)
			})
			l.endColumn()
			build.ADDQ(operand.U8(width), b.left)
			build.CMPQ(b.left, b.right)
		})
		l.done()
	})
}

func clearDepth() {
	bothWidths("clearRows", "(dst *float32, left, right int, depth float32, h int)", func() {
		dst, h, depth := word("dst"), word("h"), unary(build.VBROADCASTSS)(param("depth"))
		left, right := splatWord(word("left")), splatWord(word("right"))
		// A tile's row is a multiple of three vectors, at either width.
		x, columns := load(intRamp()), copyWord(operand.U32(kernel.Stride/width/3))
		repeat(build.JNE, func() {
			depths := three(func(int) vector {
				defer build.VPADDD(ints(uint32(width)), x, x)
				return lanesBetween(x, left, right).choose(depth, load(floats(float32(math.Inf(1)))))
			})
			row, rows := copyWord(dst), copyWord(h)
			repeat(build.JNE, func() {
				for k, v := range depths {
					store(at(row).Offset(4*width*k), v)
				}
				build.ADDQ(operand.U32(rowBytes), row)
				build.DECQ(rows)
			})
			build.ADDQ(operand.U32(3*4*width), dst)
			build.DECQ(columns)
		})
		done()
	})
}

func replace() {
	bothWidths("replace", "(dst *uint32, value, color uint32, n, h int)", func() {
		dst, h := word("dst"), word("h")
		value, color := unary(build.VBROADCASTSS)(param("value")), unary(build.VBROADCASTSS)(param("color"))
		repeat(build.JNE, func() {
			eachVector(func(i reg.GPVirtual) {
				whereEqual(value, at(dst).Idx(i, 4)).store(at(dst).Idx(i, 4), color)
			})
			build.ADDQ(operand.U32(rowBytes), dst)
			build.DECQ(h)
		})
		done()
	})
}
