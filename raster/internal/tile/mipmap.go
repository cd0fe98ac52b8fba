package tile

import (
	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// trilinear paints a mix of two levels of a mipmap, row by row.
func (b *brush) trilinear() {
	s, m, streams, n := b.source, &b.source.ToTexture, &b.w.streams, b.area.Dx()
	fine, coarse := s.Texture, s.Texture.Coarser
	fineSampler := areaSampler(s)
	coarseSampler := kernel.Sampler{Stride: uint32(coarse.Stride())}
	coarseSampler.Axes[0].Clamp(0, coarse.Width, coarse.Width, true)
	coarseSampler.Axes[1].Clamp(0, coarse.Height, coarse.Height, true)
	// The coordinates are in the finer level's texels.
	coarseSampler.Axes[0].Scale /= float32(fine.Width)
	coarseSampler.Axes[1].Scale /= float32(fine.Height)
	sharp, mixed := b.w.rows[0][:n], b.w.rows[1][:n]
	for y := b.area.Min.Y; y < b.area.Max.Y; y++ {
		u, v := m.Apply(0.5, float64(y)+0.5)
		kernel.Ramp(streams.UV[0][:n], b.area.Min.X, float32(m.A), float32(u))
		kernel.Ramp(streams.UV[1][:n], b.area.Min.X, float32(m.B), float32(v))
		kernel.Sample(streams, &fineSampler, fine.Texels, true, n)
		copy(sharp, streams.Texel[:])
		kernel.Sample(streams, &coarseSampler, coarse.Texels, true, n)
		kernel.MixRows(mixed, sharp, streams.Texel[:n], s.Blur)
		b.tinted(y, y+1, b.w.rows[1][:])
	}
}

// mipStreams hold each pixel's level, in 1/256, and its texels at the whole
// levels on either side of that.
type mipStreams struct {
	details [kernel.StreamSize]int32
	pairs   [2*kernel.StreamSize + kernel.Lanes]uint32
}

// sampleMipmap sets the waiting pixels' texels. Neighbours have much the same
// level, so it reads all of them at each of the few levels that any needs.
func (sh *shader) sampleMipmap(m *display.Material, n int) {
	if sh.mip == nil {
		sh.mip = new(mipStreams)
	}
	s, details, pairs := sh.streams, sh.mip.details[:n], sh.mip.pairs[:]
	needed := sh.chooseLevels(m.Texture)
	for level, t := int32(0), m.Texture; needed>>level != 0; level, t = level+1, t.Coarser {
		if needed>>level&1 == 0 {
			continue
		}
		sampler := materialSampler(m, t)
		kernel.Sample(s, &sampler, t.Texels, true, n)
		for i, detail := range details {
			if side := uint32(level - detail>>8); side < 2 {
				pairs[2*i+int(side)] = s.Texel[i]
			}
		}
	}
	// The pairs are a texture of one row, and the kernel mixes across each. The
	// indices must be valid to the end of the last vector.
	for i := range n + kernel.Lanes - 1 {
		s.Index[i], s.Weights[i] = uint32(2*i), uint32(sh.mip.details[i]&0xff)
	}
	kernel.Bilinear(s, pairs, 0, 0, n)
}

// chooseLevels sets the details, and returns a bit for each level that they need.
func (sh *shader) chooseLevels(t *display.Texture) (needed uint32) {
	last := 0
	for level := t; level.Coarser != nil; level = level.Coarser {
		last += 256
	}
	s, seen := sh.streams, -1
	var u, v slope
	for i, place := range s.Place[:sh.count] {
		if sh.mip.details[i] = 0; place&kernel.Dead != 0 {
			continue
		}
		if k := int(s.Color[i]); k != seen {
			seen, u, v = k, sh.slopeOf(k, 0, t.Width), sh.slopeOf(k, 1, t.Height)
		}
		ux, uy := u.at(s.UV[0][i], s.W[i])
		vx, vy := v.at(s.UV[1][i], s.W[i])
		detail := min(display.Detail(ux, vx, uy, vy), last)
		sh.mip.details[i] = int32(detail)
		needed |= 1<<(detail>>8) | 1<<((detail+255)>>8)
	}
	return needed
}

// A slope finds how fast a texture coordinate changes across a triangle. The
// coordinate is origin + n/z, where n and z are planes: this is the quotient rule.
type slope struct{ origin, texels, nx, ny, zx, zy float32 }

// slopeOf is for one of the table's surfaces.
func (sh *shader) slopeOf(k, axis, texels int) slope {
	uv, surface := &sh.table.UV[axis], sh.surfaces[sh.run.first+k]
	second, third, weights := uv.ToSecond[k], uv.ToThird[k], &surface.Weights
	s := slope{
		origin: uv.First[k], texels: float32(texels),
		nx: float32(second*weights[0].DX) + float32(third*weights[1].DX),
		ny: float32(second*weights[0].DY) + float32(third*weights[1].DY),
	}
	if z := sh.triangles[sh.run.first+k].Z; surface.Needs&kernel.Orthographic == 0 {
		s.zx, s.zy = z.DX, z.DY
	}
	return s
}

// at returns the texels in a pixel's step to the right, and in one down.
func (s *slope) at(coordinate, w float32) (dx, dy float32) {
	along, scale := coordinate-s.origin, w*s.texels
	return (s.nx - float32(along*s.zx)) * scale, (s.ny - float32(along*s.zy)) * scale
}
