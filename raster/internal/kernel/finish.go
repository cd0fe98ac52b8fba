package kernel

import (
	"github.com/tickshot/tickshot/internal/display"
)

// PerLevel takes 0..255 to 0..1.
const PerLevel = float32(1.0 / 255)

// Finish sets Color from Albedo, and from Light and Texel if the material has them.
func Finish(s *Streams, m *display.Material, n int) {
	if display.SIMD {
		finishSIMD(s, m, n)
		return
	}
	for i := range s.Place[:n] {
		r, g, b, solid := s.Albedo[0][i], s.Albedo[1][i], s.Albedo[2][i], float32(255)
		if !m.Unlit {
			r, g, b = float32(r*s.Light[0][i]), float32(g*s.Light[1][i]), float32(b*s.Light[2][i])
		}
		if m.Texture != nil {
			texel := s.Texel[i]
			r = float32(r * float32(float32(uint8(texel))*PerLevel))
			g = float32(g * float32(float32(uint8(texel>>8))*PerLevel))
			b = float32(b * float32(float32(uint8(texel>>16))*PerLevel))
			solid = float32(uint8(texel >> 24))
		}
		if m.Layer == display.Opaque {
			s.Color[i] = level(r+m.Emissive[0]) | level(g+m.Emissive[1])<<8 | level(b+m.Emissive[2])<<16 | Shaded
		} else {
			s.Color[i] = packTranslucent(m, r, g, b, solid, s.Albedo[3][i])
		}
	}
}

func level(v float32) uint32 { return nearest(atMost(atLeast(v, 0), 255)) }

// packTranslucent premultiplies. The colour already holds the texel's alpha, solid.
func packTranslucent(m *display.Material, r, g, b, solid, alpha float32) uint32 {
	glow, opacity := float32(solid*PerLevel), atMost(atLeast(float32(alpha*PerLevel), 0), 1)
	channel := func(v, emissive float32) uint32 {
		return nearest(atMost(atLeast(v+float32(emissive*glow), 0), solid) * opacity)
	}
	packed := channel(r, m.Emissive[0]) | channel(g, m.Emissive[1])<<8 | channel(b, m.Emissive[2])<<16
	if m.Additive {
		return packed
	}
	return packed | nearest(solid*opacity)<<24
}

// Scatter writes each Color to its Place. The places come from Collect.
func Scatter(t *Tile, s *Streams, n int) {
	if display.SIMD {
		scatterSIMD(t, s, n)
		return
	}
	for i, place := range s.Place[:n] {
		if place&Dead == 0 {
			t.Color[place>>16] = s.Color[i]
		}
	}
}

// Blend puts each Color over its Place, in order. The places come from Cover.
func Blend(t *Tile, s *Streams, n int) {
	if display.SIMD {
		blendSIMD(t, s, n)
		return
	}
	for i, place := range s.Place[:n] {
		if place&Dead == 0 {
			t.Color[place>>16] = over(t.Color[place>>16], spread(s.Color[i]))
		}
	}
}

// Cut writes each Color that is at least half solid, and still the nearest,
// to its Place as an opaque one.
func Cut(t *Tile, s *Streams, n int) {
	for i, place := range s.Place[:n] {
		c, at := s.Color[i], place>>16
		alpha := c >> 24
		if place&Dead != 0 || alpha < 128 || !(s.Z[i] > t.Depth[at]) {
			continue
		}
		if alpha < 255 {
			straight := func(v uint32) uint32 { return (v&0xff*255 + alpha/2) / alpha }
			c = straight(c) | straight(c>>8)<<8 | straight(c>>16)<<16 | Shaded
		}
		t.Color[at], t.Depth[at] = c, s.Z[i]
	}
}
