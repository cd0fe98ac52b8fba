package tile

import (
	"image"

	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// drawBlamed draws an op, and notes its index at each pixel that it changes.
func (w *worker) drawBlamed(index int32, tile int) {
	r, op := w.r, &w.r.list.Ops[index]
	// A veil over the whole frame would take the blame for all that lies under it.
	veil := op.Shape == display.Rect && !op.Source.Opaque() && op.Bounds == image.Rect(0, 0, r.list.Width, r.list.Height)
	if veil || op.Shape == display.BeginClip || op.Shape == display.EndClip {
		w.drawOp(op, tile)
		return
	}
	area, before := op.Bounds.Intersect(w.area), &w.meter.before
	first, end := w.offset(area.Min), w.offset(area.Max.Sub(image.Pt(0, 1)))
	copy(before[first:end], w.tile.Color[first:end])
	w.drawOp(op, tile)
	hides := op.Shape == display.Rect && op.Source.Opaque()
	for y := range area.Dy() {
		row := first + y*kernel.Stride
		blame := r.job.Blame[(area.Min.Y+y-r.job.Area.Min.Y)*r.job.Area.Dx()+area.Min.X-r.job.Area.Min.X:][:area.Dx()]
		for x := range blame {
			if hides || w.tile.Color[row+x] != before[row+x] {
				blame[x] = index
			}
		}
	}
}
