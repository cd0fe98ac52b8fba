package glyph

import (
	"image"
	"math"

	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/raster/internal/kernel"
	"github.com/tickshot/tickshot/raster/internal/outline"
)

// MaxMaskSize is the largest em, in pixels, that is drawn from masks.
const MaxMaskSize = 200

// maxMaskBytes bounds a face's cache, which text that keeps changing size would fill.
const maxMaskBytes = 16 << 20

type maskKey struct {
	glyph   *Glyph
	size    int32 // in 1/64 pixels
	quarter int32
}

// Mask returns a glyph's coverage with an em of so many pixels, moved right by
// so many quarters of a pixel. Its bounds hold exactly the pixels with ink.
func (g *Glyph) Mask(em float64, quarter int) *display.Mask {
	f, key := g.face, maskKey{g, int32(math.Round(float64(em * 64))), int32(quarter)}
	f.mu.Lock()
	defer f.mu.Unlock()
	mask := f.masks[key]
	if mask == nil {
		mask = f.draw(key)
		if f.maskBytes += len(mask.Coverage) + 128; f.maskBytes > maxMaskBytes {
			clear(f.masks)
			f.maskBytes = 0
		}
		f.masks[key] = mask
	}
	return mask
}

func (f *Face) draw(key maskKey) *display.Mask {
	const reach = maxReach*MaxMaskSize + 2
	scale := float64(key.size) / float64(64*f.em)
	f.edges.Reset()
	f.builder.Begin(&f.edges, image.Rect(-reach, -reach, reach, reach))
	f.builder.Add(key.glyph.Outline, display.Affine{A: scale, D: scale, E: float64(key.quarter) / 4}, nil)
	bounds := f.builder.End(display.Path).Bounds
	stride := bounds.Dx() + 2
	cells := make([]int32, stride*bounds.Dy())
	areas := outline.Accumulator{Cells: cells, Stride: stride}
	areas.Begin(bounds)
	areas.Add(f.edges.Edges)
	areas.End()

	var inked image.Rectangle
	for y := range bounds.Dy() {
		var sum int32
		for x := range bounds.Dx() {
			sum += cells[y*stride+x]
			level := kernel.Coverage(sum)
			if cells[y*stride+x] = int32(level); level != 0 {
				inked = inked.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	mask := &display.Mask{Bounds: inked.Add(bounds.Min), Coverage: make([]uint8, inked.Dx()*inked.Dy()+display.Lanes)}
	for y := range inked.Dy() {
		for x := range inked.Dx() {
			mask.Coverage[y*inked.Dx()+x] = uint8(cells[(inked.Min.Y+y)*stride+inked.Min.X+x])
		}
	}
	return mask
}
