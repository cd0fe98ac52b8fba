package display

// SIMD is whether the rasterizer's assembly runs. Tests and benchmarks turn it off,
// while nothing is being drawn, to reach the pure-Go twins.
var SIMD bool

// Lanes is the number of pixels in the assembly's longest vector.
const Lanes = 16
