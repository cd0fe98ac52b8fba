package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/tickshot/tickshot/raster/internal/kernel"
	"github.com/tickshot/tickshot/raster/internal/kernelgen/neon"
)

// wide is eight colours with 16 bits a channel: red and blue, and green and alpha.
type wide [2]vector

func widen(c vector) wide {
	return wide{and(c, ints(0x00ff00ff)), binary(build.VPSRLW)(c, operand.U8(8))}
}

func (w wide) set(to wide) {
	store(w[0], to[0])
	store(w[1], to[1])
}

func (w wide) narrow() vector { return or(w[0], binary(build.VPSLLW)(w[1], operand.U8(8))) }

// scaled multiplies by k/255, rounding to the nearest level.
func scaled(w, k wide) (out wide) {
	for i := range w {
		if *forNEON {
			out[i] = unary(special(neon.Div255))(binary(build.VPMULLW)(w[i], k[i]))
			continue
		}
		product := binary(build.VPADDW)(binary(build.VPMULLW)(w[i], k[i]), ints(0x00800080))
		out[i] = binary(build.VPMULHUW)(product, ints(0x01010101))
	}
	return out
}

func both(k vector) wide { return wide{k, k} }

// twice returns one byte of each lane in both of its 16-bit halves.
func twice(v vector, index int) vector {
	return shuffleBytes(v, lanes(func(i int) uint32 { return 0x80008000 | uint32(i%4*4+index)*0x00010001 }))
}

// mixed goes from a towards b. A weight of w/256 is given as -w<<7, since
// that fits 16 bits even for 256.
func mixed(a, b wide, weight vector) (out wide) {
	for i := range a {
		out[i] = binary(build.VPADDW)(a[i], binary(build.VPMULHRSW)(binary(build.VPSUBW)(a[i], b[i]), weight))
	}
	return out
}

// mixWeight makes a weight for mixed from 16-bit lanes of 0 to 256.
func mixWeight(w vector) vector { return binary(build.VPMULLW)(w, ints(0xff80ff80)) }

// fourTimes returns one byte of each lane in all of its bytes.
func fourTimes(v vector, index int) vector {
	return shuffleBytes(v, lanes(func(i int) uint32 { return uint32(i%4*4+index) * 0x01010101 }))
}

// blended puts src over dst.
func blended(dst, src vector) vector {
	if *forNEON {
		return addBytes(byteProducts(dst, xor(fourTimes(src, 3), ints(0xffffffff))), src)
	}
	return addBytes(scaled(widen(dst), both(xor(twice(src, 3), ints(0x00ff00ff)))).narrow(), src)
}

func over(dst operand.Mem, src vector) { store(dst, blended(load(dst), src)) }

// A rowWalk is w by h pixels at dst and at src. Its strides are in pixels.
type rowWalk struct{ dst, src, dstStride, srcStride, w, h reg.GPVirtual }

// each uses the walk up. For the last vector of a row, body also gets a mask of the lanes that count.
func (r rowWalk) each(nextRow func(), body func(dst, src operand.Mem, x reg.GPVirtual, live mask)) {
	last, left := copyWord(r.w), copyWord(r.w)
	build.DECQ(last)
	build.ANDQ(operand.I8(-width), last)
	build.SUBQ(last, left)
	live := firstLanes(left)
	repeat(build.JNE, func() {
		x := zeroWord()
		build.TESTQ(last, last)
		unless(build.JEQ, func() {
			repeat(build.JLT, func() {
				body(at(r.dst).Idx(x, 4), at(r.src).Idx(x, 4), x, mask{})
				build.ADDQ(operand.U8(width), x)
				build.CMPQ(x, last)
			})
		})
		body(at(r.dst).Idx(x, 4), at(r.src).Idx(x, 4), x, live)
		build.LEAQ(at(r.dst).Idx(r.dstStride, 4), r.dst)
		build.LEAQ(at(r.src).Idx(r.srcStride, 4), r.src)
		nextRow()
		build.DECQ(r.h)
	})
}

