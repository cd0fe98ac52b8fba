//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// VBMI2 is not used, but leaves out the first CPUs with AVX-512, which slow their clocks for it.
func init() {
	AVX512 = cpu.X86.HasAVX512 && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VL && cpu.X86.HasAVX512VBMI2
}
