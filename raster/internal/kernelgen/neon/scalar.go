package neon

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A test is what an instruction leaves for the next: the flags, or else a value
// that is zero if x86 would say equal.
type test struct {
	flags bool
	zero  value
}

var conditions = map[string]string{"EQ": "EQ", "NE": "NE", "LT": "LT", "LE": "LE", "GT": "GT", "GE": "GE", "CS": "EQ"}

// condition returns arm64's name for the condition that ends an opcode. Only VPTEST may set the carry.
func condition(opcode string) string { return conditions[opcode[len(opcode)-2:]] }

func (f *function) tested() bool {
	return strings.HasPrefix(f.next, "J") && f.next != "JMP" || strings.HasPrefix(f.next, "CMOV") || strings.HasPrefix(f.next, "SET")
}

// flags uses up the last test, and leaves it in the flags.
func (f *function) flags() {
	if f.test == (test{}) {
		panic(f.name + " reads flags that the instruction before it did not set")
	}
	if !f.test.flags {
		f.do("CMP $0, R{0}", f.test.zero)
	}
	f.test = test{}
}

// control translates jumps, and whatever else reads the flags.
func (f *function) control(opcode string, ops []operand.Op) bool {
	switch opcode {
	case "RET":
		f.code = append(f.code, instruction{text: "RET", effect: true, last: true})
	case "JMP":
		f.code = append(f.code, instruction{text: "B " + ops[0].Asm(), target: ops[0].Asm(), effect: true, last: true})
	case "JEQ", "JNE", "JLT", "JLE", "JGT", "JGE", "JCS":
		jump := instruction{text: "B" + condition(opcode) + " " + ops[0].Asm(), target: ops[0].Asm(), effect: true}
		if short := map[string]string{"EQ": "CBZ", "NE": "CBNZ"}[condition(opcode)]; short != "" && f.test.zero != 0 {
			jump.text, jump.reads, f.test = short+" R{0}, "+jump.target, []value{f.test.zero}, test{}
		} else {
			f.flags()
		}
		f.code = append(f.code, jump)
	case "CMOVQNE", "CMOVQLT", "CMOVQGE", "CMOVLLT", "CMOVLGT":
		f.flags()
		f.set(ops[1], f.fetch(general, fmt.Sprintf("CSEL%s %s, R{1}, R{2}, R{0}", widths[opcode[4]].suffix, condition(opcode)), f.word(ops[0], 8), f.word(ops[1], 8)))
	case "SETNE":
		f.flags()
		f.set(ops[0], f.fetch(general, "CSET NE, R{0}"))
	default:
		return false
	}
	return true
}

var widths = map[byte]struct {
	size   int
	suffix string
}{'B': {1, "W"}, 'L': {4, "W"}, 'Q': {8, ""}}

func immediate(op operand.Op) (n int, ok bool) {
	switch v := reflect.ValueOf(op); {
	case v.CanInt():
		return int(v.Int()), true
	case v.CanUint():
		return int(v.Uint()), true
	}
	return 0, false
}

func number(op operand.Op) int {
	n, ok := immediate(op)
	if !ok {
		panic(op.Asm() + " is not a number")
	}
	return n
}

// word puts an operand in a general register.
func (f *function) word(op operand.Op, size int) value {
	switch op := op.(type) {
	case reg.Register:
		return f.get(op)[0]
	case operand.Mem:
		return f.load(general, op, size)
	}
	return f.pure(general, fmt.Sprintf("MOVD $%d, R{0}", number(op)))
}

// arithmetic is a = a op b, which sets the flags only if they are read.
func (f *function) arithmetic(name string, width byte, b, a operand.Op) {
	in := instruction{reads: []value{f.word(a, 8)}, pure: true}
	if f.tested() {
		name, in.pure, in.effect, f.test = name+"S", false, true, test{flags: true}
	}
	if n, ok := immediate(b); ok {
		in.text = fmt.Sprintf("%s%s $%d, R{1}, R{0}", name, widths[width].suffix, n)
	} else {
		in.text, in.reads = name+widths[width].suffix+" R{2}, R{1}, R{0}", append(in.reads, f.word(b, widths[width].size))
	}
	f.set(a, f.emit(general, in))
}