// eachBlock is a whole kernel that walks its parameters, of which dst is in a tile.
func eachBlock(nextRow func(), body func(dst, src operand.Mem, x reg.GPVirtual, live mask)) {
	rowWalk{word("dst"), word("src"), copyWord(operand.U32(kernel.Stride)), word("stride"), word("w"), word("h")}.each(nextRow, body)
	done()
}

func fill() {
	bothWidths("fill", "(dst *uint32, value uint32, n int)", func() {
		dst, value := word("dst"), unary(build.VBROADCASTSS)(param("value"))
		n, put := word("n"), func(k int) { store(at(dst).Offset(4*width*k), value) }
		for _, count := range []int{8, 1} {
			least := operand.U8((count - 1) * width)
			build.CMPQ(n, least)
			unless(build.JLE, func() {
				repeat(build.JGT, func() {
					for k := range count {
						put(k)
					}
					build.ADDQ(operand.U32(4*width*count), dst)
					build.SUBQ(operand.U32(width*count), n)
					build.CMPQ(n, least)
				})
			})
		}
		done()
	})
}

func copyRows() {
	bothWidths("copy", "(dst, src *uint32, stride, w, h int)", func() {
		eachBlock(func() {}, func(dst, src operand.Mem, _ reg.GPVirtual, live mask) { live.store(dst, load(src)) })
	})
}

func overRows() {
	bothWidths("over", "(dst, src *uint32, stride, w, h int)", func() {
		eachBlock(func() {}, func(dst, src operand.Mem, _ reg.GPVirtual, live mask) {
			// A large picture comes from main memory, in rows too short for the CPU
			// to notice. Ask for what the next tile will read.
			build.PREFETCHT1(src.Offset(4 * kernel.Width))
			over(dst, live.keep(load(src)))
		})
	})
}

func overMask() {
	bothWidths("overMask", "(dst, src *uint32, stride int, mask *uint8, maskStride, w, h int)", func() {
		coverage, stride := word("mask"), word("maskStride")
		eachBlock(func() { build.ADDQ(stride, coverage) }, func(dst, src operand.Mem, x reg.GPVirtual, live mask) {
			put := func() {
				level := live.keep(unary(build.VPMOVZXBD)(at(coverage).Idx(x, 1)))
				if *forNEON {
					over(dst, byteProducts(load(src), fourTimes(level, 0)))
					return
				}
				over(dst, scaled(widen(load(src)), both(twice(level, 0))).narrow())
			}
			if live.Register != nil || avx512() {
				put()
				return
			}
			levels := copyWord(at(coverage).Idx(x, 1))
			build.TESTQ(levels, levels)
			unless(build.JEQ, func() {
				build.INCQ(levels)
				either(build.JNE, put, func() {
					color := load(src)
					testOpaque(color)
					either(build.JCS, func() { store(dst, color) }, func() { over(dst, color) })
				})
			})
		})
	})
}

func tintedBy(colors, tint vector) vector {
	if *forNEON {
		return byteProducts(colors, tint)
	}
	return scaled(widen(colors), widen(tint)).narrow()
}

func tint() {
	bothWidths("tint", "(dst, src *uint32, tint uint32, n int)", func() {
		dst, src, color := word("dst"), word("src"), unary(build.VBROADCASTSS)(param("tint"))
		eachVector(func(i reg.GPVirtual) { store(at(dst).Idx(i, 4), tintedBy(load(at(src).Idx(i, 4)), color)) })
		done()
	})
}

func storeTile() {
	bothWidths("store", "(dst *uint8, stride int, t *Tile, h int)", func() {
		dst, stride, t, h := word("dst"), word("stride"), recordParam[kernel.Tile]("t"), word("h")
		repeat(build.JNE, func() {
			for x := 0; x < kernel.Width; x += width {
				if x%16 == 0 {
					build.PREFETCHT1(at(dst).Offset(4 * (x + kernel.Width))) // for the next tile
				}
				store(at(dst).Offset(4*x), load(t.field("Color", x)))
			}
			build.ADDQ(stride, dst)
			build.ADDQ(operand.U32(rowBytes), t.mem.Base)
			build.DECQ(h)
		})
		done()
	})
}
