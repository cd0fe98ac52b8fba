package neon

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/operand"
)

// table picks bytes of a vector, and 0 for an index past them.
func (f *function) table(of, indices value) value {
	return f.pure(vector, "VTBL V{2}.B16, [V{1}.B16], V{0}.B16", of, indices)
}

// twoTables picks bytes of two vectors, given indices for each.
func (f *function) twoTables(first, firstIndices, second, secondIndices value) value {
	return f.onto(f.table(first, firstIndices), 0x4e001000, "tbx v{0}.16b, {v{1}.16b}, v{2}.16b", second, secondIndices)
}

func (f *function) lane(v value, lane int) value {
	return f.pure(vector, fmt.Sprintf("VDUP V{1}.S[%d], V{0}.S4", lane), v)
}

// picks makes indices for some lanes from two bits each.
func (f *function) picks(order, first, end int) value {
	return f.constant(bytesQuad(func(i int) int {
		if i/4 < first || i/4 >= end {
			return 0x80
		}
		return order>>(i/4*2)&3*4 + i%4
	}))
}

// shuffle is half, for the instructions that move lanes.
func (f *function) shuffle(opcode string, n int, a, b value) value {
	switch {
	case opcode == "VPSHUFB": // no kernel has an index from 16 to 127
		return f.table(a, b)
	case opcode == "VPSHUFD" && n%0x55 == 0:
		return f.lane(a, n&3)
	case opcode == "VPSHUFD":
		return f.table(a, f.picks(n, 0, 4))
	case opcode == "VSHUFPS" && n == 0x88:
		return f.op("uzp1.4s", a, b)
	case opcode == "VSHUFPS" && n == 0xdd:
		return f.op("uzp2.4s", a, b)
	case opcode == "VSHUFPS":
		return f.twoTables(a, f.picks(n, 0, 2), b, f.picks(n, 2, 4))
	case opcode == "VPSLLDQ":
		return f.pure(vector, fmt.Sprintf("VEXT $%d, V{2}.B16, V{1}.B16, V{0}.B16", 16-n), f.constant(quad{}), a)
	case opcode == "VPBLENDW":
		return f.insert(f.constant(bytesQuad(func(i int) int { return -(n >> (i / 2) & 1) })), b, a)
	case opcode == "VPBLENDD":
		for lane := 0; lane < 4; lane++ {
			if lane%2 == 0 && n>>lane&3 == 3 {
				a = f.onto(a, 0, fmt.Sprintf("VMOV V{1}.D[%d], V{0}.D[%[1]d]", lane/2), b)
				lane++
			} else if n>>lane&1 != 0 {
				a = f.onto(a, 0, fmt.Sprintf("VMOV V{1}.S[%d], V{0}.S[%[1]d]", lane), b)
			}
		}
		return a
	}
	return 0
}

// across translates the instructions whose halves meet.
func (f *function) across(opcode string, ops []operand.Op) bool {
	to := ops[len(ops)-1]
	n, _ := immediate(ops[0])
	switch {
	case opcode == "VEXTRACTI128" && n == 1:
		if memory, ok := to.(operand.Mem); ok {
			f.storeHalf(f.pairOf(ops[1])[1], memory)
		} else {
			f.put(to, f.pairOf(ops[1])[1], 0)
		}
	case opcode == "VINSERTI128" && n == 1:
		f.put(to, f.lowHalf(ops[2]), f.lowHalf(ops[1]))
	case opcode == "VPERM2I128" && n == 0x08:
		f.put(to, f.constant(quad{}), f.lowHalf(ops[2]))
	case opcode == "VPERM2I128" && n == 0x01:
		p := f.pairOf(ops[2])
		f.put(to, p[1], p[0])
	case opcode == "VPERMD":
		of, indices := f.pairOf(ops[0]), f.pairOf(ops[1])
		f.put(to, f.permute(of, indices[0]), f.permute(of, indices[1]))
	case opcode == "VCVTDQ2PD":
		v := f.lowHalf(ops[0])
		f.put(to, f.op("scvtf.2d", f.encoded(0x0f20a400, "sxtl v{0}.2d, v{1}.2s", v)), f.op("scvtf.2d", f.encoded(0x4f20a400, "sxtl2 v{0}.2d, v{1}.4s", v)))
	case opcode == "VCVTPD2PSY":
		p := f.pairOf(ops[0])
		f.put(to, f.onto(f.encoded(0x0e616800, "fcvtn v{0}.2s, v{1}.2d", p[0]), 0x4e616800, "fcvtn2 v{0}.4s, v{1}.2d", p[1]), 0)
	case opcode == "VCVTPD2DQY": // of values in range
		p := f.pairOf(ops[0])
		f.put(to, f.op("uzp1.4s", f.op("fcvtns.2d", p[0]), f.op("fcvtns.2d", p[1])), 0)
	case opcode == "VCVTTPD2DQY":
		p, top := f.pairOf(ops[0]), uint32(math.Float64bits(1<<31)>>32)
		limit := f.constant(quad{0, top, 0, top})
		within := f.op("uzp1.4s", f.op("facgt.2d", limit, p[0]), f.op("facgt.2d", limit, p[1]))
		f.put(to, f.choose(within, f.op("uzp1.4s", f.op("fcvtzs.2d", p[0]), f.op("fcvtzs.2d", p[1])), f.constant(all(1<<31))), 0)
	case opcode == "VMOVMSKPS":
		p, weights := f.pairOf(ops[0]), quad{1 | 2<<16, 4 | 8<<16, 16 | 32<<16, 64 | 128<<16}
		if isHalf(ops[0]) {
			p[1], weights[2], weights[3] = p[0], 0, 0
		}
		set := f.op("and.16b", f.op("uzp1.8h", f.signs(p[0]), f.signs(p[1])), f.constant(weights))
		f.set(to, f.pure(general, "FMOVS F{1}, R{0}", f.pure(vector, "VADDV V{1}.H8, V{0}", set)))
	case opcode == "VTESTPS":
		v := f.common(f.pairOf(ops[0]), f.pairOf(ops[1]))
		f.testZero(f.signs(v))
	case opcode == "VPTEST" && f.next == "JCS":
		wanted, p := f.pairOf(ops[0]), f.pairOf(ops[1])
		if wanted[0] != wanted[1] {
			return false
		}
		f.testZero(f.op("bic.16b", wanted[0], f.op("and.16b", p[0], p[1])))
	case opcode == "VPTEST":
		f.testZero(f.common(f.pairOf(ops[0]), f.pairOf(ops[1])))
	default:
		return false
	}
	return true
}

// common returns the bits that two vectors share, in either half.
func (f *function) common(a, b pair) value {
	if a != b {
		a = pair{f.op("and.16b", a[0], b[0]), f.op("and.16b", a[1], b[1])}
	}
	return f.op("orr.16b", a[0], a[1])
}

func (f *function) testZero(v value) {
	f.test = test{zero: f.pure(general, "FMOVD F{1}, R{0}", f.op("umaxp.4s", v, v))}
}

// permute picks four of eight lanes. An index above 7, which x86 wraps, gives any value.
func (f *function) permute(of pair, indices value) value {
	if q, ok := f.constants[indices]; ok && q == all(q[0]) {
		return f.lane(of[q[0]/4], int(q[0]%4))
	}
	scaled := f.op("mul.4s", indices, f.constant(all(0x04040404)))
	return f.twoTables(of[0], f.op("add.16b", scaled, f.constant(all(0x03020100))), of[1], f.op("add.16b", scaled, f.constant(all(0xf3f2f1f0))))
}
