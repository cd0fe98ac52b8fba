package display

import "image"

// SourceKind says where an op's colours come from.
type SourceKind uint8

// The kinds of source. A gradient is a texture of one row.
const (
	Flat   SourceKind = iota // Color
	Mapped                   // the texel at ToTexture(pixel), times Color
	Radial                   // the texel at the length of ToTexture(pixel), times Color
)

// White is the tint that changes nothing.
const White = 0xffffffff

// A Source gives a colour for each pixel.
type Source struct {
	Kind      SourceKind
	Bilinear  bool
	Blur      uint8 // how much of Texture.Coarser is mixed in, out of 256; then Area is the whole texture
	Color     uint32
	Texture   *Texture
	Area      image.Rectangle // the texels that may be read
	ToTexture Affine
}

// Opaque reports whether the source hides what lies under it.
func (s *Source) Opaque() bool {
	return s.Color>>24 == 0xff && (s.Kind == Flat || s.Texture.Opaque)
}

// A Texture is premultiplied texels. Its first column and row are repeated
// after its last, so that a filter always reads 2x2 neighbours, and there are
// two vectors of spare texels at the end, so that a kernel can read whole vectors.
type Texture struct {
	Width, Height int
	Texels        []uint32
	Opaque        bool
	Coarser       *Texture // the next level of its mipmap, once that is built
}

// Stride is the distance between rows.
func (t *Texture) Stride() int { return t.Width + 1 }

// Resize makes room for a picture, which the caller writes and then seals.
func (t *Texture) Resize(width, height int) {
	t.Width, t.Height = width, height
	n := (width+1)*(height+1) + 2*Lanes
	if cap(t.Texels) < n {
		t.Texels = make([]uint32, n)
	}
	t.Texels = t.Texels[:n]
}

// Row returns the texels of one row.
func (t *Texture) Row(y int) []uint32 { return t.Texels[y*t.Stride():][:t.Width] }

// Seal fills the border and notes whether the picture is opaque.
func (t *Texture) Seal() {
	all := uint32(White)
	for y := range t.Height {
		row := t.Row(y)
		for _, texel := range row {
			all &= texel
		}
		t.Texels[y*t.Stride()+t.Width] = row[0]
	}
	copy(t.Texels[t.Height*t.Stride():], t.Texels[:t.Stride()])
	t.Opaque = all>>24 == 0xff
}

// Affine takes x, y to A*x + C*y + E, B*x + D*y + F.
type Affine struct{ A, B, C, D, E, F float64 }

// Apply transforms a point.
func (m Affine) Apply(x, y float64) (float64, float64) {
	return float64(m.A*x) + float64(m.C*y) + m.E, float64(m.B*x) + float64(m.D*y) + m.F
}

// Mul returns the transform that applies n and then m.
func (m Affine) Mul(n Affine) Affine {
	e, f := m.Apply(n.E, n.F)
	return Affine{
		A: float64(m.A*n.A) + float64(m.C*n.B), B: float64(m.B*n.A) + float64(m.D*n.B),
		C: float64(m.A*n.C) + float64(m.C*n.D), D: float64(m.B*n.C) + float64(m.D*n.D),
		E: e, F: f,
	}
}

// Inverse returns the opposite transform, if there is one of a usable size.
func (m Affine) Inverse() (Affine, bool) {
	det := float64(m.A*m.D) - float64(m.B*m.C)
	n := Affine{A: m.D / det, B: -m.B / det, C: -m.C / det, D: m.A / det}
	n.E, n.F = n.Apply(-m.E, -m.F)
	for _, v := range [...]float64{n.A, n.B, n.C, n.D, n.E, n.F} {
		if !(v > -1e12 && v < 1e12) {
			return Affine{}, false
		}
	}
	return n, true
}

// Upright reports whether the transform keeps each axis on its own line.
func (m Affine) Upright() bool { return m.B == 0 && m.C == 0 }
