package tile

import (
	"image"
	"math"
	"slices"

	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// A brush puts colours on an area of the tile, through a mask if there is one.
type brush struct {
	w      *worker
	source *display.Source
	area   image.Rectangle
	mask   []uint8 // starts at the area's corner
}

// paint fills an area with an op's source. The way is chosen from the op
// alone, so that all its tiles agree.
func (w *worker) paint(op *display.Op, area image.Rectangle, mask []uint8) {
	// Copying a brush whole would wait for the stores that made it.
	var b brush
	b.w, b.source, b.mask = w, &op.Source, mask
	b.area.Min.X, b.area.Min.Y, b.area.Max.X, b.area.Max.Y = area.Min.X, area.Min.Y, area.Max.X, area.Max.Y
	switch m := &op.Source.ToTexture; {
	case op.Source.Kind == display.Flat:
		b.flat(area, op.Source.Color)
	case op.Source.Blur != 0:
		b.trilinear()
	case op.Source.Kind == display.Mapped && m.A == 0 && op.Source.Texture.Height == 1 && !op.Source.Bilinear:
		b.stripes()
	case op.Source.Kind == display.Radial || !m.Upright():
		b.general()
	case !b.unscaled(op.Bounds):
		b.upright()
	}
}

func (b *brush) flat(rows image.Rectangle, color uint32) {
	kernel.Fill(b.w.ink[:rows.Dx()], color)
	b.put(rows, kernel.Rows{Pixels: b.w.ink[:]})
}

func (b *brush) put(rows image.Rectangle, src kernel.Rows) {
	dst := b.w.tile.Color[b.w.offset(rows.Min):]
	switch {
	case b.mask != nil:
		kernel.OverMask(dst, src, b.mask[(rows.Min.Y-b.area.Min.Y)*kernel.Stride:], kernel.Stride, rows.Dx(), rows.Dy())
	case b.source.Opaque():
		kernel.Copy(dst, src, rows.Dx(), rows.Dy())
	default:
		kernel.Over(dst, src, rows.Dx(), rows.Dy())
	}
}

// tinted puts one row of texels, times the tint, on every one of some rows.
func (b *brush) tinted(top, bottom int, texels []uint32) {
	if b.source.Color != display.White {
		kernel.Tint(b.w.ink[:b.area.Dx()], texels, b.source.Color)
		texels = b.w.ink[:]
	}
	b.put(rowsOf(b.area, top, bottom), kernel.Rows{Pixels: texels})
}

// unscaled paints straight from the texture, if each pixel of bounds is one texel.
func (b *brush) unscaled(bounds image.Rectangle) bool {
	s, m := b.source, &b.source.ToTexture
	if m.A != 1 || m.D != 1 || s.Bilinear && (m.E != math.Floor(m.E) || m.F != math.Floor(m.F)) {
		return false
	}
	const far = 1 << 24
	shift := image.Pt(display.Clamp(math.Floor(m.E+0.5), -far, far), display.Clamp(math.Floor(m.F+0.5), -far, far))
	if !bounds.Add(shift).In(s.Area) {
		return false
	}
	corner, stride := b.area.Min.Add(shift), s.Texture.Stride()
	texels := s.Texture.Texels[corner.Y*stride+corner.X:]
	if s.Color == display.White {
		b.put(b.area, kernel.Rows{Pixels: texels, Stride: stride})
		return true
	}
	for y := range b.area.Dy() {
		b.tinted(b.area.Min.Y+y, b.area.Min.Y+y+1, texels[y*stride:])
	}
	return true
}

// upright paints a source whose rows all read the same columns.
func (b *brush) upright() {
	s, m, streams, n := b.source, &b.source.ToTexture, &b.w.streams, b.area.Dx()
	u := &b.w.upright
	u.Texels, u.Stride, u.Tint, u.Bilinear, u.Opaque = s.Texture.Texels, uint32(s.Texture.Stride()), s.Color, s.Bilinear, s.Texture.Opaque
	u.Axes[0].Clamp(s.Area.Min.X, s.Area.Max.X, 1, s.Bilinear)
	u.Axes[1].Clamp(s.Area.Min.Y, s.Area.Max.Y, 1, s.Bilinear)
	u.Step, u.Base, u.Down, u.Top = float32(m.A), float32(float64(m.A/2)+m.E), m.D, m.F
	// Near the origin, the margin of a hundredth outweighs any rounding.
	if u.Shrunk = math.Abs(m.A) >= 0.99; b.mask == nil && math.Abs(m.A) <= kernel.MostShrunk && math.Abs(m.E) < 2*display.MaxSide {
		kernel.Stretch(&b.w.tile, u, boxOf(b.area.Sub(b.w.area.Min)))
		return
	}

	kernel.Ramp(streams.UV[0][:n], b.area.Min.X, u.Step, u.Base)
	kernel.Address(streams, &kernel.Sampler{Axes: [2]kernel.Axis{u.Axes[0]}}, n)
	// A row of texels is read once, however many rows of the tile show it.
	for top, row := b.area.Min.Y, u.Row(b.area.Min.Y); top < b.area.Max.Y; {
		b.w.fetch(s, int(row>>8), row&0xff<<16, n)
		bottom, shown := top, row
		for row == shown && bottom < b.area.Max.Y {
			bottom++
			row = u.Row(bottom)
		}
		b.tinted(top, bottom, streams.Texel[:])
		top = bottom
	}
}

// stripes paints a gradient from top to bottom, which has one colour a row.
func (b *brush) stripes() {
	s, row := b.source, b.w.streams.Texel[:b.area.Dx()]
	var axis kernel.Axis
	axis.Clamp(s.Area.Min.X, s.Area.Max.X, 1, false)
	texelAt := func(y int) uint32 {
		u, _ := s.ToTexture.Apply(0.5, float64(y)+0.5)
		return axis.Fixed(float32(u), false) >> 8
	}
	texels, top := s.Texture.Texels, b.area.Min.Y
	first, last := texelAt(top), texelAt(b.area.Max.Y-1)
	color := texels[first]
	// Most tiles of a banded sky lie within one band.
	if slices.ContainsFunc(texels[min(first, last):max(first, last)+1], func(c uint32) bool { return c != color }) {
		for y := top + 1; y < b.area.Max.Y; y++ {
			if next := texels[texelAt(y)]; next != color {
				kernel.Fill(row, color)
				b.tinted(top, y, b.w.streams.Texel[:])
				top, color = y, next
			}
		}
	}
	kernel.Fill(row, color)
	b.tinted(top, b.area.Max.Y, b.w.streams.Texel[:])
}

// general paints any source, row by row.
func (b *brush) general() {
	s, m, streams, n := b.source, &b.source.ToTexture, &b.w.streams, b.area.Dx()
	sampler := areaSampler(s)
	for y := b.area.Min.Y; y < b.area.Max.Y; y++ {
		u, v := m.Apply(0.5, float64(y)+0.5)
		kernel.Ramp(streams.UV[0][:n], b.area.Min.X, float32(m.A), float32(u))
		kernel.Ramp(streams.UV[1][:n], b.area.Min.X, float32(m.B), float32(v))
		if s.Kind == display.Radial {
			kernel.Radius(streams, n)
		}
		kernel.Sample(streams, &sampler, s.Texture.Texels, s.Bilinear, n)
		b.tinted(y, y+1, streams.Texel[:])
	}
}

// fetch reads the addressed texels, so many rows further down.
func (w *worker) fetch(s *display.Source, rows int, weights uint32, n int) {
	texels := s.Texture.Texels[rows*s.Texture.Stride():]
	if s.Bilinear {
		kernel.Bilinear(&w.streams, texels, s.Texture.Stride(), weights, n)
	} else {
		kernel.Nearest(&w.streams, texels, n)
	}
}

// areaSampler reads a source's area, from coordinates in texels.
func areaSampler(s *display.Source) kernel.Sampler {
	sampler := kernel.Sampler{Stride: uint32(s.Texture.Stride())}
	sampler.Axes[0].Clamp(s.Area.Min.X, s.Area.Max.X, 1, s.Bilinear)
	sampler.Axes[1].Clamp(s.Area.Min.Y, s.Area.Max.Y, 1, s.Bilinear)
	return sampler
}

// materialSampler reads the whole of a material's texture, or of a level of its
// mipmap, from coordinates of 0 to 1.
func materialSampler(m *display.Material, t *display.Texture) kernel.Sampler {
	sampler := kernel.Sampler{Stride: uint32(t.Stride()), Repeat: !m.Clamp}
	for i, size := range [...]int{t.Width, t.Height} {
		sampler.Axes[i].Clamp(0, size, size, m.Bilinear && m.Clamp)
		if m.Bilinear && !m.Clamp {
			sampler.Axes[i].Shift, sampler.Axes[i].Offset = -0.5/float32(size), 0.5
		}
	}
	return sampler
}
