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

func address() {
	bothWidths("address", "(s *Streams, sampler *Sampler, n int)", func() {
		sampler := recordParam[kernel.Sampler]("sampler")
		var axes [2]struct{ shift, scale, offset, min, max vector }
		for i := range axes {
			a := &axes[i]
			a.shift, a.scale, a.offset = sampler.all("Axes", i, "Shift"), sampler.all("Axes", i, "Scale"), sampler.all("Axes", i, "Offset")
			a.min, a.max = sampler.all("Axes", i, "Min"), sampler.all("Axes", i, "Max")
		}
		// Both coordinates and the stride fit 16 bits, so one multiply-add finds the index.
		steps := or(shiftLeft(sampler.all("Stride"), 16), ints(1))
		eachOfStreams(func(s record) {
			t := [2]vector{add(axes[0].shift, s.field("UV", 0)), add(axes[1].shift, s.field("UV", 1))}
			test(sampler.field("Repeat"))
			unless(build.JEQ, func() {
				for _, v := range t {
					build.VSUBPS(roundDown(v), v, v)
				}
			})
			for i, a := range axes {
				t[i] = truncate(atMost(atLeast(add(mul(t[i], a.scale), a.offset), a.min), a.max))
			}
			store(s.field("Index"), binary(build.VPMADDWD)(halves(shiftRight(t[0], 8), shiftLeft(t[1], 8)), steps))
			store(s.field("Weights"), and(halves(t[0], shiftLeft(t[1], 16)), ints(0x00ff00ff)))
		})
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
func nearest() {
	function("nearest", "(s *Streams, texels *uint32, n int)")
	texels := word("texels")
	eachOfStreams(func(s record) {
		if *forNEON {
			special(neon.Lookup)(s.field("Index"), texels, s.field("Texel"))
			return
		}
		var out vector
		for lane := range 8 {
			out = merge(out, splat(at(texels).Idx(index(s, lane), 4)), 1<<lane)
		}
		store(s.field("Texel"), out)
	})
}

func bilinear() {
	bothWidths("bilinear", "(s *Streams, texels *uint32, stride int, extra uint32, n int)", func() {
		rows := [2]reg.GPVirtual{word("texels"), word("stride")}
		build.LEAQ(at(rows[0]).Idx(rows[1], 4), rows[1])
		extra := unary(build.VBROADCASTSS)(param("extra"))
		eachOfStreams(func(s record) {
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
			weights := or(extra, s.field("Weights"))
			across := mixWeight(twice(weights, 0))
			var mixes [2]wide
			for row, p := range pairs {
				mixes[row] = mixed(widen(shuffle(p[0], p[1], 0x88)), widen(shuffle(p[0], p[1], 0xdd)), across)
			}
			store(s.field("Texel"), mixed(mixes[0], mixes[1], mixWeight(twice(weights, 2))).narrow())
		})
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
