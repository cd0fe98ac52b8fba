package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/reg"
)

// width is the number of 32-bit lanes in the vectors being written: 8, or 16 for AVX-512.
var width = 8

func avx512() bool { return width == 16 }

func newVector() vector {
	if avx512() {
		return build.ZMM()
	}
	return build.YMM()
}

// inWidth writes body with vectors of so many lanes.
func inWidth(lanes int, body func()) {
	defer func(was int) { width = was }(width)
	width = lanes
	body()
}

// byHalves makes a vector from eight lanes at a time, given the first of them.
func byHalves(eight func(first int) vector) vector {
	if !avx512() {
		return eight(0)
	}
	var low, high vector
	inWidth(8, func() { low, high = eight(0), eight(8) })
	r := newVector()
	build.VINSERTI64X4(operand.U8(1), high, low.AsZ(), r)
	return r
}

// afterAVX2 is the label from which a kernel may use AVX-512.
const afterAVX2 = "avx512"

// bothWidths writes a kernel for AVX2 and again for AVX-512. The variable AVX512 chooses as it is called.
func bothWidths(name, signature string, body func()) {
	function(name, signature)
	if *forNEON {
		body()
		return
	}
	loadName, load := newLabel()
	test(operand.NewDataAddr(operand.Symbol{Name: "·AVX512"}, 0))
	build.JNE(load)
	body()

	// The constants are known only once the body is written.
	build.Label(afterAVX2)
	heldConstants, frameUsed = nil, 0
	inWidth(16, body)
	build.Label(loadName)
	for i, constant := range heldConstants {
		build.VMOVUPS(constant, constantRegisters[i])
	}
	build.JMP(operand.LabelRef(afterAVX2))
}

// AVX-512 keeps constants in the registers that AVX2 lacks: the linker does not align them to cache lines.
var (
	constantRegisters = []reg.VecPhysical{
		reg.Z31, reg.Z30, reg.Z29, reg.Z28, reg.Z27, reg.Z26, reg.Z25, reg.Z24, reg.Z23, reg.Z22, reg.Z21, reg.Z20, reg.Z19, reg.Z18,
	}
	heldConstants []operand.Mem
)

// checkAVX2 fails if code for AVX2 was given a register that only AVX-512 has. The assembler would accept it.
var checkAVX2 = pass.FunctionPass(func(f *ir.Function) error {
	for _, node := range f.Nodes {
		if node == ir.Label(afterAVX2) {
			break
		}
		in, ok := node.(*ir.Instruction)
		if !ok {
			continue
		}
		for _, r := range in.Registers() {
			if r.Kind() == reg.KindOpmask || r.Kind() == reg.KindVector && (r.Size() > 32 || reg.ToPhysical(r).PhysicalIndex() >= 16) {
				return fmt.Errorf("%s uses %s, which AVX2 lacks: keep fewer vectors at once", f.Name, r.Asm())
			}
		}
	}
	return nil
})
