package tile

import (
	"cmp"
	"image"
	"slices"

	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// An Ink is the pixels of one text that were drawn on one colour.
type Ink struct {
	Text            int32
	Behind, Solid   uint32 // the colour, and what full coverage makes of it
	Pixels, Covered int
}

// inkLevel is the coverage from which a pixel counts as ink, and not as its fringe.
const inkLevel = 64

// An inkedPixel is what a text left in the tile.
type inkedPixel struct {
	offset, ink int32
	color       uint32
}

// An inkMeter is a worker's part of measuring texts.
type inkMeter struct {
	inks   []Ink
	pixels []inkedPixel // in the current tile
	before [len(kernel.Tile{}.Color)]uint32
}

func (r *Renderer) measures(op *display.Op) bool {
	return r.job.MeasureInk && r.list.Owners[op.Owner].Text >= 0
}

// drawMeasured draws a text's op, and notes its pixels and what lay under them.
func (w *worker) drawMeasured(op *display.Op, tile int) {
	m, area := &w.meter, op.Bounds.Intersect(w.area)
	first, end := w.offset(area.Min), w.offset(area.Max.Sub(image.Pt(0, 1)))
	copy(m.before[first:end], w.tile.Color[first:end])

	// White on black gives the coverage.
	plain := *op
	plain.Source.Color = kernel.Shaded
	w.paint(&plain, area, nil)
	plain.Source.Color = display.White
	w.drawOp(&plain, tile)
	text, found := w.r.list.Owners[op.Owner].Text, len(m.pixels)
	for row := first; row < end; row += kernel.Stride {
		for x, coverage := range w.tile.Color[row:][:area.Dx()] {
			if uint8(coverage) < inkLevel {
				continue
			}
			behind, last := m.before[row+x], len(m.inks)-1
			if last < 0 || m.inks[last].Behind != behind || m.inks[last].Text != text {
				m.inks = append(m.inks, Ink{Text: text, Behind: behind, Solid: kernel.OverOne(behind, op.Source.Color)})
				last++
			}
			m.inks[last].Pixels++
			m.pixels = append(m.pixels, inkedPixel{offset: int32(row + x), ink: int32(last)})
		}
	}

	copy(w.tile.Color[first:end], m.before[first:end])
	w.drawOp(op, tile)
	for i := found; i < len(m.pixels); i++ {
		m.pixels[i].color = w.tile.Color[m.pixels[i].offset]
	}
}

// countCovered compares the finished tile with what its texts left there.
func (w *worker) countCovered() {
	m := &w.meter
	for _, p := range m.pixels {
		if w.tile.Color[p.offset] != p.color {
			m.inks[p.ink].Covered++
		}
	}
	m.pixels = m.pixels[:0]
}

// Inks returns what the last job measured, in order of text and then of colour.
// The slice lasts until the next call.
func (r *Renderer) Inks() []Ink {
	all := r.inks[:0]
	for _, w := range r.workers {
		all = append(all, w.meter.inks...)
	}
	slices.SortFunc(all, func(a, b Ink) int { return cmp.Or(cmp.Compare(a.Text, b.Text), cmp.Compare(a.Behind, b.Behind)) })
	r.inks = all[:0]
	for _, ink := range all {
		if last := len(r.inks) - 1; last >= 0 && r.inks[last].Text == ink.Text && r.inks[last].Behind == ink.Behind {
			r.inks[last].Pixels += ink.Pixels
			r.inks[last].Covered += ink.Covered
		} else {
			r.inks = append(r.inks, ink)
		}
	}
	return r.inks
}
