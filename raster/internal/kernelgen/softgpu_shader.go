package main

import (
	"math"
	"unsafe"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	soft "github.com/tickshot/tickshot/internal/softgpu/kernel"
)

// A softTexture is a soft.Texture, with the address of its first texel within the border.
type softTexture struct {
	record
	origin reg.GPVirtual
}

func textureAt(mem operand.Mem) softTexture {
	t := softTexture{record: recordAt[soft.Texture](mem.Base)}
	t.mem = mem
	t.origin = copyWord(t.field("Pixels"))
	build.LEAQ(at(t.origin).Idx(field32(t.field("Stride")), 4).Offset(4), t.origin)
	return t
}

func (t softTexture) limit(v vector, size string) vector { return clampTo(v, floats(-1), t.all(size)) }

func (t softTexture) index(x, y vector) vector {
	return addInt(mulInt(truncate(y), t.all("Stride")), truncate(x))
}

func (t softTexture) gather(index vector, offset int) vector {
	// Both are loaded first, so that neither shares a register with the index.
	all, texels := load(ints(math.MaxUint32)), load(ints(0))
	build.VPGATHERDD(all, at(t.origin).Idx(index, 4).Offset(offset), texels)
	return texels
}

func (t softTexture) nearest(x, y operand.Op) vector {
	return t.gather(t.index(t.limit(roundDown(x), "Width"), t.limit(roundDown(y), "Height")), 0)
}

func seriesOf(x vector, terms []float32) vector {
	sum := add(mul(x, floats(terms[0])), floats(terms[1]))
	for _, term := range terms[2:] {
		sum = add(mul(sum, x), floats(term))
	}
	return sum
}

func sineOf(x, quarters vector) vector {
	q := roundDown(add(mul(x, floats(2/math.Pi)), floats(0.5)))
	for _, part := range soft.HalfPi {
		x = sub(x, mul(q, floats(part)))
	}
	x = clampTo(x, floats(-1), floats(1))
	quarters = addInt(truncate(q), quarters)
	square := mul(x, x)
	y := choose(shiftLeft(quarters, 31), seriesOf(square, soft.CosSeries[:]), add(mul(mul(seriesOf(square, soft.SinSeries[:]), square), x), x))
	return xor(y, and(shiftLeft(quarters, 30), ints(soft.SignBit)))
}

func exp2Of(x vector) vector {
	x = clampTo(x, floats(-127), floats(128))
	whole := roundDown(add(x, floats(0.5)))
	return mul(seriesOf(sub(x, whole), soft.Exp2Series[:]), shiftLeft(addInt(truncate(whole), ints(127)), 23))
}

func log2Of(x vector) vector {
	exponent := binary(build.VPSRAD)(subInt(x, ints(soft.HalfRootTwo)), operand.U8(23))
	m := subInt(x, shiftLeft(exponent, 23))
	t := div(sub(m, floats(1)), add(m, floats(1)))
	y := add(mul(seriesOf(mul(t, t), soft.Log2Series[:]), t), toFloat(exponent))
	undefined := choose(compare(x, equalTo, floats(0)), ints(soft.MinusInfinity), load(ints(soft.NaN)))
	return choose(compare(x, greater, floats(0)), y, undefined)
}

// quotientOf divides whole numbers as float64, which is exact.
func quotientOf(a, b operand.Mem) vector {
	var parts [2]reg.VecVirtual
	for i := range parts {
		toDouble := unary(build.VCVTDQ2PD)
		parts[i] = build.YMM()
		build.VCVTTPD2DQY(binary(build.VDIVPD)(toDouble(a.Offset(16*i)), toDouble(b.Offset(16*i))), parts[i].AsX())
	}
	build.VINSERTI128(operand.U8(1), parts[1].AsX(), parts[0], parts[0])
	return parts[0]
}

const (
	equalTo     = 0x00
	lessOrEqual = 0x12
)

// A laneOp computes one vector of an instruction from those of its operands.
type laneOp struct {
	operands int
	compute  func(o [3]operand.Mem) vector
}

