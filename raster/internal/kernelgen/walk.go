package main

import (
	"math/bits"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// inEachFour repeats four lanes along a vector.
func inEachFour(from operand.Mem) vector {
	r := newVector()
	if avx512() {
		build.VBROADCASTI32X4(from, r)
	} else {
		build.VBROADCASTI128(from, r)
	}
	return r
}

// edgeValues is the twin of Triangle.Edge, with an edge in three of each four lanes.
func edgeValues(dx, dy, toX, toY vector) vector {
	values, abs, sign := newVector(), unary(build.VPABSD), func(v vector) vector { return binary(build.VPSRAD)(v, operand.U8(31)) }
	bias := sign(subInt(subInt(addInt(dx, dx), sign(subInt(load(ints(0)), dy))), ints(1)))
	// A small triangle's products fit 32 bits.
	testZero(and(or(or3(abs(dx), abs(dy), abs(toX)), abs(toY)), lanes(func(i int) uint32 { return [...]uint32{0xffff8000, 0}[i%4/3] })))
	either(build.JNE, func() {
		slot := local(16)
		inWidth(8, func() { store128(slot, wideEdgeValues(dx, dy, toX, toY, bias)) })
		store(values, inEachFour(slot))
	}, func() {
		build.VPSRAD(operand.U8(8), addInt(addInt(mulInt(dx, toX), bias), mulInt(dy, toY)), values)
	})
	return values
}

// wideEdgeValues works in float64, which holds any triangle's products exactly.
func wideEdgeValues(dx, dy, toX, toY, bias vector) vector {
	value := addDoubles(addDoubles(mulDoubles(toDoubles(dx), toDoubles(toX)), toDoubles(bias)), mulDoubles(toDoubles(dy), toDoubles(toY)))
	value = wholeDoubles(mulDoubles(value, doubles(1.0/256)))
	return doublesToInts(binary(build.VMINPD)(binary(build.VMAXPD)(value, doubles(-1<<30)), doubles(1<<30)))
}

// A walker visits the pixels of a triangle's box, in columns one vector wide.
type walker struct {
	t, tri         record
	box            box
	rows           reg.GPVirtual
	dx, dy, values vector // the edges, at the box's corner
	fromX, fromY   vector // the box's corner, from the triangle's first

	startColumn func(top reg.GPVirtual) // if set, given the row at which it starts
	endColumn   func()                  // if set
	// visit gets the offset of some pixels in the tile, their Z, the depths
	// there, and those that the triangle covers and is nearer at.
	visit func(offset reg.GPVirtual, z, depth vector, wins mask)
}

// walk leaves the box's left side past the last column that it visited.
func (w walker) walk() {
	defer func(was int) { frameUsed = was }(frameUsed)
	t, tri, b := w.t, w.tri, w.box
	b.align()
	const next = 1 | 2<<2
	xs, ys := inEachFour(tri.field("X")), inEachFour(tri.field("Y"))
	w.rows = b.rows()
	w.dx, w.dy = subInt(ys, pick(ys, next)), subInt(pick(xs, next), xs)
	toX, toY := subInt(centre(t.field("X"), b.left), xs), subInt(centre(t.field("Y"), b.top), ys)
	w.values = edgeValues(w.dx, w.dy, toX, toY)
	w.fromX, w.fromY = offsetOf(laneOf(toX, 0)), offsetOf(laneOf(toY, 0))
	past := build.GP64()
	build.LEAQ(at(b.left).Offset(width), past)
	build.CMPQ(past, b.right)
	either(build.JLT, w.columns, w.oneColumn)
}

// down visits a column's rows. rowZ gives a row's part of Z.
func (w *walker) down(edges, steps [3]vector, fromX vector, row, end reg.GPVirtual, rowZ func() vector) {
	top, offset := build.GP64(), build.GP64()
	build.LEAQ(at(w.box.top).Idx(row, 1), top)
	if w.startColumn != nil {
		w.startColumn(top)
	}
	build.IMUL3Q(operand.U32(kernel.Stride), top, offset)
	build.ADDQ(w.box.left, offset)
	zAcross := mul(fromX, w.tri.all("Z.DX"))
	repeat(build.JLT, func() {
		z, depth := add(rowZ(), zAcross), load(w.t.from(offset).field("Depth"))
		w.visit(offset, z, depth, nearerInside(z, depth, or3(edges[0], edges[1], edges[2])))
		for i := range edges {
			build.VPADDD(steps[i], edges[i], edges[i])
		}
		build.ADDQ(operand.U32(kernel.Stride), offset)
		build.INCQ(row)
		build.CMPQ(row, end)
	})
}

// nearerInside picks the lanes where z is nearer and no edge is negative. Its mask is not fit for keep.
func nearerInside(z, depth, edges vector) mask {
	if avx512() {
		return maskOf(build.VPTESTNMD, ints(1<<31), edges).andWhere(z, greater, depth)
	}
	return mask{notAnd(edges, compare(z, greater, depth))}
}

// oneColumn is for the many small triangles, whose cost is mostly in starting.
func (w *walker) oneColumn() {
	edges := three(func(i int) vector { return addInt(laneOf(w.values, i), mulInt(laneOf(w.dx, i), intRamp())) })
	zAt, zDY, fromY := w.tri.all("Z.At"), w.tri.all("Z.DY"), load(w.fromY)
	w.down(edges, three(func(i int) vector { return laneOf(w.dy, i) }), add(w.fromX, floatRamp()), zeroWord(), w.rows, func() vector {
		z := add(mul(fromY, zDY), zAt)
		build.VADDPS(floats(1), fromY, fromY)
		return z
	})
	build.ADDQ(operand.U8(width), w.box.left)
}

// rowsReached finds, for each column, the rows that the triangle may touch. Knowing
// them early also hides the cost of mispredicting where each column ends.
func (w *walker) rowsReached() (firsts, ends operand.Mem) {
	count := max(width, kernel.Width/width)
	firsts, ends = local(4*count), local(4*count)
	// byEdge gives one edge's value in every lane. Loading it spares a register and a shuffle.
	byEdge := func(v vector) func(i int) vector {
		slot := local(16)
		store128(slot, v)
		return func(i int) vector { return splat(slot.Offset(4 * i)) }
	}
	across := shiftLeft(w.dx, bits.TrailingZeros(uint(width)))
	step, greatest := byEdge(across), byEdge(addInt(w.values, greatestInt(subInt(across, w.dx), ints(0))))
	perRow := byEdge(div(load(floats(-1)), toFloat(w.dy)))
	from := func(column int) {
		rows := toFloat(splatWord(w.rows))
		first, end := load(floats(0)), rows
		for i := range 3 {
			value := addInt(greatest(i), mulInt(step(i), lanes(func(lane int) uint32 { return uint32(column + lane) })))
			crossing, falling := mul(toFloat(value), perRow(i)), whereNegative(laneOf(w.dy, i))
			first = atLeast(falling.choose(first, crossing), first)
			end = atMost(falling.choose(crossing, end), end)
		}
		// A hundredth of a row is far more than the error in a crossing.
		store(firsts.Offset(4*column), round(atMost(add(first, floats(0.49)), rows)))
		store(ends.Offset(4*column), round(clampTo(add(end, floats(0.51)), floats(0), rows)))
	}
	from(0)
	if count > width {
		past := build.GP64()
		build.LEAQ(at(w.box.left).Offset(width*width), past)
		build.CMPQ(past, w.box.right)
		unless(build.JGE, func() { from(width) })
	}
	return firsts, ends
}

func (w *walker) columns() {
	// Each row's part of Z is worked out once, for all the columns.
	rowZ, fromY := local(4*kernel.Height), add(w.fromY, floatRamp())
	for row := 0; row < kernel.Height; row += width {
		store(rowZ.Offset(4*row), add(mul(fromY, w.tri.all("Z.DY")), w.tri.all("Z.At")))
		fromY = add(fromY, floats(float32(width)))
	}
	firsts, ends := w.rowsReached()
	var across [3]operand.Op
	for i := range across {
		across[i] = spill(mulInt(laneOf(w.dx, i), intRamp()))
	}
	step, dy, column := spill(shiftLeft(w.dx, bits.TrailingZeros(uint(width)))), spill(w.dy), zeroWord()
	steps, fromX := three(func(i int) vector { return laneOf(w.dy, i) }), add(w.fromX, floatRamp())
	repeat(build.JLT, func() {
		row, end := field32(firsts.Idx(column, 4)), field32(ends.Idx(column, 4))
		build.CMPQ(row, end)
		unless(build.JGE, func() {
			values := addInt(mulInt(splat(firsts.Idx(column, 4)), dy), w.values)
			edges := three(func(i int) vector { return addInt(laneOf(values, i), across[i]) })
			w.down(edges, steps, fromX, row, end, func() vector { return splat(rowZ.Idx(row, 4)) })
		})
		build.VPADDD(step, w.values, w.values)
		build.VADDPS(floats(float32(width)), fromX, fromX)
		if w.endColumn != nil {
			w.endColumn()
		}
		build.INCQ(column)
		build.ADDQ(operand.U8(width), w.box.left)
		build.CMPQ(w.box.left, w.box.right)
	})
}
