package neon

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A value is a virtual register, whose lowest bit is its class. Each is written
// once, except a variable, which stands for a register that the kernel writes again.
type value int

type class int

const (
	general class = iota
	vector
)

func (v value) class() class { return class(v & 1) }

// A pair is a vector of eight, low half first. A general register uses only the first.
type pair [2]value

// An instruction is one of arm64's, or a label.
type instruction struct {
	text          string // {0}, {1} and so on are the numbers of the registers written, then read
	word          uint32 // if not 0, its encoding without registers, and text is in Arm's syntax
	writes, reads []value
	pure          bool // its one result depends on nothing but its registers
	effect        bool // it stays even if nothing reads what it writes
	move          bool
	tied          bool // its result starts as the last value that it reads
	label, target string
	last          bool // control never reaches the next
}

func (in instruction) key() string { return fmt.Sprint(in.text, in.reads) }

// A function is a kernel on its way to arm64.
type function struct {
	*unit
	name        string
	code        []instruction
	values      int
	stack, base value // the addresses of the frame and of the pool

	writers   map[reg.ID]int
	homes     map[reg.ID]pair
	variables map[value]bool
	// These hold until the next label.
	latest   map[reg.ID]pair
	computed map[string]value

	constants map[value]quad
	masks     map[value]bool // each lane is all ones or all zeros
	quiet     map[value]bool // no lane is a signalling NaN

	next string // the opcode after the one in hand, which alone may read its flags
	test test
}

const (
	poolName = "constants"
	localsAt = 16 // past the saved link register
)

func translate(u *unit, source *ir.Function) *function {
	f := &function{
		unit: u, name: source.Name,
		writers: map[reg.ID]int{}, homes: map[reg.ID]pair{}, variables: map[value]bool{},
		latest: map[reg.ID]pair{}, computed: map[string]value{},
		constants: map[value]quad{}, masks: map[value]bool{}, quiet: map[value]bool{},
	}
	for _, in := range source.Instructions() {
		for _, r := range in.OutputRegisters() {
			f.writers[r.ID()]++
		}
	}
	f.stack, f.base = f.pure(general, "MOVD RSP, R{0}"), f.pure(general, "MOVD $"+poolName+"<>(SB), R{0}")
	for i, node := range source.Nodes {
		switch node := node.(type) {
		case ir.Label:
			f.code = append(f.code, instruction{label: string(node), effect: true})
			clear(f.latest)
			clear(f.computed)
		case *ir.Instruction:
			f.next = ""
			if i+1 < len(source.Nodes) {
				if next, ok := source.Nodes[i+1].(*ir.Instruction); ok {
					f.next = next.Opcode
				}
			}
			if !f.control(node.Opcode, node.Operands) && !f.scalar(node.Opcode, node.Operands) && !f.vector(node.Opcode, node.Operands) {
				panic(fmt.Sprintf("%s: package neon cannot translate %s %v", f.name, node.Opcode, node.Operands))
			}
		}
	}
	return f
}

func (f *function) fresh(c class) value {
	f.values += 2
	return value(f.values) | value(c)
}

// emit adds an instruction with one result, unless that is known already.
func (f *function) emit(c class, in instruction) value {
	if v, ok := f.computed[in.key()]; ok && in.pure {
		return v
	}
	in.writes = []value{f.fresh(c)}
	f.code = append(f.code, in)
	f.computed[in.key()] = in.writes[0]
	return in.writes[0]
}

func (f *function) pure(c class, text string, reads ...value) value {
	return f.emit(c, instruction{text: text, reads: reads, pure: true})
}

// fetch adds an instruction that reads memory or the flags.
func (f *function) fetch(c class, text string, reads ...value) value {
	return f.emit(c, instruction{text: text, reads: reads})
}

// do adds an instruction that writes memory or the flags.
func (f *function) do(text string, reads ...value) {
	f.code = append(f.code, instruction{text: text, reads: reads, effect: true})
}

func (f *function) move(to, from value) {
	f.code = append(f.code, instruction{writes: []value{to}, reads: []value{from}, move: true})
}

func (f *function) get(r reg.Register) pair {
	if p, ok := f.latest[r.ID()]; ok {
		return p
	}
	p, ok := f.homes[r.ID()]
	if !ok {
		panic(fmt.Sprintf("%s reads %s before it is written", f.name, r.Asm()))
	}
	return p
}