func laneOpOf(op soft.Op, in record) laneOp {
	one := func(f func(a vector) vector) laneOp {
		return laneOp{1, func(o [3]operand.Mem) vector { return f(load(o[0])) }}
	}
	two := func(f func(a vector, b operand.Op) vector) laneOp {
		return laneOp{2, func(o [3]operand.Mem) vector { return f(load(o[0]), o[1]) }}
	}
	comparison := func(how int) laneOp { return two(func(a vector, b operand.Op) vector { return compare(a, how, b) }) }
	shiftEachLeft := binary(build.VPSLLVD)
	switch op {
	case soft.MulAdd:
		return laneOp{3, func(o [3]operand.Mem) vector { return add(mul(load(o[0]), o[1]), o[2]) }}
	case soft.Select:
		return laneOp{3, func(o [3]operand.Mem) vector { return choose(load(o[0]), o[1], load(o[2])) }}
	case soft.IntDiv:
		return laneOp{2, func(o [3]operand.Mem) vector { return quotientOf(o[0], o[1]) }}
	case soft.IntLess:
		return laneOp{2, func(o [3]operand.Mem) vector { return greaterInt(load(o[1]), o[0]) }}
	case soft.Sine:
		quarters := in.all("Arg")
		return one(func(a vector) vector { return sineOf(a, quarters) })
	case soft.Texel:
		address := field32(in.field("Arg"))
		build.IMUL3Q(operand.U32(unsafe.Sizeof(soft.Texture{})), address, address)
		build.ADDQ(param("textures"), address)
		texture := textureAt(at(address))
		return laneOp{2, func(o [3]operand.Mem) vector { return texture.nearest(o[0], o[1]) }}
	case soft.Channel:
		shift := in.all("Arg")
		return one(func(a vector) vector {
			return mul(toFloat(and(binary(build.VPSRLVD)(a, shift), ints(0xff))), floats(1.0/255))
		})
	case soft.Level:
		shift := in.all("Arg")
		return two(func(a vector, b operand.Op) vector {
			return or(shiftEachLeft(round(mul(clampTo(a, floats(0), floats(1)), floats(255))), shift), b)
		})
	}
	return map[soft.Op]laneOp{
		soft.Add: two(add), soft.Sub: two(sub), soft.Mul: two(mul), soft.Div: two(div),
		soft.Min: two(atMost), soft.Max: two(atLeast),
		soft.Less: comparison(less), soft.LessEqual: comparison(lessOrEqual), soft.Equal: comparison(equalTo),
		soft.And: two(and), soft.Or: two(or), soft.Xor: two(xor), soft.AndNot: two(notAnd),
		soft.IntAdd: two(addInt), soft.IntSub: two(subInt), soft.IntMul: two(mulInt), soft.IntEqual: two(equalInt),
		soft.ShiftLeft: two(shiftEachLeft), soft.ShiftRight: two(binary(build.VPSRAVD)),
		soft.Floor: one(func(a vector) vector { return roundDown(a) }), soft.Sqrt: one(func(a vector) vector { return sqrt(a) }),
		soft.ToInt: one(func(a vector) vector { return truncate(a) }), soft.ToFloat: one(func(a vector) vector { return toFloat(a) }),
		soft.Move: one(func(a vector) vector { return a }), soft.Exp2: one(exp2Of), soft.Log2: one(log2Of),
	}[op]
}

func runShader() {
	function("run", "(code *Instruction, n int, memory *uint32, textures *[4]Texture, chunks int)")
	in, n, memory := recordParam[soft.Instruction]("code"), word("n"), word("memory")
	execute := func(op soft.Op) {
		lanes := laneOpOf(op, in)
		names := []string{"Dst", "A", "B", "C"}[:1+lanes.operands]
		var places []reg.GPVirtual
		for _, name := range names {
			place := field32(in.field(name, "Offset"))
			build.ADDQ(memory, place)
			places = append(places, place)
		}
		chunks := word("chunks")
		repeat(build.JGT, func() {
			for offset := 0; offset < 4*soft.Chunk; offset += 32 {
				var operands [3]operand.Mem
				for i, place := range places[1:] {
					operands[i] = at(place).Offset(offset)
				}
				store(at(places[0]).Offset(offset), lanes.compute(operands))
			}
			for i, place := range places {
				build.ADDQ(field32(in.field(names[i], "Step")), place)
			}
			build.DECQ(chunks)
		})
	}
	repeat(build.JGT, func() {
		op := field32(in.field("Op"))
		next, toNext := newLabel()
		var dispatch func(first, end soft.Op)
		dispatch = func(first, end soft.Op) {
			if end == first+1 {
				execute(first)
				build.JMP(toNext)
				return
			}
			middle := (first + end) / 2
			if first == 0 && end > soft.Div {
				middle = soft.Div
			}
			build.CMPQ(op, operand.U8(middle))
			unless(build.JGE, func() { dispatch(first, middle) })
			dispatch(middle, end)
		}
		dispatch(0, soft.OpCount)
		build.Label(next)
		build.ADDQ(operand.U8(unsafe.Sizeof(soft.Instruction{})), in.mem.Base)
		build.DECQ(n)
	})
	done()
}

func anyMask() {
	function("any", "(masks *uint32, n int) bool")
	masks, found := word("masks"), load(ints(0))
	eachVector(func(i reg.GPVirtual) { build.VPOR(at(masks).Idx(i, 4), found, found) })
	result := build.GP8()
	build.VPTEST(found, found)
	build.SETNE(result)
	build.Store(result, build.ReturnIndex(0))
	done()
}

// eachRecord runs body on each of some records, whose count is above 0.
func eachRecord[T any](first, count string, body func(r record)) {
	r, n := recordParam[T](first), word(count)
	repeat(build.JGT, func() {
		body(r)
		build.ADDQ(operand.U8(r.of.Size()), r.mem.Base)
		build.DECQ(n)
	})
}

func interpolateInputs() {
	function("interpolate", "(memory *uint32, inputs *Input, inputCount int, spans *Span, spanCount int)")
	eachRecord[soft.Input]("inputs", "inputCount", func(input record) {
		register := field32(input.field("Offset"))
		build.ADDQ(param("memory"), register)
		dx, dy, base := input.all("DX"), input.all("DY"), input.all("Base")
		eachRecord[soft.Span]("spans", "spanCount", func(span record) {
			lane, left := field32(span.field("From")), field32(span.field("N"))
			x, row := add(span.all("X"), floatRamp()), add(mul(dy, span.all("Y")), base)
			repeat(build.JGT, func() {
				store(at(register).Idx(lane, 4), add(mul(dx, x), row))
				build.VADDPS(floats(8), x, x)
				build.ADDQ(operand.U8(8), lane)
				build.SUBQ(operand.U8(8), left)
			})
		})
	})
	done()
}
