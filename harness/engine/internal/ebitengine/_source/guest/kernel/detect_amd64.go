//go:build !purego

// This file replaces one that needs a module, which the game may not have.

package kernel

import "runtime"

func init() { _, SIMD, AVX512 = runtime.TickshotMachine() }
