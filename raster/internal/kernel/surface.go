package kernel

import "github.com/tickshot/tickshot/internal/display"

// Needs says what a surface has to be given at each pixel.
type Needs uint32

// The needs. The first two are a face's own Varying.
const (
	VaryingNormal = Needs(display.VaryingNormal)
	VaryingColor  = Needs(display.VaryingColor)
)

// The rest come from the material, the camera and the side that is seen.
const (
	NeedColor Needs = 1 << (iota + 2) // without it, the surface is shaded by its colour or its LitFace
	NeedAlpha
	NeedNormal
	NeedUV
	Orthographic
	Back
)

// Varying are the needs that keep a face from having one colour.
const Varying = VaryingNormal | VaryingColor | NeedUV

// Shares say how much of a face's second and third vertices each pixel holds.
type Shares struct {
	Origin  [2]float32 // plus a pixel's x and y, with Guard, how far its centre is from the first corner
	Weights [2]Plane   // the shares, over W
}

// A Surface is what shading needs to know about a triangle. It fills a cache line.
type Surface struct {
	Shares
	Needs    Needs
	Lights   uint32 // a bit for each light that may reach it
	Draw     int32
	Vertices [3]uint32 // the face's, which is then seldom read again
	Face     uint32    // of the mesh; or of the LitFace, if it is opaque and nothing is Varying
	Color    uint32    // if nothing is Varying, its colour where no light reaches
}

// MostShown is how many surfaces a tile shades at once.
const MostShown = 1024

// A column has one value for each surface of a table.
type column = [MostShown + 3*Lanes]float32

// An Attribute is a value at each face's first vertex, and how the others differ.
type Attribute struct{ First, ToSecond, ToThird column }

// A Table has what is interpolated across some surfaces. Neighbouring pixels mostly show
// surfaces that are near in it, so one load and a shuffle give each lane of a vector its own.
type Table struct {
	Offset  [2]column // Origin, from the tile's corner
	Weights [2]struct{ At, DX, DY column }
	Normal  [3]Attribute
	Albedo  [4]Attribute
	UV      [2]Attribute
	Rows    [10][Lanes][4]float32 // where the assembly puts surfaces before it transposes them
}

// Prepare fills a table from those surfaces that have NeedColor. needs is all of theirs together.
func Prepare(table *Table, t *Tile, surfaces []*Surface, draws []display.Draw, needs Needs) {
	if display.SIMD {
		prepareSIMD(table, t, &surfaces[0], &draws[0], needs, len(table.Offset[0][:len(surfaces)]))
		return
	}
	for i, s := range surfaces {
		if s.Needs&NeedColor != 0 {
			table.Offset[0][i], table.Offset[1][i] = s.Origin[0]+float32(t.X), s.Origin[1]+float32(t.Y)
			table.set(i, s, &draws[s.Draw])
		}
	}
}

func (a *Attribute) set(i int, v0, v1, v2 float32) {
	a.First[i], a.ToSecond[i], a.ToThird[i] = v0, v1-v0, v2-v0
}

func (table *Table) set(i int, s *Surface, draw *display.Draw) {
	for k, plane := range s.Weights {
		to := &table.Weights[k]
		to.At[i], to.DX[i], to.DY[i] = plane.At, plane.DX, plane.DY
	}
	face, vertices := &draw.Mesh.Faces[s.Face], draw.Mesh.Vertices
	v := [3]*display.Vertex{&vertices[s.Vertices[0]], &vertices[s.Vertices[1]], &vertices[s.Vertices[2]]}
	if s.Needs&NeedNormal != 0 {
		var x, y, z [3]float32
		for k := range v {
			n := &face.Normal
			if s.Needs&VaryingNormal != 0 {
				n = &v[k].Normal
			}
			x[k], y[k], z[k] = ViewNormal(draw, n[0], n[1], n[2], s.Needs&Back != 0)
		}
		table.Normal[0].set(i, x[0], x[1], x[2])
		table.Normal[1].set(i, y[0], y[1], y[2])
		table.Normal[2].set(i, z[0], z[1], z[2])
	}
	for c, tint := range draw.Tint {
		if level := float32(float32(face.Color[c]) * tint); s.Needs&VaryingColor == 0 {
			table.Albedo[c].set(i, level, level, level)
		} else {
			table.Albedo[c].set(i, float32(v[0].Color[c]*tint), float32(v[1].Color[c]*tint), float32(v[2].Color[c]*tint))
		}
	}
	if s.Needs&NeedUV != 0 {
		for c := range table.UV {
			table.UV[c].set(i, v[0].UV[c], v[1].UV[c], v[2].UV[c])
		}
	}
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
