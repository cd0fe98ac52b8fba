package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// bands returns the twin of Bands.of, for the bands of a record.
func bands(r record) func(vector) vector {
	return func(v vector) vector {
		// Smooth bands change nothing, and can be skipped.
		build.CMPL(r.field("Bands.Rounder"), operand.U8(0))
		unless(build.JEQ, func() {
			whole := sub(add(mul(v, r.all("Bands.Steps")), floats(kernel.Rounder)), floats(kernel.Rounder))
			build.VMULPS(r.all("Bands.Step"), whole, v)
		})
		return v
	}
}

// A locator sets Position, and keeps the least and the greatest that each lane has held.
type locator struct {
	eye             record
	least, greatest [3]vector
}

func newLocator() locator {
	all := func(v float32) [3]vector { return three(func(int) vector { return load(floats(v)) }) }
	return locator{recordParam[kernel.Eye]("e"), all(math.MaxFloat32), all(-math.MaxFloat32)}
}

func (l locator) locate(s record) {
	e, place, depth := l.eye, load(s.field("Place")), load(s.field("W"))
	k := mul(depth, e.all("Spread"))
	test(e.field("Orthographic"))
	unless(build.JEQ, func() { build.VSUBPS(s.field("Z"), e.all("Far"), depth) })
	put := func(c int, v vector) {
		store(s.field("Position", c), v)
		build.VMINPS(l.least[c], v, l.least[c])
		build.VMAXPS(l.greatest[c], v, l.greatest[c])
	}
	put(0, mul(sub(add(toFloat(byteOf(place, 0)), e.all("X")), e.all("CenterX")), k))
	put(1, mul(sub(e.all("CenterY"), add(toFloat(byteOf(place, 1)), e.all("Y"))), k))
	put(2, depth)
}

// Short loops let the CPU overlap more roots and divisions than one long loop
// does. Each has other work to do while it waits for them.
func light() {
	bothWidths("light", "(s *Streams, d *Daylight, e *Eye, lamps *Lamp, shining uint32, n int)", func() {
		anyLamps := func(body func()) {
			build.CMPL(param("shining"), operand.U8(0))
			unless(build.JEQ, body)
		}
		normal := func(s record) [3]vector { return three(func(c int) vector { return load(s.field("Normal", c)) }) }
		places := newLocator()
		overStreams(func(s record) {
			store(s.field("Light", 0), sqrt(add(square(normal(s)), floats(kernel.Tiny))))
			anyLamps(func() { places.locate(s) })
		})
		var least, greatest [3]operand.Mem
		for c := range 3 {
			least[c], greatest[c] = spill(places.least[c]), spill(places.greatest[c])
		}
		sunlight()
		anyLamps(func() {
			eachLamp(func(l record) {
				gap := three(func(c int) vector {
					return sub(clampTo(l.all("Position", c), least[c], greatest[c]), l.all("Position", c))
				})
				where(square(gap), less, mul(l.all("Reach"), l.all("Reach"))).ifAny(func() { lamplight(l) })
			})
		})
		done()
	})
}

// sunlight finds each normal's length in Light.
func sunlight() {
	d := recordParam[kernel.Daylight]("d")
	overStreams(func(s record) {
		scale := div(load(floats(1)), s.field("Light", 0))
		normal := three(func(c int) vector { return mul(scale, s.field("Normal", c)) })
		k := bands(d)(atLeast(dot(normal, func(c int) operand.Op { return d.all("ToSun", c) }), floats(0)))
		for c := range 3 {
			store(s.field("Normal", c), normal[c])
			store(s.field("Light", c), add(d.all("Ambient", c), mul(d.all("Sun", c), k)))
		}
	})
}

