package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/tickshot/tickshot/raster/internal/kernel"
	"github.com/tickshot/tickshot/raster/internal/kernelgen/neon"
)

func ramp() {
	bothWidths("ramp", "(dst *float32, first, step, base float32, n int)", func() {
		all := unary(build.VBROADCASTSS)
		dst, x, step, base := word("dst"), add(all(param("first")), floatRamp()), all(param("step")), all(param("base"))
		eachVector(func(i reg.GPVirtual) {
			store(at(dst).Idx(i, 4), add(mul(x, step), base))
			build.VADDPS(floats(float32(width)), x, x)
		})
		done()
	})
}

func radius() {
	bothWidths("radius", "(s *Streams, n int)", func() {
		eachOfStreams(func(s record) {
			u, v := load(s.field("UV", 0)), load(s.field("UV", 1))
			store(s.field("UV", 0), sqrt(add(mul(u, u), mul(v, v))))
		})
	})
}

// addressed is the twin of Address, for one vector.
func addressed(s, sampler record, weights bool) {
	of := func(axis int, name string) vector { return sampler.all("Axes", axis, name) }
	t := [2]vector{add(of(0, "Shift"), s.field("UV", 0)), add(of(1, "Shift"), s.field("UV", 1))}
	test(sampler.field("Repeat"))
	unless(build.JEQ, func() {
		for _, v := range t {
			build.VSUBPS(roundDown(v), v, v)
		}
	})
	for i := range t {
		t[i] = fixedOn(sampler, i, t[i])
	}
	// Both coordinates and the stride fit 16 bits, so one multiply-add finds the index.
	steps := or(shiftLeft(sampler.all("Stride"), 16), ints(1))
	store(s.field("Index"), binary(build.VPMADDWD)(halves(shiftRight(t[0], 8), shiftLeft(t[1], 8)), steps))
	if weights {
		store(s.field("Weights"), and(halves(t[0], shiftLeft(t[1], 16)), ints(0x00ff00ff)))
	}
}

// fixedOn is the twin of Axis.Fixed, once the coordinate is shifted and has repeated.
func fixedOn(r record, axis int, t vector) vector {
	of := func(name string) vector { return r.all("Axes", axis, name) }
	return truncate(clampTo(add(mul(t, of("Scale")), of("Offset")), of("Min"), of("Max")))
}

func address() {
	bothWidths("address", "(s *Streams, sampler *Sampler, n int)", func() {
		sampler := recordParam[kernel.Sampler]("sampler")
		eachOfStreams(func(s record) { addressed(s, sampler, true) })
	})
}

// halves takes the low 16 bits of each lane from one vector, and the high from another.
func halves(low, high vector) vector {
	if avx512() {
		const secondIfThird = 0xd8
		r := load(low)
		build.VPTERNLOGD(operand.U8(secondIfThird), ints(0xffff0000), high, r)
		return r
	}
	r := build.YMM()
	build.VPBLENDW(operand.U8(0xaa), high, low, r)
	return r
}

// merge puts v in the chosen lanes of into, or starts a vector if into is nil.
func merge(into, v vector, chosen int) vector {
	if into == nil {
		return v
	}
	build.VPBLENDD(operand.U8(chosen), v, into, into)
	return into
}

func index(s record, lane int) reg.GPVirtual { return field32(s.field("Index", lane)) }

// The texels are loaded one by one: a gather is no quicker on AMD, and several
// times slower on Intel CPUs that are patched against Downfall.
func readNearest(s record, texels reg.GPVirtual) {
	if *forNEON {
		special(neon.Lookup)(s.field("Index"), texels, s.field("Texel"))
		return
	}
	store(s.field("Texel"), byHalves(func(first int) (v vector) {
		for lane := range 8 {
			v = merge(v, splat(at(texels).Idx(index(s, first+lane), 4)), 1<<lane)
		}
		return v
	}))
}

