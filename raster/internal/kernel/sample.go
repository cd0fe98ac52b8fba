package kernel

import (
	"math"

	"github.com/tickshot/tickshot/internal/display"
)

// Ramp sets dst[i] to (first + i)*step + base.
func Ramp(dst []float32, first int, step, base float32) {
	if display.SIMD {
		rampSIMD(reach(dst, 0, len(dst), 1), float32(first), step, base, len(dst))
		return
	}
	for i := range dst {
		dst[i] = float32(float32(first+i)*step) + base
	}
}

// Radius replaces the first n values of U with the length of U, V.
func Radius(s *Streams, n int) {
	if display.SIMD {
		radiusSIMD(s, n)
		return
	}
	for i, u := range s.UV[0][:n] {
		v := s.UV[1][i]
		s.UV[0][i] = sqrt(float32(u*u) + float32(v*v))
	}
}

// A Sampler takes texture coordinates to texels.
type Sampler struct {
	Axes   [2]Axis
	Stride uint32
	Repeat bool
}

// An Axis takes one coordinate to 1/256 texels: it adds Shift, drops the whole
// part if the texture repeats, multiplies by Scale, adds Offset and clamps.
type Axis struct{ Shift, Scale, Offset, Min, Max float32 }

// Clamp keeps the axis within the texels from first to end. A coordinate of 1 is so many texels.
func (a *Axis) Clamp(first, end, texels int, bilinear bool) {
	a.Shift, a.Scale, a.Offset, a.Min, a.Max = 0, float32(texels<<8), 0, float32(first<<8), float32(end<<8-1)
	if bilinear {
		// Back half a texel, to the centre before; the other half rounds.
		a.Offset, a.Max = -128+0.5, float32((end-1)<<8)
	}
}

// Fixed returns a coordinate in 1/256 texels.
func (a *Axis) Fixed(t float32, repeat bool) uint32 {
	if t += a.Shift; repeat {
		t -= float32(math.Floor(float64(t)))
	}
	return uint32(int32(atMost(atLeast(float32(t*a.Scale)+a.Offset, a.Min), a.Max)))
}

// Address sets Index and Weights from UV. Every index is within the sampler's
// limits, whatever the coordinates are.
func Address(s *Streams, sampler *Sampler, n int) {
	if display.SIMD {
		addressSIMD(s, sampler, n)
		return
	}
	for i, u := range s.UV[0][:n] {
		x, y := sampler.Axes[0].Fixed(u, sampler.Repeat), sampler.Axes[1].Fixed(s.UV[1][i], sampler.Repeat)
		s.Index[i], s.Weights[i] = y>>8*sampler.Stride+x>>8, y&0xff<<16|x&0xff
	}
}

// Nearest sets Texel from Index, which must be valid for whole vectors.
func Nearest(s *Streams, texels []uint32, n int) {
	if display.SIMD {
		nearestSIMD(s, &texels[0], n)
		return
	}
	for i, index := range s.Index[:n] {
		s.Texel[i] = texels[index]
	}
}

// Bilinear sets Texel from Index and Weights, mixing across and then down.
// The bits of extra are added to every weight.
func Bilinear(s *Streams, texels []uint32, stride int, extra uint32, n int) {
	if display.SIMD {
		bilinearSIMD(s, &texels[0], stride, extra, n)
		return
	}
	for i, index := range s.Index[:n] {
		weights := s.Weights[i] | extra
		above, below := texels[index:][:2], texels[int(index)+stride:][:2]
		top := mixed(spread(above[0]), spread(above[1]), weights&0xffff)
		bottom := mixed(spread(below[0]), spread(below[1]), weights&0xffff)
		s.Texel[i] = gather(mixed(top, bottom, weights>>16))
	}
}

// Sample is Address, and then Nearest or Bilinear.
func Sample(s *Streams, sampler *Sampler, texels []uint32, bilinear bool, n int) {
	if display.SIMD {
		sampleSIMD(s, sampler, &texels[0], bilinear, n)
		return
	}
	if Address(s, sampler, n); bilinear {
		Bilinear(s, texels, int(sampler.Stride), 0, n)
	} else {
		Nearest(s, texels, n)
	}
}

// MixRows goes weight/256 of the way from one row to the next, as Bilinear does.
func MixRows(dst, above, below []uint32, weight uint8) {
	if n := len(dst); display.SIMD {
		mixRowsSIMD(reach(dst, 0, n, 1), reach(above, 0, n, 1), reach(below, 0, n, 1), uint32(weight), n)
		return
	}
	above, below = above[:len(dst)], below[:len(dst)]
	for i := range dst {
		dst[i] = gather(mixed(spread(above[i]), spread(below[i]), uint32(weight)))
	}
}
