// Package kernel holds the inner loops of package softgpu. Each is written in
// Go here, which is its definition, and again for AVX2 and NEON in
// raster/internal/kernelgen, with the same operations in the same order, so
// both give the same bits.
//
// The assembly works in whole vectors of eight. It may read up to seven values
// past the end of a span, and write them back as they were.
package kernel

//go:generate go run -C ../../../raster/internal/kernelgen -tags purego . -softgpu -out ../../../internal/softgpu/kernel/simd_amd64.s
//go:generate go run -C ../../../raster/internal/kernelgen -tags purego . -softgpu -neon -out ../../../internal/softgpu/kernel/neon_arm64.s

import "math"

// SIMD is whether the assembly runs. Tests turn it off to reach the Go.
var SIMD bool

// AVX512 is whether PaintBlock uses vectors of 16. It reads that much further, and writes no more.
var AVX512 bool

// A Span is a run of pixels in one row.
type Span struct {
	To   int32   // the index of its first pixel in the target
	From int32   // the index of its first lane, or of its first texel for [FromRows]
	N    int32   // above 0
	X, Y float32 // its first pixel, from the origin of the planes
}

// A Plane is a value that varies evenly over a triangle.
type Plane struct{ DX, DY, Base float32 }

// At returns the value at a pixel.
func (p *Plane) At(x, y float32) float32 { return float32(p.DX*x) + (float32(p.DY*y) + p.Base) }

// A Texture is premultiplied RGBA pixels within a transparent border, which is
// one pixel wide above and to the left, and two below and to the right.
type Texture struct {
	Pixels        []uint32 // from the border's corner
	Stride        int32
	Width, Height float32
}

// index finds the texel at a place with no fraction, or the border beside it.
func (t *Texture) index(x, y float32) int32 {
	return (int32(clamp(y, -1, t.Height))+1)*t.Stride + int32(clamp(x, -1, t.Width)) + 1
}

// Index finds the texel that holds a place, which is in the border outside the texture.
func (t *Texture) Index(x, y float32) int32 { return t.index(floor(x), floor(y)) }

func (t *Texture) nearest(x, y float32) uint32 { return t.Pixels[t.Index(x, y)] }

// atLeast and atMost give the limit for NaN, as the vector instructions do.
func atLeast(v, limit float32) float32 {
	if v > limit {
		return v
	}
	return limit
}

func atMost(v, limit float32) float32 {
	if v < limit {
		return v
	}
	return limit
}

func clamp(v, low, high float32) float32 { return atMost(atLeast(v, low), high) }
func floor(v float32) float32            { return float32(math.Floor(float64(v))) }

// nearest rounds a value from 0 to 1<<22, ties to even.
func nearest(v float32) uint32 { return math.Float32bits(float32(v)+(3<<22)) & (1<<22 - 1) }

// truncate gives the least int32 for NaN and for what is out of range, as the vector instruction does.
func truncate(v float64) int32 {
	if v > math.MinInt32 && v < math.MaxInt32+1 {
		return int32(v)
	}
	return math.MinInt32
}
