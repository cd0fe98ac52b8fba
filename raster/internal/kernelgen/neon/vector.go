package neon

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// alike has the instructions that NEON has too.
var alike = map[string]string{
	"VADDPS": "fadd.4s", "VSUBPS": "fsub.4s", "VMULPS": "fmul.4s", "VDIVPS": "fdiv.4s", "VSQRTPS": "fsqrt.4s",
	"VADDPD": "fadd.2d", "VMULPD": "fmul.2d", "VDIVPD": "fdiv.2d", "VCVTDQ2PS": "scvtf.4s",
	"VCVTPS2DQ": "fcvtns.4s", // differs out of range, where no kernel keeps the result
	"VPAND":     "and.16b", "VPOR": "orr.16b", "VPXOR": "eor.16b",
	"VPADDD": "add.4s", "VPSUBD": "sub.4s", "VPMULLD": "mul.4s", "VPABSD": "abs.4s",
	"VPCMPGTD": "cmgt.4s", "VPCMPEQD": "cmeq.4s", "VPMINUD": "umin.4s", "VPMAXSD": "smax.4s", "VPMINSD": "smin.4s",
	"VPADDW": "add.8h", "VPSUBW": "sub.8h", "VPMULLW": "mul.8h",
	"VPMULHRSW": "sqrdmulh.8h", // differs only for -32768 squared
	"VPADDUSB":  "uqadd.16b", "VPSUBUSB": "uqsub.16b", "VPMINUB": "umin.16b", "VPMAXUB": "umax.16b",
	"VPUNPCKLDQ": "zip1.4s", "VUNPCKLPS": "zip1.4s", "VUNPCKHPS": "zip2.4s",
}

func (f *function) pairOf(op operand.Op) pair {
	if m, ok := op.(operand.Mem); ok {
		return f.loadPair(m)
	}
	return f.get(op.(reg.Register))
}

func (f *function) lowHalf(op operand.Op) value {
	if m, ok := op.(operand.Mem); ok {
		return f.loadHalf(m)
	}
	return f.pairOf(op)[0]
}

func isHalf(op operand.Op) bool { return op.(reg.Register).Size() == 16 }

// put writes a result. As on x86, writing a low half clears the high one.
func (f *function) put(to operand.Op, low, high value) {
	if isHalf(to) {
		high = f.constant(quad{})
	}
	f.set(to, low, high)
}

// vector translates an instruction on vectors.
func (f *function) vector(opcode string, ops []operand.Op) bool {
	if f.transfer(opcode, ops) || f.across(opcode, ops) {
		return true
	}
	sources := ops[:len(ops)-1]
	n, hasImmediate := immediate(ops[0])
	if hasImmediate {
		sources = sources[1:]
	}
	// Go's assembly gives the sources in reverse.
	var halves [2][]value
	for i := range sources {
		p := f.pairOf(sources[len(sources)-1-i])
		halves[0], halves[1] = append(halves[0], p[0]), append(halves[1], p[1])
	}
	low := f.half(opcode, n, halves[0])
	if opcode == "VPBLENDD" {
		n >>= 4
	}
	f.put(ops[len(ops)-1], low, f.half(opcode, n, halves[1]))
	return low != 0
}

