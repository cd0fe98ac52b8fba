package pixels

import (
	"bytes"
	"encoding/binary"
	"image"
	"slices"

	"github.com/tickshot/tickshot/internal/outcome"
)

// span is how many equal pixels are skipped at a time within a changed row.
const span = 32

// eachChange is the one comparison. It calls visit, in reading order, for every
// pixel that differs between two pictures of one size, with the levels by which
// its red, green, blue and alpha moved.
func eachChange(a, b Picture, visit func(x, y int, levels [4]uint8)) {
	deep := a.Deep || b.Deep
	size := max(a.PixelSize(), b.PixelSize())
	var widened []byte
	for y := range a.Height {
		rowA, rowB := a.Row(y), b.Row(y)
		if a.Deep != b.Deep {
			if a.Deep {
				rowA, rowB = rowB, rowA // levels are the same either way round
			}
			widened = widened[:0]
			for _, sample := range rowA {
				widened = append(widened, sample, sample)
			}
			rowA = widened
		}
		if bytes.Equal(rowA, rowB) {
			continue
		}
		for left := 0; left < a.Width; left += span {
			right := min(left+span, a.Width)
			if bytes.Equal(rowA[left*size:right*size], rowB[left*size:right*size]) {
				continue
			}
			for x := left; x < right; x++ {
				var levels [4]uint8
				if deep {
					levels = levels16(rowA[8*x:], rowB[8*x:])
				} else {
					levels = levels8([4]byte(rowA[4*x:]), [4]byte(rowB[4*x:]))
				}
				if levels != [4]uint8{} {
					visit(x, y, levels)
				}
			}
		}
	}
}

func levels8(a, b [4]byte) (levels [4]uint8) {
	if a == b || a[3]|b[3] == 0 {
		return levels
	}
	for i := range levels {
		levels[i] = max(a[i], b[i]) - min(a[i], b[i])
	}
	return levels
}

func levels16(a, b []byte) (levels [4]uint8) {
	if a[6]|a[7]|b[6]|b[7] == 0 {
		return levels
	}
	for i := range levels {
		p, q := uint32(binary.BigEndian.Uint16(a[2*i:])), uint32(binary.BigEndian.Uint16(b[2*i:]))
		levels[i] = uint8((max(p, q) - min(p, q) + 256) / 257)
	}
	return levels
}

func largest(levels [4]uint8) uint8 { return max(levels[0], levels[1], levels[2], levels[3]) }

// Compare measures the difference between two pictures of one size.
func Compare(a, b Picture) outcome.Difference {
	var (
		overall  [256]int
		channels [4][256]int
		changes  *grid
	)
	eachChange(a, b, func(x, y int, levels [4]uint8) {
		if changes == nil {
			changes = newGrid(a.Width, a.Height)
		}
		level := largest(levels)
		changes.add(x, y, level)
		overall[level]++
		for i, level := range levels {
			channels[i][level]++
		}
	})
	if changes == nil {
		return outcome.Difference{}
	}
	d := outcome.Difference{Histogram: &outcome.Histogram{Levels: trim(&overall)}}
	for i := range channels {
		d.Histogram.Channels[i] = trim(&channels[i])
		d.Channels[i] = len(d.Histogram.Channels[i]) - 1
	}
	d.MaxLevel = len(d.Histogram.Levels) - 1
	regions := changes.regions()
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
