package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// shareOfHeight is how much of a sliver's height lies over a part of its span. Every step is exact in float64.
func shareOfHeight(height, part, span vector) vector {
	four := func(of func(vector) vector) vector {
		rise := wholeDoubles(binary(build.VDIVPD)(mulDoubles(toDoubles(of(height)), doubles(1<<32)), toDoubles(of(span))))
		return doublesToInts(wholeDoubles(addDoubles(mulDoubles(mulDoubles(rise, toDoubles(of(part))), doubles(1.0/(1<<32))), doubles(0.5))))
	}
	r := newVector()
	build.VINSERTI128(operand.U8(1), four(swapHalves).AsX(), four(func(v vector) vector { return v }), r)
	return r
}

func deposit() {
	function("deposit", "(cells *int32, s *Slivers, n int)")
	slivers := recordParam[kernel.Slivers]("s")
	eachVector(func(i reg.GPVirtual) {
		s := slivers.from(i)
		x0, x1, height := load(s.field("X0")), load(s.field("X1")), load(s.field("Height"))
		start := and(x0, ints(^uint32(255)))
		border := leastInt(addInt(start, ints(256)), x1)
		// An upright sliver is given a span of 1, all of it in its first cell.
		span, rest := greatestInt(subInt(x1, x0), ints(1)), subInt(x1, border)
		first := shareOfHeight(height, subInt(span, rest), span)
		first, second := mulInt(first, s.field("Winding")), mulInt(subInt(height, first), s.field("Winding"))
		beyond, further := mulInt(first, subInt(addInt(x0, border), addInt(start, start))), mulInt(second, rest)
		for k, v := range []vector{subInt(shiftLeft(first, 9), beyond), subInt(addInt(beyond, shiftLeft(second, 9)), further), further} {
			store(s.field("Amounts", k), v)
		}
		store(s.field("Cell"), addInt(shiftRight(x0, 8), s.field("Row")))
	})
	cells, i := word("cells"), zeroWord()
	repeat(build.JLT, func() {
		cell := at(cells).Idx(field32(slivers.from(i).field("Cell")), 4)
		for k := range 3 {
			sum := field32(slivers.from(i).field("Amounts", k))
			build.ADDL(cell.Offset(4*k), sum.As32())
			build.MOVL(sum.As32(), cell.Offset(4*k))
		}
		build.INCQ(i)
		build.CMPQ(i, param("n"))
	})
	done()
}

func resolve() {
	function("resolve", "(mask *uint8, cells *int32, n, h int, evenOdd bool)")
	mask, cells, h := word("mask"), word("cells"), word("h")
	zero, lastLane := load(ints(0)), load(ints(7))
	repeat(build.JNE, func() {
		// Where the cells are empty, the last level carries on.
		carry, last := load(zero), load(zero)
		eachVector(func(i reg.GPVirtual) {
			changes := load(at(cells).Idx(i, 4))
			build.VPTEST(changes, changes)
			either(build.JEQ, func() { build.VMOVQ(last.AsX(), at(mask).Idx(i, 1)) }, func() {
				store(at(cells).Idx(i, 4), zero)
				sum := runningSum(changes)
				total := binary(build.VPERMD)(lastLane, sum)
				levels := packBytes(coverage(addInt(sum, carry)))
				build.VPADDD(total, carry, carry)
				build.VMOVQ(levels, at(mask).Idx(i, 1))
				build.VPSHUFB(ints(0x07070707), levels, last.AsX())
			})
		})
		build.ADDQ(operand.U32(kernel.Stride), mask)
		build.ADDQ(operand.U32(rowBytes), cells)
		build.DECQ(h)
	})
	done()
}

func runningSum(sum vector) vector {
	if avx512() {
		for step := 1; step < width; step *= 2 {
			shifted := newVector()
			build.VALIGND(operand.U8(width-step), ints(0), sum, shifted)
			sum = addInt(sum, shifted)
		}
		return sum
	}
	// Within each half, and then across the halves.
	for _, bytes := range []int{4, 8} {
		shifted := build.YMM()
		build.VPSLLDQ(operand.U8(bytes), sum, shifted)
		sum = addInt(sum, shifted)
	}
	lower := laneOf(sum, 3)
	build.VPERM2I128(operand.U8(0x08), lower, lower, lower)
	return addInt(sum, lower)
}

// coverage is the twin of Folded and Coverage.
func coverage(sum vector) vector {
	test(param("evenOdd"))
	unless(build.JEQ, func() {
		build.VPSUBD(ints(kernel.Covered), and(addInt(sum, ints(kernel.Covered)), ints(2*kernel.Covered-1)), sum)
	})
	sum = binary(build.VPMINUD)(unary(build.VPABSD)(sum), ints(kernel.Covered))
	return shiftRight(addInt(subInt(shiftLeft(sum, 8), sum), ints(kernel.Covered/2)), 17)
}

// packBytes returns the low byte of each lane.
func packBytes(level vector) vector {
	level = shuffleBytes(level, ints(0x0c080400))
	bytes := build.XMM()
	build.VEXTRACTI128(operand.U8(1), level, bytes)
	build.VPUNPCKLDQ(bytes, level.AsX(), bytes)
	return bytes
}

func flood() {
	bothWidths("flood", "(dst *uint32, cells *int32, color uint32, w, h int, evenOdd bool)", func() {
		dst, cells, h, last := word("dst"), word("cells"), word("h"), word("w")
		left := copyWord(last)
		build.ANDQ(operand.I8(-width), last)
		build.SUBQ(last, left)
		live, color := firstLanes(left), unary(build.VBROADCASTSS)(param("color"))
		wideColor, lastLane, zero := widen(color), load(ints(uint32(width-1))), load(ints(0))
		repeat(build.JNE, func() {
			// Between edges the level stays the same, and so does what is drawn.
			x, carry, between := zeroWord(), load(zero), load(zero)
			put := func(src vector) { over(at(dst).Idx(x, 4), src) }
			edge := func(changes vector) (src vector) {
				store(at(cells).Idx(x, 4), zero)
				sum := runningSum(changes)
				src = scaled(wideColor, both(twice(coverage(addInt(sum, carry)), 0))).narrow()
				build.VPADDD(binary(build.VPERMD)(lastLane, sum), carry, carry)
				return src
			}
			build.TESTQ(last, last)
			unless(build.JEQ, func() {
				repeat(build.JLT, func() {
					changes := load(at(cells).Idx(x, 4))
					testZero(changes)
					either(build.JNE, func() {
						src := edge(changes)
						build.VPERMD(src, lastLane, between)
						put(src)
					}, func() {
						testZero(between)
						unless(build.JEQ, func() {
							testOpaque(between)
							either(build.JCS, func() { store(at(dst).Idx(x, 4), between) }, func() { put(between) })
						})
					})
					build.ADDQ(operand.U8(width), x)
					build.CMPQ(x, last)
				})
			})
			changes := load(at(cells).Idx(x, 4))
			// Whether a row's last vector has an edge is too hard to predict.
			put(live.keep(edge(changes)))
			build.ADDQ(operand.U32(rowBytes), dst)
			build.ADDQ(operand.U32(rowBytes), cells)
			build.DECQ(h)
		})
		done()
	})
}