// shine works out a lamp's strength at a position, and gives it to use, unless
// the lamp reaches no lane.
func shine(l record, position, normal func(c int) operand.Op, use func(k vector)) {
	to := three(func(c int) vector { return sub(l.all("Position", c), position(c)) })
	distance := square(to)
	left := sub(load(floats(1)), mul(distance, l.all("Falloff")))
	reached := where(left, greater, floats(0))
	reached.ifAny(func() {
		k := mul(div(dot(to, normal), sqrt(add(distance, floats(kernel.Tiny)))), mul(left, left))
		use(bands(l)(atLeast(reached.keep(k), floats(0))))
	})
}

func lamplight(l record) {
	color := three(func(c int) vector { return l.all("Color", c) })
	overStreams(func(s record) {
		stream := func(name string) func(int) operand.Op { return func(c int) operand.Op { return s.field(name, c) } }
		shine(l, stream("Position"), stream("Normal"), func(k vector) {
			for c := range color {
				store(s.field("Light", c), add(mul(color[c], k), s.field("Light", c)))
			}
		})
	})
}

func lightFace() {
	bothWidths("lightFace", "(t *Tile, face *LitFace, e *Eye, lamps *Lamp, value, shining uint32, left, top, right, bottom int)", func() {
		t, face, e, b := recordParam[kernel.Tile]("t"), recordParam[kernel.LitFace]("face"), recordParam[kernel.Eye]("e"), boxParam()
		value := spill(unary(build.VBROADCASTSS)(param("value")))
		build.ANDQ(operand.I8(-width), b.left)
		repeat(build.JLT, func() {
			y, offset := copyWord(b.top), build.GP64()
			build.IMUL3Q(operand.U32(kernel.Stride), y, offset)
			build.ADDQ(b.left, offset)
			across := spill(sub(add(toFloat(addInt(splatWord(b.left), intRamp())), e.all("X")), e.all("CenterX")))
			repeat(build.JLT, func() {
				color, z := t.from(offset).field("Color"), t.from(offset).field("Depth")
				whereEqual(load(color), value).ifAny(func() {
					depth, spread := newVector(), e.all("Spread")
					test(e.field("Orthographic"))
					either(build.JNE, func() { build.VSUBPS(z, e.all("Far"), depth) }, func() {
						build.VDIVPS(z, load(floats(1)), depth)
						build.VMULPS(depth, spread, spread)
					})
					up := sub(e.all("CenterY"), add(toFloat(splatWord(y)), e.all("Y")))
					position := [3]vector{mul(spread, across), mul(up, spread), depth}
					light := three(func(c int) vector { return face.all("Light", c) })
					eachLamp(func(l record) {
						shine(l, func(c int) operand.Op { return position[c] }, func(c int) operand.Op { return face.all("Normal", c) }, func(k vector) {
							for c := range light {
								build.VADDPS(mul(l.all("Color", c), k), light[c], light[c])
							}
						})
					})
					packed := pack(func(c int) vector {
						return atMost(atLeast(add(mul(face.all("Albedo", c), light[c]), face.all("Emissive", c)), floats(0)), floats(255))
					})
					whereEqual(load(color), value).store(color, or(packed, ints(kernel.Shaded)))
				})
				build.ADDQ(operand.U32(kernel.Stride), offset)
				build.INCQ(y)
				build.CMPQ(y, b.bottom)
			})
			build.ADDQ(operand.U8(width), b.left)
			build.CMPQ(b.left, b.right)
		})
		done()
	})
}

// eachLamp visits the lamps whose bits are set in shining, of which there is one at least.
func eachLamp(body func(l record)) {
	rest := build.GP32()
	build.MOVL(param("shining"), rest)
	repeat(build.JNE, func() {
		l, lower := recordAt[kernel.Lamp](build.GP64()), build.GP32()
		address := l.mem.Base.(reg.GPVirtual)
		build.BSFL(rest, address.As32())
		build.IMUL3Q(operand.U32(l.of.Size()), address, address)
		build.ADDQ(param("lamps"), address)
		body(l)
		build.MOVL(rest, lower)
		build.DECL(lower)
		build.ANDL(lower, rest)
	})
}
