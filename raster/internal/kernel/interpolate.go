package kernel

import (
	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/internal/simd"
)

// Needs says what Interpolate has to work out besides Z.
type Needs uint32

// The needs. The first two are a face's own Varying.
const (
	VaryingNormal = Needs(display.VaryingNormal)
	VaryingColor  = Needs(display.VaryingColor)
)

// The rest come from the material, the camera and the side that is seen.
const (
	NeedColor Needs = 1 << (iota + 2) // and W; without it, nothing else
	NeedAlpha
	NeedNormal
	NeedUV
	Orthographic
	Back
)

// Varying are the needs that keep a face from having one colour.
const Varying = VaryingNormal | VaryingColor | NeedUV

// A Surface is what shading needs to know about a triangle.
type Surface struct {
	// Weights are the shares of the face's second and third vertices, over W.
	Weights [2]Plane
	Needs   Needs
	Lights  uint32 // a bit for each light that may reach it
	Draw    int32
	Face    uint32
	Color   uint32 // if nothing is Varying, its colour where no light reaches
}

// Interpolate works out a triangle's values at the places from first to end.
func Interpolate(s *Streams, first, end int, t *Tile, tri *Triangle, surface *Surface, draw *display.Draw, face *display.Face) {
	if simd.AVX2 {
		_ = s.Place[:first+vectors(end-first)]
		interpolateAVX2(s, first, end, t, tri, surface, draw, face, &draw.Mesh.Vertices[0])
		return
	}
	offsetX, offsetY := tri.offset(t)
	needs := surface.Needs
	if needs&NeedColor == 0 {
		for i, place := range s.Place[first:end] {
			s.Z[first+i] = tri.Z.at(float32(uint8(place))+offsetX, float32(uint8(place>>8))+offsetY)
		}
		return
	}
	vertices, back, tint := draw.Mesh.Vertices, needs&Back != 0, &draw.Tint
	v0, v1, v2 := &vertices[face.Vertices[0]], &vertices[face.Vertices[1]], &vertices[face.Vertices[2]]
	x, y, z := ViewNormal(draw, face.Normal[0], face.Normal[1], face.Normal[2], back)
	r, g, b, a := FaceAlbedo(draw, face)
	for i := first; i < min(end, StreamSize); i++ {
		place := s.Place[i]
		dx, dy := float32(uint8(place))+offsetX, float32(uint8(place>>8))+offsetY
		depth, w := tri.Z.at(dx, dy), float32(1)
		if needs&Orthographic == 0 {
			w = 1 / depth
		}
		s.Z[i], s.W[i] = depth, w
		if needs&Varying != 0 {
			k := shares{float32(surface.Weights[0].at(dx, dy) * w), float32(surface.Weights[1].at(dx, dy) * w)}
			if needs&VaryingNormal != 0 {
				x, y, z = ViewNormal(draw, k.of(v0.Normal[0], v1.Normal[0], v2.Normal[0]),
					k.of(v0.Normal[1], v1.Normal[1], v2.Normal[1]), k.of(v0.Normal[2], v1.Normal[2], v2.Normal[2]), back)
			}
			if needs&VaryingColor != 0 {
				r, g = k.of(v0.Color[0], v1.Color[0], v2.Color[0])*tint[0], k.of(v0.Color[1], v1.Color[1], v2.Color[1])*tint[1]
				b, a = k.of(v0.Color[2], v1.Color[2], v2.Color[2])*tint[2], k.of(v0.Color[3], v1.Color[3], v2.Color[3])*tint[3]
			}
			s.UV[0][i], s.UV[1][i] = k.of(v0.UV[0], v1.UV[0], v2.UV[0]), k.of(v0.UV[1], v1.UV[1], v2.UV[1])
		}
		s.Normal[0][i], s.Normal[1][i], s.Normal[2][i] = x, y, z
		s.Albedo[0][i], s.Albedo[1][i], s.Albedo[2][i], s.Albedo[3][i] = r, g, b, a
	}
}

type shares struct{ second, third float32 }

func (k shares) of(v0, v1, v2 float32) float32 {
	return v0 + float32((v1-v0)*k.second) + float32((v2-v0)*k.third)
}

// ViewNormal takes a model's normal to view space, turned round for a back.
func ViewNormal(draw *display.Draw, x, y, z float32, back bool) (vx, vy, vz float32) {
	m := &draw.Normals
	if back {
		x, y, z = -x, -y, -z
	}
	return float32(m[0][0]*x) + float32(m[0][1]*y) + float32(m[0][2]*z),
		float32(m[1][0]*x) + float32(m[1][1]*y) + float32(m[1][2]*z),
		float32(m[2][0]*x) + float32(m[2][1]*y) + float32(m[2][2]*z)
}

// FaceAlbedo returns the tinted colour of a face whose colour does not vary.
func FaceAlbedo(draw *display.Draw, face *display.Face) (r, g, b, a float32) {
	c, tint := &face.Color, &draw.Tint
	return float32(c[0]) * tint[0], float32(c[1]) * tint[1], float32(c[2]) * tint[2], float32(c[3]) * tint[3]
}
