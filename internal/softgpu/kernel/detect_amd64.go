//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// As in raster's kernels, VBMI2 leaves out the CPUs that slow their clocks for AVX-512.
func init() {
	SIMD, AVX512 = cpu.X86.HasAVX2, cpu.X86.HasAVX512 && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VBMI2
}
