package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// A vector is a register of width lanes. The operations below return a new one, and
// take their operands in Go's order; the second may be in memory.
type vector = reg.VecVirtual

func binary(instruction func(...operand.Op)) func(a vector, b operand.Op) vector {
	return func(a vector, b operand.Op) vector {
		r := newVector()
		instruction(b, a, r)
		return r
	}
}

// bitwise is an operation that AVX-512 names differently.
func bitwise(narrow func(b, a, r operand.Op), wide func(...operand.Op)) func(a vector, b operand.Op) vector {
	return binary(func(ops ...operand.Op) {
		if avx512() {
			wide(ops...)
		} else {
			narrow(ops[0], ops[1], ops[2])
		}
	})
}

func unary(instruction func(...operand.Op)) func(a operand.Op) vector {
	return func(a operand.Op) vector {
		r := newVector()
		instruction(a, r)
		return r
	}
}

// special is an instruction whose last operand is its result, such as one of package neon's own.
func special(opcode string) func(...operand.Op) {
	return func(ops ...operand.Op) {
		build.Instruction(&ir.Instruction{Opcode: opcode, Operands: ops, Inputs: ops[:len(ops)-1], Outputs: ops[len(ops)-1:]})
	}
}

var (
	load, splat       = unary(build.VMOVUPS), unary(build.VPBROADCASTD)
	add, sub          = binary(build.VADDPS), binary(build.VSUBPS)
	mul, div          = binary(build.VMULPS), binary(build.VDIVPS)
	atLeast, atMost   = binary(build.VMAXPS), binary(build.VMINPS)
	sqrt              = unary(build.VSQRTPS)
	toFloat, truncate = unary(build.VCVTDQ2PS), unary(build.VCVTTPS2DQ)
	round             = unary(build.VCVTPS2DQ)

	toDoubles              = func(v vector) vector { return unary(build.VCVTDQ2PD)(v.AsX()) } // of the first four lanes
	addDoubles, mulDoubles = binary(build.VADDPD), binary(build.VMULPD)

	and, or               = bitwise(build.VPAND, build.VPANDD), bitwise(build.VPOR, build.VPORD)
	xor                   = bitwise(build.VPXOR, build.VPXORD)
	notAnd                = bitwise(build.VPANDN, build.VPANDND) // ^a & b
	addInt, subInt        = binary(build.VPADDD), binary(build.VPSUBD)
	mulInt                = binary(build.VPMULLD)
	greaterInt            = binary(build.VPCMPGTD)
	equalInt              = binary(build.VPCMPEQD)
	leastInt, greatestInt = binary(build.VPMINSD), binary(build.VPMAXSD)
	shuffleBytes          = binary(build.VPSHUFB)
)

func shiftLeft(a vector, n int) vector  { return binary(build.VPSLLD)(a, operand.U8(n)) }
func shiftRight(a vector, n int) vector { return binary(build.VPSRLD)(a, operand.U8(n)) }
func store(to operand.Op, v vector)     { build.VMOVUPS(v, to) }

func clampTo(v vector, low, high operand.Op) vector { return atMost(atLeast(v, low), high) }

// down is the rounding towards minus infinity.
const down = 0x09

func wholeDoubles(v vector) vector {
	r := newVector()
	build.VROUNDPD(operand.U8(down), v, r)
	return r
}

// doublesToInts fills the first four lanes.
func doublesToInts(v vector) vector {
	r := newVector()
	build.VCVTPD2DQY(v, r.AsX())
	return r
}

func swapHalves(v vector) vector {
	r := newVector()
	build.VPERM2I128(operand.U8(1), v, v, r)
	return r
}

func roundDown(v operand.Op) vector {
	r := newVector()
	if avx512() {
		build.VRNDSCALEPS(operand.U8(down), v, r)
	} else {
		build.VROUNDPS(operand.U8(down), v, r)
	}
	return r
}

// or3 is a | b | c.
func or3(a, b, c vector) vector {
	if !avx512() {
		return or(or(a, b), c)
	}
	const anyOfThree = 0xfe
	r := load(a)
	build.VPTERNLOGD(operand.U8(anyOfThree), c, b, r)
	return r
}

// The comparisons are false for NaN.
const (
	less           = 0x11
	greaterOrEqual = 0x1d
	greater        = 0x1e
)

// compare, greaterInt, equalInt and choose keep masks in vectors, which AVX-512 cannot: see mask.
func compare(a vector, how int, b operand.Op) vector {
	r := newVector()
	build.VCMPPS(operand.U8(how), b, a, r)
	return r
}

// choose takes yes in the lanes whose mask has its sign bit set.
func choose(mask vector, yes operand.Op, no vector) vector {
	r := newVector()
	build.VBLENDVPS(mask, yes, no, r)
	return r
}

func splatWord(r reg.GPVirtual) vector {
	if avx512() {
		return splat(r.As32())
	}
	x := build.XMM()
	build.VMOVD(r.As32(), x)
	return splat(x)
}

// spill keeps a vector on the stack, to free its register.
func spill(v vector) operand.Mem {
	slot := local(4 * width)
	store(slot, v)
	return slot
}

var constants = map[string]operand.Mem{}

// lanes returns a constant, given the value of each lane.
func lanes(value func(lane int) uint32) operand.Op {
	values := make([]uint32, width)
	for i := range values {
		values[i] = value(i)
	}
	key := fmt.Sprint(values)
	if _, ok := constants[key]; !ok {
		constants[key] = table(fmt.Sprint("constant", len(constants)), values)
	}
	if !avx512() {
		return constants[key]
	}
	if !slices.Contains(heldConstants, constants[key]) {
		heldConstants = append(heldConstants, constants[key])
	}
	return constantRegisters[slices.Index(heldConstants, constants[key])]
}

func table(name string, values []uint32) operand.Mem {
	mem := build.GLOBL(name, attr.RODATA|attr.NOPTR)
	for i := 0; i < len(values); i += 2 {
		build.DATA(4*i, operand.U64(uint64(values[i])|uint64(values[i+1])<<32))
	}
	return mem
}

func ints(v uint32) operand.Op    { return lanes(func(int) uint32 { return v }) }
func floats(v float32) operand.Op { return ints(math.Float32bits(v)) }
func intRamp() operand.Op         { return lanes(func(i int) uint32 { return uint32(i) }) }

func doubles(v float64) operand.Op {
	return lanes(func(i int) uint32 { return uint32(math.Float64bits(v) >> (i % 2 * 32)) })
}

func floatRamp() operand.Op {
	return lanes(func(i int) uint32 { return math.Float32bits(float32(i)) })
}

// byteOf returns one byte of each lane.
func byteOf(v vector, index int) vector {
	return shuffleBytes(v, lanes(func(i int) uint32 { return 0x80808000 | uint32(i%4*4+index) }))
}

// dot is a[0]*b[0] + a[1]*b[1] + a[2]*b[2], added in that order.
func dot(a [3]vector, b func(i int) operand.Op) vector {
	sum := mul(a[0], b(0))
	sum = add(sum, mul(a[1], b(1)))
	return add(sum, mul(a[2], b(2)))
}

func square(a [3]vector) vector { return dot(a, func(i int) operand.Op { return a[i] }) }

func three(value func(i int) vector) [3]vector { return [3]vector{value(0), value(1), value(2)} }

// rowBytes is the distance between a tile's rows.
const rowBytes = 4 * kernel.Stride
