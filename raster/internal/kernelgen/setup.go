package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// loadFours reads four values for each lane, and returns them as four vectors.
func loadFours(from func(lane int) operand.Mem) [4]vector {
	var v [4]vector
	for j := range v {
		v[j] = inEachFour(from(j))
		for part := 1; part < width/4; part++ {
			if avx512() {
				build.VINSERTI32X4(operand.U8(part), from(j+4*part), v[j], v[j])
			} else {
				joined := newVector()
				build.VINSERTI128(operand.U8(part), from(j+4*part), v[j], joined)
				v[j] = joined
			}
		}
	}
	return transposed(v)
}

// storeFours is the opposite of loadFours.
func storeFours(to func(lane int) operand.Mem, values [4]vector) {
	for j, v := range transposed(values) {
		store128(to(j), v)
		for part := 1; part < width/4; part++ {
			if avx512() {
				build.VEXTRACTI32X4(operand.U8(part), v, to(j+4*part))
			} else {
				build.VEXTRACTI128(operand.U8(part), v, to(j+4*part))
			}
		}
	}
}

// keep is spill, for AVX2 and NEON only: AVX-512 has the registers.
func keep(v vector) operand.Op {
	if avx512() {
		return v
	}
	return spill(v)
}

// A setter sets up a vector of faces.
type setter struct {
	out, view      record
	x, y, z        [3]operand.Op
	x1, y1, x2, y2 operand.Op // from the first corner, as floats
	scale          operand.Op
}

func (s *setter) put(field string, offset int, values ...vector) {
	storeFours(func(lane int) operand.Mem {
		return s.out.field(field).Offset(offset + lane*int(s.out.of.Size()))
	}, [4]vector(values))
}

// slopes is the twin of gradients.plane, given the differences.
func (s *setter) slopes(d1, d2 vector) (dx, dy vector) {
	return mul(sub(mul(d1, s.y2), mul(d2, s.y1)), s.scale), mul(sub(mul(d2, s.x1), mul(d1, s.x2)), s.scale)
}

// area returns twice each face's area, and a vector that is negative where that cannot be trusted.
func (s *setter) area() (area, unfit vector) {
	x1, y1, x2, y2 := subInt(load(s.x[1]), s.x[0]), subInt(load(s.y[1]), s.y[0]), subInt(load(s.x[2]), s.x[0]), subInt(load(s.y[2]), s.y[0])
	s.x1, s.y1, s.x2, s.y2 = spill(toFloat(x1)), spill(toFloat(y1)), spill(toFloat(x2)), spill(toFloat(y2))
	area = subInt(mulInt(x1, y2), mulInt(x2, y1))
	s.scale = spill(div(load(floats(256)), toFloat(area)))
	abs := unary(build.VPABSD)
	tooFar := subInt(load(ints(kernel.SetUpReach)), or(or3(abs(x1), abs(y1), abs(x2)), abs(y2)))
	return area, or(or3(tooFar, load(s.x[0]), load(s.x[1])), s.x[2])
}

// span returns the first pixel that a face may cover along an axis, and the one past the last.
func (s *setter) span(of [3]operand.Op, low, high string) (first, end vector) {
	pixel := func(join func(vector, operand.Op) vector) vector {
		return shiftRight(addInt(join(join(load(of[0]), of[1]), of[2]), ints(127)), 8)
	}
	return greatestInt(pixel(leastInt), s.view.all(low)), leastInt(pixel(greatestInt), s.view.all(high))
}

func (s *setter) triangles() {
	area, unfit := s.area()
	left, right := s.span(s.x, "Left", "Right")
	top, bottom := s.span(s.y, "Top", "Bottom")
	// Each of these is above 0 if the face is kept.
	sign := leastInt(greatestInt(area, ints(1<<32-1)), ints(1))
	least := leastInt(leastInt(subInt(right, left), subInt(bottom, top)), mulInt(sign, subInt(sign, s.view.all("Culled"))))
	turned := whereNegative(area)
	fate := whereGreater(least, ints(0)).keep(turned.choose(ints(kernel.Anticlockwise), load(ints(kernel.Clockwise))))
	fate = whereNegative(unfit).choose(ints(kernel.LeftToDo), fate)

	corner := func(of [3]operand.Op, i int) vector { return turned.choose(of[3-i], load(of[i])) }
	s.put("Y", 4, corner(s.y, 1), corner(s.y, 2), halves(left, shiftLeft(top, 16)), halves(right, shiftLeft(bottom, 16)))
	s.put("X", 0, load(s.x[0]), corner(s.x, 1), corner(s.x, 2), load(s.y[0]))
	dx, dy := s.slopes(sub(load(s.z[1]), s.z[0]), sub(load(s.z[2]), s.z[0]))
	s.put("Z", 0, load(s.z[0]), dx, dy, fate)
}

func (s *setter) shares() {
	second, third, zero := load(s.z[1]), load(s.z[2]), load(floats(0))
	test(s.view.field("Orthographic"))
	unless(build.JEQ, func() {
		store(second, load(floats(1)))
		store(third, load(floats(1)))
	})
	origin := func(of operand.Op) vector { return offsetOf(subInt(load(ints(128)), of)) }
	dx, dy := s.slopes(second, zero)
	s.put("Shares", 0, origin(s.x[0]), origin(s.y[0]), zero, dx)
	thirdDX, thirdDY := s.slopes(zero, third)
	s.put("Shares", 16, dy, zero, thirdDX, thirdDY)
}

func setUp() {
	bothWidths("setUp", "(out *Setup, points *Points, corners *[3]uint8, v *View, n int)", func() {
		s := setter{out: recordParam[kernel.Setup]("out"), view: recordParam[kernel.View]("v")}
		points, corners := word("points"), word("corners")
		eachVector(func(reg.GPVirtual) {
			for k := range 3 {
				v := loadFours(func(lane int) operand.Mem {
					i := build.GP64()
					build.MOVBLZX(at(corners).Offset(3*lane+k), i.As32())
					build.ADDL(i.As32(), i.As32())
					return at(points).Idx(i, 8)
				})
				s.x[k], s.y[k], s.z[k] = keep(v[0]), keep(v[1]), spill(v[2])
			}
			s.triangles()
			test(s.view.field("Shares"))
			unless(build.JEQ, s.shares)
			build.ADDQ(operand.U8(3*width), corners)
			build.ADDQ(operand.U32(width*int(s.out.of.Size())), s.out.mem.Base)
		})
		done()
	})
}
