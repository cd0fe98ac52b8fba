package main

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// word loads a pointer or an int parameter.
func word(name string) reg.GPVirtual {
	r := build.GP64()
	build.Load(build.Param(name), r)
	return r
}

// param returns a parameter where it lies.
func param(name string) operand.Mem {
	resolved, err := build.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return resolved.Addr
}

// field32 loads a 32-bit field that is not negative.
func field32(field operand.Mem) reg.GPVirtual {
	r := build.GP64()
	build.MOVL(field, r.As32())
	return r
}

// A kernel's two widths share one frame.
var frameSize, frameUsed int

// local returns so many bytes of the stack.
func local(size int) operand.Mem {
	if frameUsed += size; frameUsed > frameSize {
		build.AllocLocal(frameUsed - frameSize)
		frameSize = frameUsed
	}
	return operand.NewStackAddr(frameUsed - size)
}

func at(base reg.Register) operand.Mem { return operand.Mem{Base: base} }

// A record is a pointer to a Go value, whose fields are found by name.
type record struct {
	mem operand.Mem
	of  reflect.Type
}

func recordAt[T any](base reg.Register) record { return record{at(base), reflect.TypeFor[T]()} }
func recordParam[T any](name string) record    { return recordAt[T](word(name)) }

// field returns the address of a path of field names and array indices.
func (r record) field(path ...any) operand.Mem {
	t, offset := r.of, 0
	for _, step := range path {
		for name := range strings.SplitSeq(fmt.Sprint(step), ".") {
			if index, err := strconv.Atoi(name); err == nil && index < t.Len() {
				t = t.Elem()
				offset += index * int(t.Size())
			} else if f, ok := t.FieldByName(name); ok {
				t, offset = f.Type, offset+int(f.Offset)
			} else {
				panic(fmt.Sprintf("%v has no %s", t, name))
			}
		}
	}
	return r.mem.Offset(offset)
}

// all returns a 32-bit field in every lane.
func (r record) all(path ...any) vector { return splat(r.field(path...)) }

// from moves a record of arrays on by so many 32-bit elements.
func (r record) from(i reg.Register) record { return record{r.mem.Idx(i, 4), r.of} }

var labels int

func newLabel() (name string, ref operand.LabelRef) {
	labels++
	name = fmt.Sprint("l", labels)
	return name, operand.LabelRef(name)
}

// repeat runs body, and again for as long as the jump is taken after it.
func repeat(again func(operand.Op), body func()) {
	name, ref := newLabel()
	build.Label(name)
	body()
	again(ref)
}

// unless runs body if the jump is not taken.
func unless(skip func(operand.Op), body func()) {
	name, ref := newLabel()
	skip(ref)
	body()
	build.Label(name)
}

// either runs taken if the jump is taken, and otherwise the other.
func either(jump func(operand.Op), taken, otherwise func()) {
	name, ref := newLabel()
	unless(jump, func() {
		otherwise()
		build.JMP(ref)
	})
	taken()
	build.Label(name)
}

// test sets the flags from a bool, or from a byte that may be zero.
func test(flag operand.Mem) { build.CMPB(flag, operand.U8(0)) }

// eachVector counts from 0 to the parameter n, which is above 0, a vector at a time.
func eachVector(body func(i reg.GPVirtual)) {
	i, n := zeroWord(), word("n")
	repeat(build.JLT, func() {
		body(i)
		build.ADDQ(operand.U8(width), i)
		build.CMPQ(i, n)
	})
}

func zeroWord() reg.GPVirtual {
	r := build.GP64()
	build.XORL(r.As32(), r.As32())
	return r
}

func copyWord(from operand.Op) reg.GPVirtual {
	r := build.GP64()
	build.MOVQ(from, r)
	return r
}

func done() {
	build.VZEROUPPER()
	build.RET()
}

// overStreams runs body on each vector of the streams s, for the count n.
func overStreams(body func(s record)) {
	s, n := recordParam[kernel.Streams]("s"), word("n")
	repeat(build.JGT, func() {
		body(s)
		build.ADDQ(operand.U8(4*width), s.mem.Base)
		build.SUBQ(operand.U8(width), n)
	})
}

// eachOfStreams is overStreams as a kernel's last step.
func eachOfStreams(body func(s record)) {
	overStreams(body)
	done()
}
