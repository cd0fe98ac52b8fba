package main

import (
	"math"
	"math/bits"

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

func cover() {
	function("cover", "(places *uint32, t *Tile, tri *Triangle, left, top, right, bottom int) (n int)")
	places, b, n, place := word("places"), boxParam(), zeroWord(), build.YMM()
	column := func() {
		build.VPADDD(lanes(func(i int) uint32 { return kernel.PlaceOf(i, 0) }), placeOf(b.left, b.top), place)
	}
	walk(recordParam[kernel.Tile]("t"), recordParam[kernel.Triangle]("tri"), b, column, func(_ reg.GPVirtual, _, _, wins vector) {
		store(at(places).Idx(n, 4), or(notAnd(wins, ints(kernel.Dead)), place))
		more := build.GP64()
		build.LEAQ(at(n).Offset(8), more)
		build.VTESTPS(wins, wins)
		build.CMOVQNE(more, n)
		build.VPADDD(ints(kernel.PlaceOf(0, 1)), place, place)
	})
	build.Store(n, build.Return("n"))
	done()
}

func collect() {
	// For each mask of lanes, the places of its lanes, packed to the left.
	packed := make([]uint32, 256*8)
	for mask := range 256 {
		for i, rest := 0, uint(mask); rest != 0; i, rest = i+1, rest&(rest-1) {
			packed[mask*8+i] = kernel.PlaceOf(bits.TrailingZeros(rest), 0)
		}
	}
	packedTable := table("packedPlaces", packed)

	function("collect", "(places *uint32, t *Tile, value uint32, left, top, right, bottom int) (n int)")
	places, t, b, n := word("places"), recordParam[kernel.Tile]("t"), boxParam(), zeroWord()
	value, lookup := unary(build.VBROADCASTSS)(param("value")), build.GP64()
	columnPlace, down := placeOf(b.left, b.top), load(ints(kernel.PlaceOf(0, 1)))
	build.LEAQ(packedTable, lookup)
	build.IMUL3Q(operand.U32(kernel.Stride), b.top, b.top)
	build.IMUL3Q(operand.U32(kernel.Stride), b.bottom, b.bottom)
	repeat(build.JLT, func() {
		offset, place := build.GP64(), load(columnPlace)
		build.LEAQ(at(b.top).Idx(b.left, 1), offset)
		repeat(build.JLT, func() {
			mask := build.GP64()
			build.VMOVMSKPS(equalInt(value, t.from(offset).field("Color")), mask.As32())
			build.SHLL(operand.U8(2), mask.As32())
			store(at(places).Idx(n, 4), addInt(place, at(lookup).Idx(mask, 8)))
			build.POPCNTL(mask.As32(), mask.As32())
			build.ADDQ(mask, n)
			build.VPADDD(down, place, place)
			build.ADDQ(operand.U32(kernel.Stride), offset)
			build.CMPQ(offset, b.bottom)
		})
		build.VPADDD(ints(kernel.PlaceOf(8, 0)), columnPlace, columnPlace)
		build.ADDQ(operand.U8(8), b.left)
		build.CMPQ(b.left, b.right)
	})
	build.Store(n, build.Return("n"))
	done()
}

func clearDepth() {
	function("clearRows", "(dst *float32, left, right int, depth float32, h int)")
	dst, h, depth := word("dst"), word("h"), unary(build.VBROADCASTSS)(param("depth"))
	left, right := splatWord(word("left")), splatWord(word("right"))
	x, column := load(intRamp()), zeroWord()
	repeat(build.JLT, func() {
		v := choose(notAnd(greaterInt(left, x), greaterInt(right, x)), depth, load(floats(float32(math.Inf(1)))))
		row, rows := copyWord(dst), copyWord(h)
		repeat(build.JNE, func() {
			store(at(row).Idx(column, 4), v)
			build.ADDQ(operand.U32(rowBytes), row)
			build.DECQ(rows)
		})
		build.VPADDD(ints(8), x, x)
		build.ADDQ(operand.U8(8), column)
		build.CMPQ(column, operand.U32(kernel.Stride))
	})
	done()
}

func replace() {
	function("replace", "(dst *uint32, value, color uint32, n, h int)")
	dst, h := word("dst"), word("h")
	value, color := unary(build.VBROADCASTSS)(param("value")), unary(build.VBROADCASTSS)(param("color"))
	repeat(build.JNE, func() {
		eachVector(func(i reg.GPVirtual) {
			held := load(at(dst).Idx(i, 4))
			store(at(dst).Idx(i, 4), choose(equalInt(held, value), color, held))
		})
		build.ADDQ(operand.U32(rowBytes), dst)
		build.DECQ(h)
	})
	done()
}
