package outline

import (
	"image"

	"github.com/tickshot/tickshot/internal/display"
)

// Accumulate adds the edges' signed areas to cells, for the pixels of r. The
// running sum along a row is then each pixel's coverage, with 1<<17 for all of
// it. A row of cells must be longer than r is wide.
//
// It reports whether an edge crosses r; if none does, only first cells change.
// Every step is a function of the edge and the pixel alone, so the coverage
// does not depend on r.
func Accumulate(cells []int32, stride int, edges []display.Edge, r image.Rectangle) (crossed bool) {
	left, top, right, bottom := int32(r.Min.X<<8), int32(r.Min.Y<<8), int32(r.Max.X<<8), int32(r.Max.Y<<8)
	for i := range edges {
		e := &edges[i]
		if e.Y1 <= top || e.Y0 >= bottom {
			continue
		}
		y, end := max(e.Y0, top), min(e.Y1, bottom)
		x, endX := e.XAt(y), e.XAt(end)
		lo, hi := min(x, endX), max(x, endX)
		if lo >= right {
			continue
		}
		row := int((y-top)>>8) * stride
		winding := e.Winding
		if hi <= left {
			addColumn(cells[row:], stride, y, end, winding<<9)
			continue
		}
		crossed = true
		if lo == hi {
			at, beyond := row+int((x-left)>>8), (x&255)<<1
			addColumn(cells[at:], stride, y, end, winding*(512-beyond))
			addColumn(cells[at+1:], stride, y, end, winding*beyond)
			continue
		}
		// This is XAt less left, a row at a time.
		slope, width := e.Slope, right-left
		exact := int64(e.X0-left)<<display.SlopeBits + int64(y-e.Y0)*slope + 1<<(display.SlopeBits-1)
		for x -= left; y < end; row += stride {
			height := min(y|255+1, end) - y
			exact += int64(height) * slope
			nextX := int32(exact >> display.SlopeBits)
			x0, x1 := min(x, nextX), max(x, nextX)
			if cell := x0 >> 8; x1-cell<<8 <= 256 && uint32(x0) < uint32(width) {
				pair, signed := cells[row+int(cell):][:2], height*winding
				beyond := signed * (x0 + x1 - cell<<9)
				pair[0] += signed<<9 - beyond
				pair[1] += beyond
			} else {
				spread(cells[row:], x0, x1, width, height, winding)
			}
			x, y = nextX, y+height
		}
	}
	return crossed
}

// addColumn adds to one cell a row, in proportion to the row's part of y to end.
func addColumn(cells []int32, stride int, y, end, rate int32) {
	for row := 0; y < end; row += stride {
		next := min(y|255+1, end)
		cells[row] += (next - y) * rate
		y = next
	}
}

// spread shares one row's piece of an edge among the cells from x0 to x1.
func spread(cells []int32, x0, x1, width, height, winding int32) {
	if x1 <= 0 {
		cells[0] += height * winding << 9
		return
	}
	if x0 >= width {
		return
	}
	rise := int64(height) << 32 / int64(x1-x0)
	x := max(x0, 0)
	done := int32((int64(x-x0)*rise + 1<<31) >> 32)
	cells[0] += done * winding << 9
	for end := min(x1, width); x < end; {
		next := min(x|255+1, end)
		reached := int32((int64(next-x0)*rise + 1<<31) >> 32)
		cell, part := x>>8, (reached-done)*winding
		beyond := part * (x + next - cell<<9)
		cells[cell] += part<<9 - beyond
		cells[cell+1] += beyond
		x, done = next, reached
	}
}

// Span returns the pixels of row y whose centres lie within a convex outline.
// A centre on a left or top edge is inside, and one on a right or bottom edge is not.
func Span(edges []display.Edge, y int) (from, to int) {
	centre := int32(y<<8 + 128)
	from = display.MaxSide
	for i := range edges {
		if e := &edges[i]; e.Y0 <= centre && centre < e.Y1 {
			x := int(e.XAt(centre)+127) >> 8
			from, to = min(from, x), max(to, x)
		}
	}
	return from, to
}
