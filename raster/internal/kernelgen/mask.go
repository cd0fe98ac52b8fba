package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// A mask picks lanes. It is a vector of all ones or all zeros in each, or for AVX-512 a mask register.
type mask struct{ reg.Register }

func (m mask) vector() vector { return m.Register.(vector) }

// maskOf runs an instruction that compares, whose operands are given in Go assembly's order.
func maskOf(instruction func(...operand.Op), operands ...operand.Op) mask {
	var r reg.Register = build.YMM()
	if avx512() {
		r = build.K()
	}
	instruction(append(operands, r)...)
	return mask{r}
}

func where(a vector, how int, b operand.Op) mask { return maskOf(build.VCMPPS, operand.U8(how), b, a) }
func whereGreater(a vector, b operand.Op) mask   { return maskOf(build.VPCMPGTD, b, a) }
func whereEqual(a vector, b operand.Op) mask     { return maskOf(build.VPCMPEQD, b, a) }

// whereAtMost compares integers without a sign.
func whereAtMost(a vector, b operand.Op) mask {
	if !avx512() {
		return whereEqual(binary(build.VPMINUD)(a, b), a)
	}
	const notAbove = 2
	return maskOf(build.VPCMPUD, operand.U8(notAbove), b, a)
}

// whereNegative reads the signs of integers. Its mask is not fit for keep.
func whereNegative(v vector) mask {
	if !avx512() {
		return mask{v}
	}
	k := build.K()
	build.VPMOVD2M(v, k)
	return mask{k}
}

// andWhere is where, within a mask.
func (m mask) andWhere(a vector, how int, b operand.Op) mask {
	if avx512() {
		return maskOf(build.VCMPPS, operand.U8(how), b, a, m.Register)
	}
	return mask{and(m.vector(), compare(a, how, b))}
}

// noLanes starts a mask for include.
func noLanes() mask { return whereGreater(load(ints(0)), ints(0)) }

func (m mask) include(other mask) {
	if avx512() {
		build.KORW(other.Register, m.Register, m.Register)
	} else {
		build.VPOR(other.Register, m.Register, m.Register)
	}
}

func (m mask) without(other mask) mask {
	if !avx512() {
		return mask{notAnd(other.vector(), m.Register)}
	}
	k := build.K()
	build.KANDNW(m.Register, other.Register, k)
	return mask{k}
}

func (m mask) choose(yes operand.Op, no vector) vector {
	if !avx512() {
		return choose(m.vector(), yes, no)
	}
	// avo would take the result for an operand too, and keep a register for it throughout.
	r := newVector()
	special("VBLENDMPS")(yes, no, m.Register, r)
	return r
}

// keep clears the other lanes. The zero mask keeps them all.
func (m mask) keep(v vector) vector {
	switch {
	case m.Register == nil:
		return v
	case !avx512():
		return and(v, m.Register)
	}
	r := newVector()
	build.VMOVUPS_Z(v, m.Register, r)
	return r
}

// store leaves the other lanes in memory as they are. The zero mask stores them all.
func (m mask) store(to operand.Mem, v vector) {
	switch {
	case m.Register == nil:
		store(to, v)
	case avx512():
		build.VMOVUPS(v, m.Register, to)
	default:
		store(to, m.choose(v, load(to)))
	}
}

// test sets the flags as equal if the mask picks no lane.
func (m mask) test() {
	if avx512() {
		build.KORTESTW(m.Register, m.Register)
	} else {
		build.VTESTPS(m.Register, m.Register)
	}
}

func (m mask) ifAny(body func()) {
	m.test()
	unless(build.JEQ, body)
}

// testZero sets the flags as equal if every bit is clear.
func testZero(v vector) {
	if avx512() {
		maskOf(build.VPTESTMD, v, v).test()
	} else {
		build.VPTEST(v, v)
	}
}

// testOpaque sets the carry if every colour is opaque.
func testOpaque(colors vector) {
	if !avx512() {
		build.VPTEST(ints(kernel.Shaded), colors)
		return
	}
	const notBelow = 5
	maskOf(build.VPCMPUD, operand.U8(notBelow), ints(kernel.Shaded), colors).test()
}

// firstLanes picks so many lanes.
func firstLanes(count reg.GPVirtual) mask { return whereGreater(splatWord(count), intRamp()) }

// lanesBetween picks the lanes whose value is from first up to end.
func lanesBetween(x, first, end vector) mask {
	return whereGreater(end, x).without(whereGreater(first, x))
}
