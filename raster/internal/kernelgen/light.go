package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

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

func sunlight() {
	function("sunlight", "(s *Streams, d *Daylight, n int)")
	d := recordParam[kernel.Daylight]("d")
	banded, one, toSun := bands(d), load(floats(1)), three(func(c int) vector { return d.all("ToSun", c) })
	ambient, sun := three(func(c int) vector { return d.all("Ambient", c) }), three(func(c int) vector { return d.all("Sun", c) })
	normal := func(s record) [3]vector { return three(func(c int) vector { return load(s.field("Normal", c)) }) }
	// Short loops let the CPU overlap more roots and divisions than one long loop does.
	overStreams(func(s record) { store(s.field("Light", 0), sqrt(add(square(normal(s)), floats(kernel.Tiny)))) })
	overStreams(func(s record) {
		scale := div(one, s.field("Light", 0))
		for c := range 3 {
			store(s.field("Normal", c), mul(scale, s.field("Normal", c)))
		}
	})
	eachOfStreams(func(s record) {
		k := banded(atLeast(dot(toSun, func(c int) operand.Op { return s.field("Normal", c) }), floats(0)))
		for c := range 3 {
			store(s.field("Light", c), add(ambient[c], mul(sun[c], k)))
		}
	})
}

func locate() {
	function("locate", "(s *Streams, e *Eye, n int)")
	e := recordParam[kernel.Eye]("e")
	x, y, centerX, centerY, spread := e.all("X"), e.all("Y"), e.all("CenterX"), e.all("CenterY"), e.all("Spread")
	eachOfStreams(func(s record) {
		place, depth := load(s.field("Place")), load(s.field("W"))
		k := mul(depth, spread)
		test(e.field("Orthographic"))
		unless(build.JEQ, func() { build.VSUBPS(s.field("Z"), e.all("Far"), depth) })
		store(s.field("Position", 0), mul(sub(add(toFloat(byteOf(place, 0)), x), centerX), k))
		store(s.field("Position", 1), mul(sub(centerY, add(toFloat(byteOf(place, 1)), y)), k))
		store(s.field("Position", 2), depth)
	})
}

func lamplight() {
	function("lamplight", "(s *Streams, l *Lamp, n int)")
	l := recordParam[kernel.Lamp]("l")
	banded, position := bands(l), three(func(c int) vector { return l.all("Position", c) })
	one, falloff, color := load(floats(1)), l.all("Falloff"), three(func(c int) vector { return l.all("Color", c) })
	eachOfStreams(func(s record) {
		to := three(func(c int) vector { return sub(position[c], s.field("Position", c)) })
		distance := square(to)
		left := sub(one, mul(distance, falloff))
		reached := compare(left, greater, floats(0))
		ifAny(reached, func() {
			facing := dot(to, func(c int) operand.Op { return s.field("Normal", c) })
			k := mul(div(facing, sqrt(add(distance, floats(kernel.Tiny)))), mul(left, left))
			k = banded(atLeast(and(k, reached), floats(0)))
			for c := range to {
				store(s.field("Light", c), add(mul(color[c], k), s.field("Light", c)))
			}
		})
	})
}
