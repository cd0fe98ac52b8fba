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
	pieces := w.r.list.Pieces[op.Pieces.First:op.Pieces.End]
	// Gather pieces that reach the tile into islands that share no pixel. A path
	// of many small pieces then costs what they cover, not what its bounds do.
	w.near, w.islands = w.near[:0], w.islands[:0]
	for i := range pieces {
		if p := &pieces[i]; p.Bounds.Overlaps(area) {
			w.near = append(w.near, p)
			w.addIsland(p.Bounds.Intersect(area))
		}
	}
	for _, island := range w.islands {
		w.areas.Begin(island)
		for _, p := range w.near {
			if p.Bounds.Overlaps(island) {
				w.areas.Add(w.r.list.Edges[p.Edges.First:p.Edges.End])
			}
		}
		switch {
		case !w.areas.End():
			w.paintEvenRows(op, island)
		case op.Source.Kind == display.Flat:
			kernel.Flood(w.tile.Color[w.offset(island.Min):], w.cells[:], op.Source.Color, island.Dx(), island.Dy(), op.EvenOdd)
		default:
			kernel.Resolve(w.mask[:], w.cells[:], island.Dx(), island.Dy(), op.EvenOdd)
			w.paint(op, island, w.mask[:])
		}
	}
}

// addIsland merges a rectangle with every island whose columns come near its own.
func (w *worker) addIsland(r image.Rectangle) {
	const near = 8
	for i := 0; i < len(w.islands); {
		other := w.islands[i]
		if other.Min.X >= r.Max.X+near || r.Min.X >= other.Max.X+near {
			i++
			continue
		}
		r, w.islands[i] = r.Union(other), w.islands[len(w.islands)-1]
		w.islands = w.islands[:len(w.islands)-1]
	}
	w.islands = append(w.islands, r)
}

// paintEvenRows paints an area that no edge crosses, so that each row has one
// coverage. Most tiles of a large shape are like this.
func (w *worker) paintEvenRows(op *display.Op, area image.Rectangle) {
	for top, rows := 0, area.Dy(); top < rows; {
		sum, bottom := w.cells[top*kernel.Stride], top
		for ; bottom < rows && w.cells[bottom*kernel.Stride] == sum; bottom++ {
			w.cells[bottom*kernel.Stride] = 0
		}
		if op.EvenOdd {
			sum = kernel.Folded(sum)
		}
		switch run := rowsOf(area, area.Min.Y+top, area.Min.Y+bottom); kernel.Coverage(sum) {
		case 0:
		case 255:
			w.paint(op, run, nil)
		default:
			w.paintLevel(op, run, kernel.Coverage(sum))
		}
		top = bottom
	}
}

func (w *worker) paintLevel(op *display.Op, area image.Rectangle, level uint8) {
	for y := range area.Dy() {
		row := w.mask[y*kernel.Stride:][:area.Dx()]
		for x := range row {
			row[x] = level
		}
	}
	w.paint(op, area, w.mask[:])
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
	w.areas.Begin(area)
	w.areas.Add(w.edges(op))
	w.areas.End()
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