func nearest() {
	bothWidths("nearest", "(s *Streams, texels *uint32, n int)", func() {
		texels := word("texels")
		eachOfStreams(func(s record) { readNearest(s, texels) })
	})
}

// twoRows returns the address of the texels, and of those a stride on.
func twoRows(stride reg.GPVirtual) [2]reg.GPVirtual {
	texels := word("texels")
	build.LEAQ(at(texels).Idx(stride, 4), stride)
	return [2]reg.GPVirtual{texels, stride}
}

func readBilinear(s record, rows [2]reg.GPVirtual, weights vector) {
	// Each load takes a texel and its right neighbour, placed so that one
	// shuffle picks out all the left ones and another all the right.
	var pairs [2][2]vector
	for half := range 2 {
		indices := map[int]reg.GPVirtual{}
		for row, base := range rows {
			pairs[row][half] = byHalves(func(first int) (v vector) {
				for slot := range 4 {
					lane := first + 2*half + slot%2 + slot/2*4
					if row == 0 {
						indices[lane] = index(s, lane)
					}
					v = merge(v, unary(build.VPBROADCASTQ)(at(base).Idx(indices[lane], 4)), 3<<(2*slot))
				}
				return v
			})
		}
	}
	across := mixWeight(twice(weights, 0))
	var mixes [2]wide
	for row, p := range pairs {
		mixes[row] = mixed(widen(shuffle(p[0], p[1], 0x88)), widen(shuffle(p[0], p[1], 0xdd)), across)
	}
	store(s.field("Texel"), mixed(mixes[0], mixes[1], mixWeight(twice(weights, 2))).narrow())
}

func bilinear() {
	bothWidths("bilinear", "(s *Streams, texels *uint32, stride int, extra uint32, n int)", func() {
		rows, extra := twoRows(word("stride")), unary(build.VBROADCASTSS)(param("extra"))
		eachOfStreams(func(s record) { readBilinear(s, rows, or(extra, s.field("Weights"))) })
	})
}

// sample addresses a vector or two ahead of the one that it reads. The arithmetic
// and the loads then keep different parts of the CPU busy, and neither waits for the other.
func sample() {
	bothWidths("sample", "(s *Streams, sampler *Sampler, texels *uint32, bilinear bool, n int)", func() {
		const lead = 2
		sampler := recordParam[kernel.Sampler]("sampler")
		rows := twoRows(field32(sampler.field("Stride")))
		pipeline := func(weights bool, read func(s record)) func() {
			return func() {
				s, i := recordParam[kernel.Streams]("s"), zeroWord()
				build.SUBQ(operand.U8(lead*width), i)
				repeat(build.JLT, func() {
					ahead := build.GP64()
					build.LEAQ(at(i).Offset(lead*width), ahead)
					build.CMPQ(ahead, param("n"))
					unless(build.JGE, func() { addressed(s.from(ahead), sampler, weights) })
					build.CMPQ(i, operand.U8(0))
					unless(build.JLT, func() { read(s.from(i)) })
					build.ADDQ(operand.U8(width), i)
					build.CMPQ(i, param("n"))
				})
			}
		}
		test(param("bilinear"))
		either(build.JNE,
			pipeline(true, func(s record) { readBilinear(s, rows, load(s.field("Weights"))) }),
			pipeline(false, func(s record) { readNearest(s, rows[0]) }))
		done()
	})
}

func mixRows() {
	bothWidths("mixRows", "(dst, above, below *uint32, weight uint32, n int)", func() {
		dst, above, below := word("dst"), word("above"), word("below")
		weight := mixWeight(twice(unary(build.VBROADCASTSS)(param("weight")), 0))
		eachVector(func(i reg.GPVirtual) {
			store(at(dst).Idx(i, 4), mixed(widen(load(at(above).Idx(i, 4))), widen(load(at(below).Idx(i, 4))), weight).narrow())
		})
		done()
	})
}
