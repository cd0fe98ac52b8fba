package tile

import (
	"image"

	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// A grid cuts an area into tiles, numbered row by row.
type grid struct {
	bounds        image.Rectangle
	columns, rows int
}

func newGrid(bounds image.Rectangle) grid {
	return grid{bounds, (bounds.Dx() + kernel.Width - 1) / kernel.Width, (bounds.Dy() + kernel.Height - 1) / kernel.Height}
}

func (g *grid) count() int { return g.columns * g.rows }

func (g *grid) area(index int) image.Rectangle { return g.areaAt(index%g.columns, index/g.columns) }

func (g *grid) areaAt(column, row int) image.Rectangle {
	corner := g.bounds.Min.Add(image.Pt(column*kernel.Width, row*kernel.Height))
	return image.Rectangle{Min: corner, Max: image.Pt(min(corner.X+kernel.Width, g.bounds.Max.X), min(corner.Y+kernel.Height, g.bounds.Max.Y))}
}

// A bin is the ops that reach one tile.
type bin struct {
	ops      []int32
	covered  bool // the first ops hide the whole tile
	measured bool // it has a text to measure, even if that is hidden
	mosaic   mosaic
}

// A mosaic follows opaque rectangles that come as a tile map's do, left to right and then down.
type mosaic struct {
	first          int   // in the bin's ops
	x, top, bottom int32 // all above top is hidden, and so is what lies left of x, down to bottom
}

// add reports whether a tile of some size is now hidden. If the rectangle leaves a gap, the mosaic stays as it was.
func (m *mosaic) add(r image.Rectangle, size image.Point) bool {
	if int32(r.Min.X) <= m.x && int32(r.Max.X) > m.x && int32(r.Min.Y) <= m.top && int32(r.Max.Y) > m.top {
		if m.x == 0 || int32(r.Max.Y) < m.bottom {
			m.bottom = int32(r.Max.Y)
		}
		if m.x = int32(r.Max.X); r.Max.X >= size.X {
			m.x, m.top = 0, m.bottom
		}
	}
	return int(m.top) >= size.Y
}

// hide drops what an opaque rectangle, with those just before it, leaves no part of.
func (b *bin) hide(r, tile image.Rectangle) {
	if tile.In(r) {
		b.ops, b.covered, b.mosaic = b.ops[:0], true, mosaic{first: 1}
	} else if b.mosaic.add(r.Sub(tile.Min), tile.Size()) {
		b.ops, b.covered = b.ops[:copy(b.ops, b.ops[b.mosaic.first:])], true
		b.mosaic = mosaic{first: len(b.ops) + 1}
	}
}

// binOps sorts the ops into tiles, and drops those that a later one hides.
func (r *Renderer) binOps() {
	g := &r.grid
	for len(r.bins) < g.count() {
		r.bins = append(r.bins, bin{})
	}
	for i := range r.bins {
		r.bins[i] = bin{ops: r.bins[i].ops[:0]}
	}
	clips := 0
	for i := range r.list.Ops {
		op := &r.list.Ops[i]
		switch {
		case op.Shape == display.BeginClip:
			clips++
		case op.Shape == display.EndClip:
			clips--
		case r.job.hides(op.Owner):
			continue
		}
		within := op.Bounds.Intersect(g.bounds).Sub(g.bounds.Min)
		if within.Empty() {
			continue
		}
		hides := clips == 0 && op.Shape == display.Rect && op.Source.Opaque()
		for row := within.Min.Y / kernel.Height; row*kernel.Height < within.Max.Y; row++ {
			for column := within.Min.X / kernel.Width; column*kernel.Width < within.Max.X; column++ {
				b := &r.bins[row*g.columns+column]
				if hides && !b.measured {
					b.hide(op.Bounds, g.areaAt(column, row))
				} else {
					b.mosaic = mosaic{first: len(b.ops) + 1}
				}
				b.ops, b.measured = append(b.ops, int32(i)), b.measured || r.measures(op)
			}
		}
	}
}
