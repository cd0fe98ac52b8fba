package main

import (
	"math"
	"math/bits"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// window is how many of a table's surfaces one shuffle picks from. Without
// AVX-512, only a shuffle within four lanes is quick on every CPU.
func window() int {
	if avx512() {
		return 2 * width
	}
	return 4
}

// leastLane puts the least of a vector's unsigned lanes in all of them.
func leastLane(v vector) vector {
	least := binary(build.VPMINUD)
	if avx512() {
		for _, order := range []int{0x4e, 0xb1} {
			other := newVector()
			build.VSHUFI32X4(operand.U8(order), v, v, other)
			v = least(v, other)
		}
	} else {
		v = least(v, swapHalves(v))
	}
	v = least(v, pick(v, 0x4e))
	return least(v, pick(v, 0xb1))
}

// A task is a vector of the streams and a window of the table. Tasks wait in streams that nothing has written yet.
func taskVector(s record, task reg.GPVirtual) operand.Mem { return s.from(task).field("Index") }
func taskWindow(s record, task reg.GPVirtual) operand.Mem { return s.from(task).field("Weights") }

// listTasks sets W, and lists as many tasks for each vector as its surfaces need: first one for
// every vector, and then the rest. How many is too hard to predict for a loop of their own.
func listTasks(s record, need needs) (firsts, count reg.GPVirtual) {
	firsts, shift := word("n"), bits.TrailingZeros(uint(width))
	build.ADDQ(operand.U8(width-1), firsts)
	build.SHRL(operand.U8(shift), firsts.As32())
	task := zeroWord()
	repeat(build.JLT, func() {
		store(taskVector(s, task), shiftLeft(addInt(splatWord(task), intRamp()), shift))
		store(taskWindow(s, task), load(ints(0)))
		build.ADDQ(operand.U8(width), task)
		build.CMPQ(task, firsts)
	})
	task, count = zeroWord(), copyWord(firsts)
	repeat(build.JLT, func() {
		i := field32(taskVector(s, task))
		here := s.from(i)
		build.CMPQ(task, firsts)
		unless(build.JGE, func() {
			w := load(floats(1))
			need.has(kernel.Orthographic)
			unless(build.JNE, func() { build.VDIVPS(here.field("Z"), w, w) })
			store(here.field("W"), w)
		})
		from := splat(taskWindow(s, task))
		numbers := subInt(whereNegative(load(here.field("Place"))).choose(ints(math.MaxUint32), load(here.field("Color"))), from)
		least, first, more := leastLane(numbers), build.GP64(), build.GP64()
		if avx512() {
			least = and(least, ints(^uint32(width-1))) // so that no load straddles cache lines
		}
		build.VMOVD(least.AsX(), first.As32())
		build.ADDL(taskWindow(s, task), first.As32())
		build.MOVL(first.As32(), taskWindow(s, task))
		build.ADDL(operand.U8(window()), first.As32())
		build.MOVL(i.As32(), taskVector(s, count))
		build.MOVL(first.As32(), taskWindow(s, count))
		build.LEAQ(at(count).Offset(1), more)
		whereGreater(numbers, addInt(least, ints(uint32(window()-1)))).test()
		build.CMOVQNE(more, count)
		build.INCQ(task)
		build.CMPQ(task, count)
	})
	return firsts, count
}

// runTask interpolates the lanes whose surfaces are in a task's window. A
// vector's first task writes every lane, and later ones put the others right.
func runTask(streams record, need needs, task reg.GPVirtual, later bool) {
	s, table := streams.from(field32(taskVector(streams, task))), recordParam[kernel.Table]("table").from(field32(taskWindow(streams, task)))
	which := subInt(load(s.field("Color")), splat(taskWindow(streams, task)))
	var live mask
	if later {
		live = whereAtMost(which, ints(uint32(window()-1)))
	}
	of := func(path ...any) vector {
		r := load(table.field(path...))
		build.VPERMT2D(table.field(path...).Offset(4*width), which, r)
		return r
	}
	if !avx512() {
		bytes := addInt(fourTimes(shiftLeft(which, 2), 0), ints(0x03020100))
		of = func(path ...any) vector { return shuffleBytes(inEachFour(table.field(path...)), bytes) }
	}
	place := load(s.field("Place"))
	dx, dy := add(toFloat(byteOf(place, 0)), of("Offset", 0)), add(toFloat(byteOf(place, 1)), of("Offset", 1))
	share := func(k int) vector {
		return mul(add(add(of("Weights", k, "At"), mul(of("Weights", k, "DY"), dy)), mul(of("Weights", k, "DX"), dx)), s.field("W"))
	}
	second, third := share(0), share(1)
	spread := func(name string, varying kernel.Needs, channels ...int) {
		need.has(varying)
		either(build.JNE, func() {
			for _, c := range channels {
				live.store(s.field(name, c), add(add(of(name, c, "First"), mul(of(name, c, "ToSecond"), second)), mul(of(name, c, "ToThird"), third)))
			}
		}, func() {
			for _, c := range channels {
				live.store(s.field(name, c), of(name, c, "First"))
			}
		})
	}
	need.when(kernel.NeedNormal, func() { spread("Normal", kernel.VaryingNormal, 0, 1, 2) })
	spread("Albedo", kernel.VaryingColor, 0, 1, 2)
	need.when(kernel.NeedAlpha, func() { spread("Albedo", kernel.VaryingColor, 3) })
	need.when(kernel.NeedUV, func() { spread("UV", kernel.NeedUV, 0, 1) })
}

func interpolate() {
	bothWidths("interpolate", "(s *Streams, table *Table, needs Needs, n int)", func() {
		s, need := recordParam[kernel.Streams]("s"), needs{field32(param("needs"))}
		firsts, count := listTasks(s, need)
		task := zeroWord()
		runUpTo := func(end reg.GPVirtual, later bool) {
			repeat(build.JLT, func() {
				runTask(s, need, task, later)
				build.INCQ(task)
				build.CMPQ(task, end)
			})
		}
		runUpTo(firsts, false)
		build.CMPQ(task, count)
		unless(build.JGE, func() { runUpTo(count, true) })
		done()
	})
}
