package kernel

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/tickshot/tickshot/internal/display"
)

// Tiny keeps a length away from zero, and is too small to change any other.
const Tiny = 1e-30

// Bands round a strength to a whole number of steps.
type Bands struct{ Steps, Rounder, Step float32 }

// NewBands returns so many steps, or for 0 a Bands that changes nothing.
func NewBands(n int) Bands {
	if n == 0 {
		return Bands{Steps: 1, Step: 1}
	}
	return Bands{Steps: float32(n), Rounder: Rounder, Step: 1 / float32(n)}
}

func (b Bands) of(v float32) float32 {
	return float32((float32(v*b.Steps) + b.Rounder - b.Rounder) * b.Step)
}

// Daylight is the light that reaches a whole scene.
type Daylight struct {
	Ambient, Sun, ToSun [3]float32
	Bands               Bands
}

// Light makes each Normal a unit vector, and sets Light from the day's and from the lamps whose bits are
// set in shining. A lamp beyond its Reach adds exactly nothing, so leaving it out changes no pixel.
func Light(s *Streams, d *Daylight, e *Eye, lamps []Lamp, shining uint32, n int) {
	if display.SIMD {
		lightSIMD(s, d, e, unsafe.SliceData(lamps[:bits.Len32(shining)]), shining, n)
		return
	}
	if d.shine(s, n); shining == 0 {
		return
	}
	least, greatest := locate(s, e, n)
	for ; shining != 0; shining &= shining - 1 {
		if l := &lamps[bits.TrailingZeros32(shining)]; l.Reaches(least, greatest) {
			l.shine(s, n)
		}
	}
}

func (d *Daylight) shine(s *Streams, n int) {
	// The pixels of a flat face repeat one normal, which is then worked out once.
	var seenX, seenY, seenZ uint32
	var x, y, z, r, g, b float32
	for i := range s.Place[:n] {
		nx, ny, nz := s.Normal[0][i], s.Normal[1][i], s.Normal[2][i]
		if bx, by, bz := math.Float32bits(nx), math.Float32bits(ny), math.Float32bits(nz); i == 0 || bx != seenX || by != seenY || bz != seenZ {
			seenX, seenY, seenZ = bx, by, bz
			scale := 1 / sqrt(float32(nx*nx)+float32(ny*ny)+float32(nz*nz)+Tiny)
			x, y, z = float32(nx*scale), float32(ny*scale), float32(nz*scale)
			k := d.Bands.of(atLeast(float32(x*d.ToSun[0])+float32(y*d.ToSun[1])+float32(z*d.ToSun[2]), 0))
			r, g, b = d.Ambient[0]+float32(d.Sun[0]*k), d.Ambient[1]+float32(d.Sun[1]*k), d.Ambient[2]+float32(d.Sun[2]*k)
		}
		s.Normal[0][i], s.Normal[1][i], s.Normal[2][i] = x, y, z
		s.Light[0][i], s.Light[1][i], s.Light[2][i] = r, g, b
	}
}

// An Eye takes a tile's pixels back to view space.
type Eye struct {
	X, Y         float32 // the tile's corner
	CenterX      float32 // less half a pixel, as is CenterY
	CenterY      float32
	Spread       float32 // 1/Focal
	Far          float32
	Orthographic bool
}

// A Lamp is a point light.
type Lamp struct {
	Position [3]float32
	Falloff  float32 // 1/Range²
	Color    [3]float32
	Bands    Bands
	Reach    float32 // beyond this it adds nothing
}

func (l *Lamp) strength(facing, square, left float32) float32 {
	return l.Bands.of(atLeast(facing/sqrt(square+Tiny)*float32(left*left), 0))
}

// Reaches reports whether the lamp may show in a box in view space.
func (l *Lamp) Reaches(least, greatest [3]float32) bool {
	var square float32
	for c, at := range l.Position {
		gap := atMost(atLeast(at, least[c]), greatest[c]) - at
		square += float32(gap * gap)
	}
	return square < l.Reach*l.Reach
}

// locate sets Position from Place, Z and W, and returns the box that holds them all.
func locate(s *Streams, e *Eye, n int) (least, greatest [3]float32) {
	for i, place := range s.Place[:n] {
		depth := s.W[i]
		spread := float32(depth * e.Spread)
		if e.Orthographic {
			depth = e.Far - s.Z[i]
		}
		s.Position[0][i] = (float32(uint8(place)) + e.X - e.CenterX) * spread
		s.Position[1][i] = (e.CenterY - (float32(uint8(place>>8)) + e.Y)) * spread
		s.Position[2][i] = depth
	}
	for c := range s.Position {
		lo, hi := infinity, -infinity
		for _, v := range s.Position[c][:n] {
			lo, hi = atMost(v, lo), atLeast(v, hi)
		}
		least[c], greatest[c] = lo, hi
	}
	return least, greatest
}

func (l *Lamp) shine(s *Streams, n int) {
	for i := range s.Place[:n] {
		x, y, z := l.Position[0]-s.Position[0][i], l.Position[1]-s.Position[1][i], l.Position[2]-s.Position[2][i]
		square := float32(x*x) + float32(y*y) + float32(z*z)
		left := 1 - float32(square*l.Falloff)
		if !(left > 0) {
			continue
		}
		facing := float32(x*s.Normal[0][i]) + float32(y*s.Normal[1][i]) + float32(z*s.Normal[2][i])
		k := l.strength(facing, square, left)
		s.Light[0][i] += float32(l.Color[0] * k)
		s.Light[1][i] += float32(l.Color[1] * k)
		s.Light[2][i] += float32(l.Color[2] * k)
	}
}