// half does one half of an instruction whose halves do not meet. It returns 0 if it cannot.
func (f *function) half(opcode string, n int, in []value) value {
	if name, ok := alike[opcode]; ok {
		return f.op(name, in...)
	}
	a, b := in[0], in[min(1, len(in)-1)]
	switch opcode {
	case "VPANDN":
		return f.op("bic.16b", b, a)
	case "VMAXPS", "VMINPS":
		return f.limit(opcode == "VMAXPS", a, b)
	case "VMAXPD":
		return f.choose(f.op("fcmgt.2d", a, b), a, b)
	case "VMINPD":
		return f.choose(f.op("fcmgt.2d", b, a), a, b)
	case "VCMPPS":
		return f.compare(n, a, b)
	case "VBLENDVPS":
		// The value that is replaced is mostly needed no more, and the mask often is.
		if _, ok := f.constants[a]; ok {
			return f.choose(f.signs(in[2]), b, a)
		}
		return f.insert(f.signs(in[2]), b, a)
	case "VCVTTPS2DQ":
		// NEON saturates and takes NaN to 0, where the twins give the least integer.
		return f.choose(f.op("facgt.4s", f.constant(all(math.Float32bits(1<<31))), a), f.op("fcvtzs.4s", a), f.constant(all(1<<31)))
	case "VROUNDPS", "VROUNDPD":
		if n == roundDown {
			return f.op(map[string]string{"VROUNDPS": "frintm.4s", "VROUNDPD": "frintm.2d"}[opcode], a)
		}
	case "VPSLLD":
		return f.pure(vector, fmt.Sprintf("VSHL $%d, V{1}.S4, V{0}.S4", n), a)
	case "VPSLLW":
		return f.pure(vector, fmt.Sprintf("VSHL $%d, V{1}.H8, V{0}.H8", n), a)
	case "VPSRLD":
		return f.pure(vector, fmt.Sprintf("VUSHR $%d, V{1}.S4, V{0}.S4", n), a)
	case "VPSRLW":
		return f.pure(vector, fmt.Sprintf("VUSHR $%d, V{1}.H8, V{0}.H8", n), a)
	case "VPSRAD":
		return f.encoded(0x4f000400|uint32(64-n)<<16, fmt.Sprintf("sshr v{0}.4s, v{1}.4s, #%d", n), a)
	case "VPSLLVD":
		return f.op("ushl.4s", a, f.count(b))
	case "VPSRLVD":
		return f.op("ushl.4s", a, f.op("neg.4s", f.count(b)))
	case "VPSRAVD":
		return f.op("sshl.4s", a, f.op("neg.4s", f.count(b)))
	case "VPMADDWD":
		return f.op("addp.4s", f.encoded(0x0e60c000, "smull v{0}.4s, v{1}.4h, v{2}.4h", a, b), f.encoded(0x4e60c000, "smull2 v{0}.4s, v{1}.8h, v{2}.8h", a, b))
	case Div255:
		return f.roundedHigh(f.onto(a, 0x6f183400, "ursra v{0}.8h, v{1}.8h, #8", a))
	case MulBytes:
		low, high := f.encoded(0x2e20c000, "umull v{0}.8h, v{1}.8b, v{2}.8b", a, b), f.encoded(0x6e20c000, "umull2 v{0}.8h, v{1}.16b, v{2}.16b", a, b)
		low = f.encoded(0x2e204000, "raddhn v{0}.8b, v{1}.8h, v{2}.8h", low, f.roundedHigh(low))
		return f.onto(low, 0x6e204000, "raddhn2 v{0}.16b, v{1}.8h, v{2}.8h", high, f.roundedHigh(high))
	}
	return f.shuffle(opcode, n, a, b)
}

const roundDown = 0x09

func (f *function) roundedHigh(v value) value {
	return f.encoded(0x6f182400, "urshr v{0}.8h, v{1}.8h, #8", v)
}

// count limits a shift, of which NEON reads only the low byte, as signed.
func (f *function) count(v value) value { return f.op("umin.4s", v, f.constant(all(32))) }

// insert is choose, but overwrites no in place of the mask.
func (f *function) insert(mask, yes, no value) value {
	return f.onto(no, 0, "VBIT V{2}.B16, V{1}.B16, V{0}.B16", yes, mask)
}

func (f *function) choose(mask, yes, no value) value {
	return f.onto(mask, 0x6e601c00, "bsl v{0}.16b, v{1}.16b, v{2}.16b", yes, no)
}

// signs spreads each lane's sign over it.
func (f *function) signs(v value) value {
	if f.masks[v] {
		return v
	}
	return f.encoded(0x4ea0a800, "cmlt v{0}.4s, v{1}.4s, #0", v)
}

