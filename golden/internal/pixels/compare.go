package pixels

import (
	"bytes"
	"encoding/binary"
	"image"
	"slices"

	"github.com/tickshot/tickshot/internal/outcome"
)

// A Comparison is the one comparison. It is given two pictures of one size a
// row at a time, from the top, so neither has to be in memory whole.
type Comparison struct {
	width, height int
	// diff has no pixels unless the changes are being drawn.
	diff Picture

	overall  [256]int
	channels [4][256]int
	changes  *grid
	scratch  [2][]byte
}

// NewComparison starts to compare two pictures of the given size.
func NewComparison(width, height int) *Comparison {
	return &Comparison{width: width, height: height}
}

// Compare measures the difference between two pictures of one size.
func Compare(a, b Picture) outcome.Difference {
	c := NewComparison(a.Width, a.Height)
	c.AddPictures(a, b)
	return c.Difference()
}

// AddPictures compares every row.
func (c *Comparison) AddPictures(before, after Picture) {
	for y := range c.height {
		c.Add(y, before.row(y), after.row(y))
	}
}

// Add compares row y. Rows that are known to be equal may be left out, unless
// the comparison [Comparison.Draws].
func (c *Comparison) Add(y int, before, after Row) {
	if c.Draws() {
		c.drawBackground(y, after)
	}
	if before.PixelSize == after.PixelSize && bytes.Equal(before.Pix, after.Pix) {
		return
	}
	size := max(before.PixelSize, after.PixelSize, RGBA8)
	a, b := before.as(size, &c.scratch[0]), after.as(size, &c.scratch[1])
	if bytes.Equal(a, b) {
		return
	}
	for left := 0; left < c.width; left += cellSize {
		from, to := left*size, min(left+cellSize, c.width)*size
		switch {
		case bytes.Equal(a[from:to], b[from:to]):
		case size == RGBA8:
			c.addCell8(left, y, a[from:to], b[from:to])
		default:
			for x := left; from < to; x, from = x+1, from+size {
				c.record(x, y, 1, levels16(a[from:], b[from:]))
			}
		}
	}
}

// addCell8 compares the part of a row that lies in one cell. Flat colour changes
// in runs, and each run is measured once.
func (c *Comparison) addCell8(x, y int, a, b []byte) {
	for len(a) >= 4 && len(b) >= 4 {
		p, q, count := binary.LittleEndian.Uint32(a), binary.LittleEndian.Uint32(b), 1
		for a, b = a[4:], b[4:]; len(a) >= 4 && len(b) >= 4; a, b = a[4:], b[4:] {
			if binary.LittleEndian.Uint32(a) != p || binary.LittleEndian.Uint32(b) != q {
				break
			}
			count++
		}
		if p != q {
			c.record(x, y, count, levels8(p, q))
		}
		x += count
	}
}

// levels are how far a pixel's red, green, blue and alpha moved.
type levels struct{ r, g, b, a uint8 }

// record counts a run of pixels within one cell that all moved alike.
func (c *Comparison) record(x, y, count int, moved levels) {
	level := max(moved.r, moved.g, moved.b, moved.a)
	if level == 0 {
		return
	}
	if c.changes == nil {
		c.changes = newGrid(c.width, c.height)
	}
	c.changes.add(x, y, count, level)
	c.overall[level] += count
	c.channels[0][moved.r] += count
	c.channels[1][moved.g] += count
	c.channels[2][moved.b] += count
	c.channels[3][moved.a] += count
	if c.Draws() {
		c.drawChange(x, y, count, level)
	}
}

func levels8(p, q uint32) levels {
	if (p|q)>>24 == 0 {
		return levels{}
	}
	distance := func(shift int) uint8 {
		d := int32(p>>shift&0xff) - int32(q>>shift&0xff)
		return uint8(max(d, -d))
	}
	return levels{distance(0), distance(8), distance(16), distance(24)}
}

func levels16(a, b []byte) levels {
	if a[6]|a[7]|b[6]|b[7] == 0 {
		return levels{}
	}
	distance := func(at int) uint8 {
		d := int32(binary.BigEndian.Uint16(a[at:])) - int32(binary.BigEndian.Uint16(b[at:]))
		return uint8((max(d, -d) + 256) / 257)
	}
	return levels{distance(0), distance(2), distance(4), distance(6)}
}

// Difference ends the comparison and returns its measures.
func (c *Comparison) Difference() outcome.Difference {
	if c.changes == nil {
		return outcome.Difference{}
	}
	d := outcome.Difference{Histogram: &outcome.Histogram{Levels: trim(&c.overall)}}
	for i := range c.channels {
		d.Histogram.Channels[i] = trim(&c.channels[i])
		d.Channels[i] = len(d.Histogram.Channels[i]) - 1
	}
	d.MaxLevel = len(d.Histogram.Levels) - 1
	regions := c.changes.regions()
	var box image.Rectangle
	for _, region := range regions {
		d.Pixels += region.Pixels
		box = box.Union(region.Box.Rect())
	}
	d.Box, d.RegionCount = outcome.BoxOf(box), len(regions)
	d.Regions = slices.Clone(regions[:min(len(regions), maxRegions)])
	return d
}

func trim(counts *[256]int) []int {
	end := len(counts)
	for counts[end-1] == 0 {
		end--
	}
	return slices.Clone(counts[:end])
}
