package outline

import (
	"image"
	"math/bits"
	"slices"

	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// An Accumulator sums the signed areas of edges, for the pixels of a
// rectangle. Every step is a function of the edge and the pixel alone,
// so the coverage does not depend on the rectangle.
type Accumulator struct {
	// Cells are clear at the start. After End, the running sum along a row is
	// each pixel's coverage, with 1<<17 for all of it.
	Cells  []int32
	Stride int // at least 2 more than the rectangle's width

	left, top, right, bottom int32 // in 1/256 pixels
	crossed                  bool
	// Edges to the left add only to each row's first cell. This is how that changes from row to row.
	changes []int32

	slivers kernel.Slivers
	waiting uint
}

// Begin starts on a rectangle.
func (a *Accumulator) Begin(r image.Rectangle) {
	a.left, a.top, a.right, a.bottom, a.crossed = int32(r.Min.X<<8), int32(r.Min.Y<<8), int32(r.Max.X<<8), int32(r.Max.Y<<8), false
	a.changes = slices.Grow(a.changes[:0], r.Dy()+2)[:r.Dy()+2]
}

// End reports whether an edge crossed the rectangle. If none did, only first cells have changed.
func (a *Accumulator) End() (crossed bool) {
	if a.waiting > 0 {
		a.deposit()
	}
	var sum int32
	for row, change := range a.changes[:len(a.changes)-2] {
		sum += change
		a.Cells[row*a.Stride] += sum
	}
	clear(a.changes)
	return a.crossed
}

func (a *Accumulator) deposit() {
	kernel.Deposit(a.Cells, &a.slivers, int(a.waiting))
	a.waiting = 0
}

// Add adds some edges.
func (a *Accumulator) Add(edges []display.Edge) {
	for len(edges) > 0 {
		some := edges[:min(len(edges), 64)]
		edges = edges[len(some):]
		// Which edges matter is hard to predict, so this loop has no branch.
		var near, beside uint64
		for i := len(some) - 1; i >= 0; i-- {
			e := &some[i]
			rows := (a.top - e.Y1) & (e.Y0 - a.bottom)
			near = near<<1 | uint64(uint32(rows&((e.X0-a.right)|(e.X1-a.right)))>>31)
			beside = beside<<1 | uint64(uint32(rows&(e.X0-a.left-1)&(e.X1-a.left-1))>>31)
		}
		for near &^= beside; beside != 0; beside &= beside - 1 {
			a.addBeside(&some[bits.TrailingZeros64(beside)])
		}
		for ; near != 0; near &= near - 1 {
			a.addNear(&some[bits.TrailingZeros64(near)])
		}
	}
}

// addBeside adds an edge that lies to the left.
func (a *Accumulator) addBeside(e *display.Edge) {
	from, to, rate := max(e.Y0, a.top)-a.top, min(e.Y1, a.bottom)-a.top, e.Winding<<9
	a.changes[from>>8] += (256 - from&255) * rate
	a.changes[from>>8+1] += from & 255 * rate
	a.changes[to>>8] -= (256 - to&255) * rate
	a.changes[to>>8+1] -= to & 255 * rate
}

func (a *Accumulator) addNear(e *display.Edge) {
	y, end := max(e.Y0, a.top), min(e.Y1, a.bottom)
	x, endX := e.XAt(y)-a.left, e.XAt(end)-a.left
	lo, hi, width := min(x, endX), max(x, endX), a.right-a.left
	if lo >= width {
		return
	}
	if hi <= 0 {
		a.addBeside(e)
		return
	}
	a.crossed = true
	cells, stride, winding := a.Cells, a.Stride, e.Winding
	row := int((y-a.top)>>8) * stride
	if lo == hi {
		at, beyond := row+int(x>>8), (x&255)<<1
		addColumn(cells[at:], stride, y, end, winding*(512-beyond))
		addColumn(cells[at+1:], stride, y, end, winding*beyond)
		return
	}
	// This is XAt less left, a row at a time.
	slope, s := e.Slope, &a.slivers
	exact := int64(e.X0-a.left)<<display.SlopeBits + int64(y-e.Y0)*slope + 1<<(display.SlopeBits-1)
	for ; y < end; row += stride {
		height := min(y|255+1, end) - y
		exact += int64(height) * slope
		nextX := int32(exact >> display.SlopeBits)
		x0, x1 := min(x, nextX), max(x, nextX)
		if x1-x0&^255 <= 512 && x0 >= 0 && x1 < width {
			i := a.waiting % kernel.MostSlivers
			s.X0[i], s.X1[i], s.Height[i], s.Winding[i], s.Row[i] = x0, x1, height, winding, int32(row)
			if a.waiting++; a.waiting == kernel.MostSlivers {
				a.deposit()
			}
		} else {
			spread(cells[row:], x0, x1, width, height, winding)
		}
		x, y = nextX, y+height
	}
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