// comparison sets the flags from a op b.
func (f *function) comparison(name string, width byte, a, b operand.Op) {
	size, suffix := widths[width].size, widths[width].suffix
	v := f.word(a, size)
	n, known := immediate(b)
	_, whole := a.(operand.Mem)
	whole = whole || size == 8
	f.test = test{flags: true}
	switch {
	case whole && (f.next == "JEQ" || f.next == "JNE") && (name == "CMP" && known && n == 0 || name == "TST" && a == b):
		f.test = test{zero: v}
	case known:
		f.do(fmt.Sprintf("%s%s $%d, R{0}", name, suffix, n), v)
	default:
		f.do(name+suffix+" R{1}, R{0}", v, f.word(b, size))
	}
}

func (f *function) scalar(opcode string, ops []operand.Op) bool {
	name, width := opcode[:len(opcode)-1], opcode[len(opcode)-1]
	switch opcode {
	case "PREFETCHT0", "PREFETCHT1", "VZEROUPPER": // the prefetches were tuned on x86 alone
	case "MOVQ", "MOVL", "MOVB":
		v := f.word(ops[0], widths[width].size)
		if to, ok := ops[1].(operand.Mem); ok {
			f.store(v, to, widths[width].size)
			break
		}
		if _, ok := ops[0].(reg.Register); ok && width == 'L' {
			v = f.pure(general, "MOVWU R{1}, R{0}", v)
		}
		f.set(ops[1], v)
	case "MOVBLZX":
		f.set(ops[1], f.word(ops[0], 1))
	case "MOVWLZX":
		f.set(ops[1], f.word(ops[0], 2))
	case "MOVWLSX":
		f.set(ops[1], f.pure(general, "SXTHW R{1}, R{0}", f.word(ops[0], 2)))
	case "LEAQ":
		f.set(ops[1], f.address(ops[0].(operand.Mem)))
	case "XORL":
		if ops[0].(reg.Register).ID() != ops[1].(reg.Register).ID() {
			return false
		}
		f.set(ops[1], f.word(operand.U8(0), 8))
	case "ADDQ", "ADDL", "SUBQ", "SUBL", "ANDQ", "ANDL":
		f.arithmetic(name, width, ops[0], ops[1])
	case "INCQ":
		f.arithmetic("ADD", width, operand.U8(1), ops[0])
	case "DECQ", "DECL":
		f.arithmetic("SUB", width, operand.U8(1), ops[0])
	case "SHLL":
		f.arithmetic("LSL", width, ops[0], ops[1])
	case "SHRL":
		f.arithmetic("LSR", width, ops[0], ops[1])
	case "IMUL3Q":
		f.set(ops[2], f.pure(general, "MUL R{2}, R{1}, R{0}", f.word(ops[1], 8), f.word(ops[0], 8)))
	case "CMPQ", "CMPL", "CMPB":
		f.comparison("CMP", width, ops[0], ops[1])
	case "TESTQ", "TESTL":
		f.comparison("TST", width, ops[1], ops[0])
	case "BSFL":
		f.set(ops[1], f.pure(general, "CLZW R{1}, R{0}", f.pure(general, "RBITW R{1}, R{0}", f.word(ops[0], 4))))
	case "POPCNTL":
		counts := f.pure(vector, "VCNT V{1}.B8, V{0}.B8", f.pure(vector, "FMOVS R{1}, F{0}", f.word(ops[0], 4)))
		f.set(ops[1], f.pure(general, "FMOVS F{1}, R{0}", f.pure(vector, "VUADDLV V{1}.B8, V{0}", counts)))
	case Lookup:
		f.lookup(ops[0].(operand.Mem), f.word(ops[1], 8), ops[2].(operand.Mem))
	default:
		return false
	}
	return true
}
