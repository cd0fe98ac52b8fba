package tile

import (
	"image"

	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/raster/internal/kernel"
	"github.com/tickshot/tickshot/raster/internal/outline"
)

func (w *worker) edges(op *display.Op) []display.Edge {
	return w.r.list.Edges[op.Range.First:op.Range.End]
}

func rowsOf(area image.Rectangle, top, bottom int) image.Rectangle {
	area.Min.Y, area.Max.Y = top, bottom
	return area
}

func (w *worker) drawConvex(op *display.Op, area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		from, to := outline.Span(w.edges(op), y)
		if from, to = max(from, area.Min.X), min(to, area.Max.X); from < to {
			w.paint(op, image.Rect(from, y, to, y+1), nil)
		}
	}
}

func (w *worker) drawPath(op *display.Op, area image.Rectangle) {
	if !outline.Accumulate(w.cells[:], kernel.Stride, w.edges(op), area) {
		// Most tiles of a large shape lie wholly inside it or outside it.
		if level, even := w.evenCoverage(area.Dy(), op.EvenOdd); even {
			if level == 255 {
				w.paint(op, area, nil)
			}
			return
		}
	}
	kernel.Resolve(w.mask[:], w.cells[:], area.Dx(), area.Dy(), op.EvenOdd)
	w.paint(op, area, w.mask[:])
}

// evenCoverage reports whether the rows' first cells all mean no coverage, or
// all mean full coverage. If so it clears them.
func (w *worker) evenCoverage(rows int, evenOdd bool) (level uint8, even bool) {
	sum := w.cells[0]
	for y := range rows {
		if w.cells[y*kernel.Stride] != sum {
			return 0, false
		}
	}
	if evenOdd {
		sum = kernel.Folded(sum)
	}
	if level = kernel.Coverage(sum); level != 0 && level != 255 {
		return 0, false
	}
	for y := range rows {
		w.cells[y*kernel.Stride] = 0
	}
	return level, true
}

func (w *worker) drawGlyphs(op *display.Op, area image.Rectangle) {
	kernel.Fill(w.ink[:], op.Source.Color)
	for _, g := range w.r.list.Glyphs[op.Range.First:op.Range.End] {
		if int(g.X)+g.Mask.Bounds.Max.X <= area.Min.X || int(g.X)+g.Mask.Bounds.Min.X >= area.Max.X {
			continue
		}
		whole := g.Mask.Bounds.Add(image.Pt(int(g.X), int(g.Y)))
		if part := whole.Intersect(area); !part.Empty() {
			mask := g.Mask.Coverage[(part.Min.Y-whole.Min.Y)*whole.Dx()+part.Min.X-whole.Min.X:]
			kernel.OverMask(w.tile.Color[w.offset(part.Min):], kernel.Rows{Pixels: w.ink[:]}, mask, whole.Dx(), part.Dx(), part.Dy())
		}
	}
}

// endClip puts back, outside the clip's path, the picture from when it began.
func (w *worker) endClip(op *display.Op, area image.Rectangle) {
	before := &w.clips[len(w.clips)-1]
	w.clips = w.clips[:len(w.clips)-1]
	outline.Accumulate(w.cells[:], kernel.Stride, w.edges(op), area)
	kernel.Resolve(w.mask[:], w.cells[:], area.Dx(), area.Dy(), op.EvenOdd)
	for y := range area.Dy() {
		at := w.offset(area.Min) + y*kernel.Stride
		for x, level := range w.mask[y*kernel.Stride:][:area.Dx()] {
			if level != 255 {
				w.tile.Color[at+x] = kernel.Mix(before[at+x], w.tile.Color[at+x], level)
			}
		}
	}
}