func (f *function) set(to operand.Op, halves ...value) {
	id := to.(reg.Register).ID()
	var p pair
	for i, v := range halves {
		// A variable may change while this register still holds its old value.
		if p[i] = v; f.variables[v] {
			p[i] = f.fresh(v.class())
			f.move(p[i], v)
		}
	}
	if f.writers[id] == 1 {
		f.homes[id] = p
		return
	}
	home, ok := f.homes[id]
	for i, v := range p[:len(halves)] {
		if !ok {
			home[i] = f.fresh(v.class())
			f.variables[home[i]] = true
		}
		f.move(home[i], v)
	}
	// What was computed from the variable is not asked for again: get gives the new value.
	f.homes[id], f.latest[id] = home, p
}

func (f *function) constant(q quad) (v value) {
	if q == (quad{}) {
		v = f.pure(vector, "VMOVI $0, V{0}.B16")
	} else {
		if !slices.Contains(f.pool, q) {
			f.pool = append(f.pool, q)
		}
		v = f.pure(vector, fmt.Sprintf("FMOVQ %d(R{1}), F{0}", 16*slices.Index(f.pool, q)), f.base)
	}
	f.constants[v] = q
	return v
}

// encodings has the instructions whose operands are all whole vectors, without
// their lanes' size. Go's assembler lacks most, so all are written as words.
var encodings = map[string]uint32{
	"fadd": 0x4e20d400, "fsub": 0x4ea0d400, "fmul": 0x6e20dc00, "fdiv": 0x6e20fc00, "fsqrt": 0x6ea1f800,
	"fmaxnm": 0x4e20c400, "fminnm": 0x4ea0c400, "frintm": 0x4e219800,
	"fcmeq": 0x4e20e400, "fcmge": 0x6e20e400, "fcmgt": 0x6ea0e400, "facgt": 0x6ea0ec00,
	"scvtf": 0x4e21d800, "fcvtzs": 0x4ea1b800, "fcvtns": 0x4e21a800,
	"add": 0x4e208400, "sub": 0x6e208400, "mul": 0x4e209c00, "abs": 0x4e20b800, "neg": 0x6e20b800,
	"uqadd": 0x6e200c00, "uqsub": 0x6e202c00, "sqrdmulh": 0x6e20b400, "addp": 0x4e20bc00,
	"umin": 0x6e206c00, "umax": 0x6e206400, "smin": 0x4e206c00, "smax": 0x4e206400, "umaxp": 0x6e20a400,
	"cmgt": 0x4e203400, "cmeq": 0x6e208c00, "ushl": 0x6e204400, "sshl": 0x4e204400,
	"and": 0x4e201c00, "orr": 0x4ea01c00, "eor": 0x6e201c00, "bic": 0x4e601c00,
	"zip1": 0x4e003800, "zip2": 0x4e007800, "uzp1": 0x4e001800, "uzp2": 0x4e005800,
}

// op adds one of the encodings, named with its lanes, such as "fadd.4s".
func (f *function) op(name string, reads ...value) value {
	mnemonic, lanes, _ := strings.Cut(name, ".")
	word, ok := encodings[mnemonic]
	if !ok {
		panic("package neon has no encoding of " + name)
	}
	size, float := uint32(slices.Index([]string{"16b", "8h", "4s", "2d"}, lanes)), mnemonic[0] == 'f' || mnemonic == "scvtf"
	if float {
		size -= 2
	}
	text := mnemonic + " v{0}." + lanes
	for i := range reads {
		text += fmt.Sprintf(", v{%d}.%s", i+1, lanes)
	}
	v := f.encoded(word|size<<22, text, reads...)
	switch mnemonic {
	case "fcmeq", "fcmge", "fcmgt", "cmgt", "cmeq":
		f.masks[v] = true
	case "and", "orr", "eor", "bic":
		f.masks[v] = f.masks[reads[0]] && f.masks[reads[1]]
	case "fadd", "fsub", "fmul", "fdiv", "fmaxnm", "fminnm", "frintm":
		f.quiet[v] = true
	}
	return v
}

func (f *function) encoded(word uint32, text string, reads ...value) value {
	return f.emit(vector, instruction{word: word, text: text, reads: reads, pure: true})
}

// onto adds an instruction that changes a copy of a vector. A word of 0 is Go's syntax.
func (f *function) onto(start value, word uint32, text string, reads ...value) value {
	return f.emit(vector, instruction{word: word, text: text, reads: append(reads, start), pure: true, tied: true})
}