func (f *function) compare(how int, a, b value) value {
	switch how {
	case 0x00:
		return f.op("fcmeq.4s", a, b)
	case 0x11:
		return f.op("fcmgt.4s", b, a)
	case 0x12:
		return f.op("fcmge.4s", b, a)
	case 0x1d:
		return f.op("fcmge.4s", a, b)
	case 0x1e:
		return f.op("fcmgt.4s", a, b)
	}
	return 0
}

// limit gives b unless a is beyond it, so b for a NaN and between zeros. NEON's
// own instruction agrees if a cannot signal, and b is a number whose zero would win.
func (f *function) limit(greatest bool, a, b value) value {
	q, same := f.constants[b]
	for _, lane := range q {
		size := lane &^ (1 << 31)
		same = same && size <= 0x7f800000 && (size != 0 || greatest && lane == 0)
	}
	switch same = same && f.quiet[a]; {
	case same && greatest:
		return f.op("fmaxnm.4s", a, b)
	case same:
		return f.op("fminnm.4s", a, b)
	case greatest:
		return f.choose(f.op("fcmgt.4s", a, b), a, b)
	}
	return f.choose(f.op("fcmgt.4s", b, a), a, b)
}

// transfer translates what moves a vector between memory and registers.
func (f *function) transfer(opcode string, ops []operand.Op) bool {
	from, fromMemory := ops[0].(operand.Mem)
	to, toMemory := ops[1].(operand.Mem)
	both := func(v value) { f.put(ops[1], v, v) }
	switch {
	case opcode == "VMOVUPS" && toMemory && isHalf(ops[0]):
		f.storeHalf(f.lowHalf(ops[0]), to)
	case opcode == "VMOVUPS" && toMemory:
		f.storePair(f.pairOf(ops[0]), to)
	case opcode == "VMOVUPS" && isHalf(ops[1]), opcode == "VBROADCASTI128":
		both(f.lowHalf(ops[0]))
	case opcode == "VMOVUPS":
		p := f.pairOf(ops[0])
		f.put(ops[1], p[0], p[1])
	case opcode == "VMOVQ" && toMemory:
		f.store(f.lowHalf(ops[0]), to, 8)
	case opcode == "VMOVD" && !toMemory && !isHalf(ops[1]):
		f.set(ops[1], f.pure(general, "FMOVS F{1}, R{0}", f.lowHalf(ops[0])))
	case opcode == "VMOVD" && !toMemory:
		both(f.pure(vector, "FMOVS R{1}, F{0}", f.word(ops[0], 4)))
	case opcode == "VPBROADCASTQ" && fromMemory:
		both(f.fetch(vector, "VLD1R (R{1}), [V{0}.D2]", f.address(from)))
	case opcode == "VPBROADCASTD", opcode == "VBROADCASTSS":
		switch {
		case !fromMemory:
			both(f.lane(f.lowHalf(ops[0]), 0))
		case isParameter(from):
			both(f.pure(vector, "VDUP R{1}, V{0}.S4", f.word(from, 4)))
		default:
			both(f.fetch(vector, "VLD1R (R{1}), [V{0}.S4]", f.address(from)))
		}
	case opcode == "VPMOVZXBD" && fromMemory:
		bytes := f.load(vector, from, int(ops[1].(reg.Register).Size()/4))
		widen := func(first uint32) value {
			const none = 0x80808000
			return f.table(bytes, f.constant(quad{none | first, none | (first + 1), none | (first + 2), none | (first + 3)}))
		}
		f.put(ops[1], widen(0), widen(4))
	case opcode == "VPGATHERDD": // of every lane
		base, indices := f.plus(f.baseOf(to)), f.get(to.Index)
		f.put(ops[2], f.gather(base, indices[0]), f.gather(base, indices[1]))
	default:
		return false
	}
	return true
}
