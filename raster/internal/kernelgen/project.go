package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/raster/internal/kernel"
)

func project() {
	function("project", "(out *Points, in *display.Positions, n int, p *Projection)")
	out, in, p := recordParam[kernel.Points]("out"), recordParam[display.Positions]("in"), recordParam[kernel.Projection]("p")
	eachVector(func(reg.GPVirtual) {
		point := [3]vector{load(in.field("X")), load(in.field("Y")), load(in.field("Z"))}
		v := three(func(row int) vector {
			return add(dot(point, func(c int) operand.Op { return p.all("Rows", row, c) }), p.all("Rows", row, 3))
		})
		x, y, depth, z := v[0], v[1], v[2], build.YMM()
		test(p.field("Orthographic"))
		either(build.JNE, func() { build.VSUBPS(depth, p.all("Far"), z) }, func() {
			build.VDIVPS(depth, load(floats(1)), z)
			build.VMULPS(z, x, x)
			build.VMULPS(z, y, y)
		})
		valid := compare(depth, greaterOrEqual, p.all("Near"))
		for _, c := range []vector{x, y} {
			valid = and(valid, and(compare(c, greaterOrEqual, floats(0)), compare(c, less, floats(kernel.Reach-1))))
		}
		invalid := xor(valid, ints(math.MaxUint32))
		storeFours(func(lane int) operand.Mem { return out.field(lane) }, [4]vector{or(round(x), invalid), or(round(y), invalid), z, load(ints(0))})
		build.ADDQ(operand.U8(16*width), out.mem.Base)
		build.ADDQ(operand.U8(in.of.Size()), in.mem.Base)
	})
	done()
}
