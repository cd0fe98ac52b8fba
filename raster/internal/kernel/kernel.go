// Package kernel holds the rasterizer's inner loops. Each is written in Go
// here, which is its definition, and again for AVX2, AVX-512 and NEON in
// ../kernelgen, with the same operations in the same order, so all give the same bits.
//
// The assembly works in whole vectors. It may read past the count
// that it is given, up to the next multiple of Lanes, and overwrite that much
// of a stream; it never changes a tile's pixels outside the area asked for.
package kernel

//go:generate go run -C ../kernelgen -tags purego . -out ../kernel/simd_amd64.s
//go:generate go run -C ../kernelgen -tags purego . -neon -out ../kernel/neon_arm64.s

import (
	"math"

	"github.com/tickshot/tickshot/internal/display"
)

// AVX512 is whether the assembly uses vectors of 16 in place of 8. Tests turn it off to reach AVX2.
var AVX512 bool

// Lanes is the length of the longest vector.
const Lanes = display.Lanes

// A tile's size. Its colours and depths fit a core's first cache, and each row
// has a spare vector so that one may start at any pixel.
const (
	Width  = 128
	Height = 32
	Stride = Width + Lanes
)

// A Tile is the part of a frame that one worker is drawing.
//
// Its colours are always opaque. While a scene is drawn, a value below
// [Shaded] names the surface that is still to be shaded there.
type Tile struct {
	Color [Stride*Height + Lanes]uint32
	Depth [Stride*Height + Lanes]float32 // greater is nearer; infinity where nothing may be drawn
	X, Y  int32                          // its corner in the frame, plus Guard
	_     [56]byte                       // keeps what follows on a cache line's boundary
}

// Shaded is the least value that is a colour: opaque black.
const Shaded = 0xff000000

// StreamSize is the room in a stream. It is no multiple of 1024, or all the
// streams would compete for the same cache sets.
const StreamSize = 816

// Streams hold pixels on their way through shading, one array for each value.
type Streams struct {
	Place    [StreamSize]uint32 // see PlaceOf
	Z, W     [StreamSize]float32
	Normal   [3][StreamSize]float32
	Position [3][StreamSize]float32 // in view space
	Light    [3][StreamSize]float32
	Albedo   [4][StreamSize]float32 // straight RGBA, 0 to 255
	UV       [2][StreamSize]float32
	Index    [StreamSize]uint32 // of a texel
	Weights  [StreamSize]uint32 // of the texels to its right and, from bit 16, below it; out of 256
	Texel    [StreamSize]uint32
	Color    [StreamSize]uint32 // until Finish, the surface that is to be shaded
}

// PlaceOf packs a pixel's offset in its tile, its row and its column.
func PlaceOf(x, y int) uint32 { return uint32((y*Stride+x)<<16 | y<<8 | x) }

// Dead marks a place that only fills out a vector.
const Dead = 1 << 31

// vectors rounds a count up to whole vectors.
func vectors(n int) int { return (n + Lanes - 1) &^ (Lanes - 1) }

// Rounder leaves no fraction bits in a float32 below 1<<22 that it is added to.
const Rounder = 3 << 22

// nearest rounds a value from 0 to 1<<22, ties to even.
func nearest(v float32) uint32 { return math.Float32bits(float32(v)+Rounder) & (1<<22 - 1) }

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

func sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }
