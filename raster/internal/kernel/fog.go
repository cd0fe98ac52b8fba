package kernel

import (
	"math"

	"github.com/tickshot/tickshot/internal/simd"
)

var infinity = float32(math.Inf(1))

// Fog mixes colours towards its own with depth.
type Fog struct {
	Color        uint32
	Empty, Clear float32 // only a Z between these is fogged
	Near, Scale  float32 // (depth - Near)*Scale is the number of steps
	Steps, Step  float32 // the most steps, and the weight of each out of 256
	Far          float32 // the lens's
	Orthographic bool
}

// Haze fogs premultiplied colours by their Z. If they are all opaque, saying so is quicker.
func Haze(colors []uint32, z []float32, f *Fog, opaque bool) {
	if n := len(colors); simd.AVX2 {
		hazeAVX2(reach(colors, 0, n, 1), reach(z, 0, n, 1), f, opaque, n)
		return
	}
	fog, own := spread(f.Color), *f
	for i, z := range z[:len(colors)] {
		if !(z > own.Empty && z < own.Clear) {
			continue
		}
		depth := own.Far - z
		if !own.Orthographic {
			depth = 1 / z
		}
		steps := atMost(atLeast(float32((depth-own.Near)*own.Scale), 0), own.Steps) + Rounder - Rounder
		towards := fog
		if !opaque {
			towards = scaled(fog, colors[i]>>24)
		}
		colors[i] = gather(mixed(spread(colors[i]), towards, nearest(steps*own.Step)))
	}
}
