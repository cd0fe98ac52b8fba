package lowpoly

import (
	"math"

	"github.com/tickshot/tickshot/sim"
)

// Random returns a number from 0 to below 1 that depends only on its arguments.
// A view can use it freely, because it has no state to disturb.
func Random(seed uint32, i, j int) float32 {
	h := seed*0x9e3779b1 ^ uint32(i)*0x85ebca6b ^ uint32(j)*0xc2b2ae35
	h = (h ^ h>>16) * 0x7feb352d
	h = (h ^ h>>15) * 0x846ca68b
	return float32(float32((h^h>>16)>>8) / (1 << 24))
}

// Between is Random, from low to high.
func Between(low, high float32, seed uint32, i, j int) float32 {
	return low + float32((high-low)*Random(seed, i, j))
}

// Noise returns smooth noise from -1 to 1, with hills about size apart.
func Noise(seed uint32, x, y, size float32) float32 {
	x, y = float32(x/size), float32(y/size)
	left, top := float32(math.Floor(float64(x))), float32(math.Floor(float64(y)))
	i, j, across := int(left), int(top), sim.Smoothstep(x-left)
	row := func(j int) float32 { return sim.Lerp(Random(seed, i, j), Random(seed, i+1, j), across) }
	return float32(2*sim.Lerp(row(j), row(j+1), sim.Smoothstep(y-top))) - 1
}
