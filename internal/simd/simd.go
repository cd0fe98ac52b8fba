// Package simd says which vector instructions the rasterizer and the PNG reader use.
package simd

// AVX2 is whether the assembly kernels run. Tests and benchmarks turn it off,
// while nothing is being drawn, to reach the pure-Go twins.
var AVX2 bool
