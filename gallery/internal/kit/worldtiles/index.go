package worldtiles

import "math"

// An Entry is something that stands at a place.
type Entry struct {
	ID   int32
	X, Z float32
}

// DistanceSquared is the measure that [Index.Nearest] goes by.
func (e Entry) DistanceSquared(x, z float32) float64 {
	dx, dz := float64(e.X)-float64(x), float64(e.Z)-float64(z)
	return float64(dx*dx) + float64(dz*dz)
}

// An Index finds the nearest of many entries. It never changes, so runs may share it.
type Index struct {
	cell          float32
	left, top     int
	columns, rows int
	starts        []int32 // where each cell's entries begin, row by row
	entries       []Entry
}

// NewIndex sorts entries into square cells of a size. A few entries to a cell is quickest.
func NewIndex(entries []Entry, cell float32) *Index {
	if len(entries) == 0 {
		return &Index{}
	}
	x := &Index{cell: cell, left: math.MaxInt32, top: math.MaxInt32, entries: make([]Entry, len(entries))}
	right, bottom := math.MinInt32, math.MinInt32
	for _, e := range entries {
		i, j := floor(e.X/cell), floor(e.Z/cell)
		x.left, x.top, right, bottom = min(x.left, i), min(x.top, j), max(right, i), max(bottom, j)
	}
	x.columns, x.rows = right-x.left+1, bottom-x.top+1
	x.starts = make([]int32, x.columns*x.rows+1)
	cellOf := func(e Entry) int { return (floor(e.Z/cell)-x.top)*x.columns + floor(e.X/cell) - x.left }
	for _, e := range entries {
		x.starts[cellOf(e)]++
	}
	for i := 1; i < len(x.starts); i++ {
		x.starts[i] += x.starts[i-1]
	}
	for _, e := range entries {
		x.starts[cellOf(e)]--
		x.entries[x.starts[cellOf(e)]] = e
	}
	return x
}

// Nearest returns the entry nearest a place, among those within reach that skip
// does not refuse. The lowest ID wins a tie. Reach may be infinite, and skip nil.
func (x *Index) Nearest(atX, atZ, reach float32, skip func(id int32) bool) (nearest Entry, found bool) {
	if len(x.entries) == 0 {
		return Entry{}, false
	}
	best := float64(reach) * float64(reach)
	scan := func(row, from, to int) {
		if from, to = max(from, 0), min(to, x.columns-1); row < 0 || row >= x.rows || from > to {
			return
		}
		for _, e := range x.entries[x.starts[row*x.columns+from]:x.starts[row*x.columns+to+1]] {
			d := e.DistanceSquared(atX, atZ)
			if (d < best || d == best && (!found || e.ID < nearest.ID)) && (skip == nil || !skip(e.ID)) {
				nearest, best, found = e, d, true
			}
		}
	}
	i := max(0, min(floor(atX/x.cell)-x.left, x.columns-1))
	j := max(0, min(floor(atZ/x.cell)-x.top, x.rows-1))
	scan(j, i, i)
	for ring := 1; ring <= max(i, j, x.columns-1-i, x.rows-1-j); ring++ {
		// A ring is at least ring-1 cells away, less a little for rounding.
		if gap := (float64(ring) - 1.01) * float64(x.cell); gap > 0 && gap*gap > best {
			break
		}
		scan(j-ring, i-ring, i+ring)
		scan(j+ring, i-ring, i+ring)
		for row := max(j-ring+1, 0); row < min(j+ring, x.rows); row++ {
			scan(row, i-ring, i-ring)
			scan(row, i+ring, i+ring)
		}
	}
	return nearest, found
}
