package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// stretchedRows works out, for each row of the box, where its texels start and how it mixes them with the next.
func stretchedRows(t, u record, b box, rows reg.GPVirtual) (starts, weights operand.Mem) {
	starts, weights = local(4*kernel.Height), local(4*kernel.Height)
	inWidth(8, func() {
		y, i := addInt(addInt(t.all("Y"), splatWord(b.top)), lanes(func(i int) uint32 { return uint32(i - kernel.Guard) })), zeroWord()
		double := unary(build.VPBROADCASTQ)
		four := func(y vector) vector {
			v, r := addDoubles(mulDoubles(addDoubles(toDoubles(y), doubles(0.5)), double(u.field("Down"))), double(u.field("Top"))), build.YMM()
			build.VCVTPD2PSY(v, r.AsX())
			return r
		}
		repeat(build.JLT, func() {
			v := four(y)
			build.VINSERTI128(operand.U8(1), four(addInt(y, ints(4))).AsX(), v, v)
			v = fixedOn(u, 1, v)
			store(starts.Idx(i, 4), mulInt(shiftRight(v, 8), u.all("Stride")))
			store(weights.Idx(i, 4), mixWeight(twice(v, 0)))
			build.VPADDD(ints(8), y, y)
			build.ADDQ(operand.U8(8), i)
			build.CMPQ(i, rows)
		})
	})
	return starts, weights
}

// A texelColumn is the texels that one vector of each row shows.
type texelColumn struct {
	u      record
	first  reg.GPVirtual // the leftmost, in the texture's first row
	which  vector        // each lane's distance from it
	across vector        // each lane's weight
	shrunk bool
}

func texelColumnAt(t, u record, x reg.GPVirtual) texelColumn {
	frameX := toFloat(subInt(addInt(t.all("X"), splatWord(x)), ints(kernel.Guard)))
	fixed := func(x vector) vector { return fixedOn(u, 0, add(mul(x, u.all("Step")), u.all("Base"))) }
	each := fixed(add(frameX, floatRamp()))
	least := shiftRight(binary(build.VPMINUD)(fixed(frameX), fixed(add(frameX, floats(float32(width-1))))), 8)
	index, first := build.GP64(), copyWord(u.field("Texels"))
	build.VMOVD(least.AsX(), index.As32())
	build.LEAQ(at(first).Idx(index, 4), first)
	return texelColumn{u, first, subInt(shiftRight(each, 8), least), mixWeight(twice(each, 0)), false}
}

// texels reads the column in the row that starts at a texel, and so many texels to the right.
func (c texelColumn) texels(start reg.GPVirtual, right int) vector {
	from := at(c.first).Idx(start, 4).Offset(4 * right)
	r := binary(build.VPERMD)(c.which, from)
	if !c.shrunk {
		return r
	}
	beyond := binary(build.VPERMD)(and(c.which, ints(uint32(width-1))), from.Offset(4*width))
	return whereGreater(c.which, ints(uint32(width-1))).choose(beyond, r)
}

func (c texelColumn) mixedTexels(start reg.GPVirtual) wide {
	build.PREFETCHT1(at(c.first).Idx(start, 4).Offset(2 * kernel.Width)) // about where the next tile reads
	return mixed(widen(c.texels(start, 0)), widen(c.texels(start, 1)), c.across)
}

// bilinear returns the colours of each row in turn. Two rows of texels stay in registers for as long as they show.
func (c texelColumn) bilinear(starts, weights operand.Mem) func(row reg.GPVirtual) vector {
	shown, next := field32(starts), field32(starts)
	build.ADDL(c.u.field("Stride"), next.As32())
	above, below := c.mixedTexels(shown), c.mixedTexels(next)
	return func(row reg.GPVirtual) vector {
		build.CMPL(shown.As32(), starts.Idx(row, 4))
		unless(build.JEQ, func() {
			build.MOVL(starts.Idx(row, 4), shown.As32())
			build.CMPQ(shown, next)
			either(build.JEQ, func() { above.set(below) }, func() { above.set(c.mixedTexels(shown)) })
			build.MOVQ(shown, next)
			build.ADDL(c.u.field("Stride"), next.As32())
			below.set(c.mixedTexels(next))
		})
		return mixed(above, below, splat(weights.Idx(row, 4))).narrow()
	}
}

func stretch() {
	bothWidths("stretch", "(t *Tile, u *Upright, left, top, right, bottom int)", func() {
		t, u, b := recordParam[kernel.Tile]("t"), recordParam[kernel.Upright]("u"), boxParam()
		rows := b.rows()
		starts, weights := stretchedRows(t, u, b, rows)
		build.IMUL3Q(operand.U32(kernel.Stride), b.top, b.top)
		x := copyWord(b.left)
		build.ANDQ(operand.I8(-width), x)
		repeat(build.JLT, func() {
			column, live := texelColumnAt(t, u, x), lanesBetween(addInt(splatWord(x), intRamp()), splatWord(b.left), splatWord(b.right))
			eachRow := func(color func(row reg.GPVirtual) vector, put func(dst operand.Mem, src vector)) {
				row, offset := zeroWord(), build.GP64()
				build.LEAQ(at(b.top).Idx(x, 1), offset)
				repeat(build.JLT, func() {
					put(t.from(offset).field("Color"), color(row))
					build.ADDQ(operand.U32(kernel.Stride), offset)
					build.INCQ(row)
					build.CMPQ(row, rows)
				})
			}
			// The loops are so short that a branch within one would double its time.
			draw := func(color func(row reg.GPVirtual) vector) {
				build.CMPL(u.field("Tint"), operand.I8(display.White-1<<32))
				either(build.JNE, func() {
					eachRow(color, func(dst operand.Mem, src vector) { over(dst, live.keep(tintedBy(src, u.all("Tint")))) })
				}, func() {
					test(u.field("Opaque"))
					either(build.JNE, func() { eachRow(color, live.store) }, func() {
						eachRow(color, func(dst operand.Mem, src vector) { over(dst, live.keep(src)) })
					})
				})
			}
			filter := func(shrunk bool) func() {
				return func() {
					column.shrunk = shrunk
					test(u.field("Bilinear"))
					either(build.JNE, func() { draw(column.bilinear(starts, weights)) }, func() {
						draw(func(row reg.GPVirtual) vector { return column.texels(field32(starts.Idx(row, 4)), 0) })
					})
				}
			}
			test(u.field("Shrunk"))
			either(build.JNE, filter(true), filter(false))
			build.ADDQ(operand.U8(width), x)
			build.CMPQ(x, b.right)
		})
		done()
	})
}
