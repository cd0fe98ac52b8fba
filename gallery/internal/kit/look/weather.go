package look

import (
	"math"

	"github.com/tickshot/tickshot/gallery/internal/kit/lowpoly"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// Cycle returns how far a tick is through a period of ticks, from 0 to below 1.
func Cycle(tick, period int) float32 {
	return float32(float32((tick%period+period)%period) / float32(period))
}

// Wave swings between -1 and 1, once in a period of ticks.
func Wave(tick, period int) float32 { return sim.Sin(Cycle(tick, period) * (2 * math.Pi)) }

// Wind returns how hard it blows at a place, from -1 to 1. Gusts travel along x.
func Wind(tick int, at raster.Vec3) float32 {
	tick -= int(float32(at.X*9) + float32(at.Z*4))
	return float32(0.7*Wave(tick, 260)) + float32(0.3*Wave(tick, 97))
}

// Lean returns a matrix whose model leans along x, by so much for each unit of height.
func Lean(m raster.Matrix, by float32) raster.Matrix {
	m[0][1] += float32(m[1][1] * by)
	return m
}

// Flicker returns the strength of a flame, from 0.85 to 1.15. Each id has its own.
func Flicker(tick, id int) float32 {
	const step = 6
	at := func(n int) float32 { return lowpoly.Between(0.85, 1.15, 77, n, id) }
	return sim.Lerp(at(tick/step), at(tick/step+1), Cycle(tick, step))
}
