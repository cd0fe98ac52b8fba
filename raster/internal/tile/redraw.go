package tile

import (
	"image"
	"slices"

	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// A row of tiles fits the bits of a word.
const _ uint = 64*kernel.Width - display.MaxSide

// chooseTiles finds the tiles that may differ from the job's full frame: those that something hidden reaches.
func (r *Renderer) chooseTiles() {
	if r.job.Full == nil {
		return
	}
	r.drawn = slices.Grow(r.drawn[:0], r.grid.rows)[:r.grid.rows]
	clear(r.drawn)
	mark := func(owner int32, bounds image.Rectangle) {
		if r.job.hides(owner) {
			rows, columns := r.tilesOf(bounds)
			for i := range rows {
				rows[i] |= columns
			}
		}
	}
	for i := range r.list.Ops {
		mark(r.list.Ops[i].Owner, r.list.Ops[i].Bounds)
	}
	for i := range r.list.Draws {
		mark(r.list.Draws[i].Owner, r.list.Draws[i].Bounds)
	}
}

// tilesOf returns the rows of drawn that an area reaches, and its bits in each.
func (r *Renderer) tilesOf(area image.Rectangle) (rows []uint64, columns uint64) {
	if area = area.Intersect(r.grid.bounds).Sub(r.grid.bounds.Min); area.Empty() {
		return nil, 0
	}
	return r.drawn[area.Min.Y/kernel.Height : (area.Max.Y-1)/kernel.Height+1], 2<<((area.Max.X-1)/kernel.Width) - 1<<(area.Min.X/kernel.Width)
}

// draws reports whether an area of the job's reaches a tile that is drawn.
func (r *Renderer) draws(area image.Rectangle) bool {
	if r.job.Full == nil {
		return !area.Empty()
	}
	rows, columns := r.tilesOf(area)
	return slices.ContainsFunc(rows, func(row uint64) bool { return row&columns != 0 })
}

// Copy copies an area between two frames. Unlike image/draw, it is quick for NRGBA.
func Copy(to, from *image.NRGBA, area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		copy(to.Pix[to.PixOffset(area.Min.X, y):][:4*area.Dx()], from.Pix[from.PixOffset(area.Min.X, y):])
	}
}
