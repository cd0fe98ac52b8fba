package kernel

import (
	"encoding/binary"

	"github.com/tickshot/tickshot/internal/display"
)

// Covered is the running sum of a pixel that an outline surrounds once.
const Covered = 1 << 17

// Coverage turns a running sum of cells into a level from 0 to 255.
func Coverage(sum int32) uint8 {
	return uint8((min(uint32(max(sum, -sum)), Covered)*255 + Covered/2) / Covered)
}

// Folded makes a running sum fall again where outlines overlap, for the even-odd rule.
func Folded(sum int32) int32 { return (sum+Covered)&(2*Covered-1) - Covered }

// MostSlivers is how many wait for Deposit.
const MostSlivers = 128

// Slivers are pieces of edges, each within one row and two cells. X0 to X1 and Height are in 1/256 pixels.
type Slivers struct {
	X0, X1, Height [MostSlivers]int32
	Winding        [MostSlivers]int32
	Row            [MostSlivers]int32 // its first cell

	Cell    [MostSlivers]int32 // the assembly works these out first
	Amounts [3][MostSlivers]int32
}

// Deposit adds the signed area to the right of each sliver to its cells and the next, which must exist.
func Deposit(cells []int32, s *Slivers, n int) {
	if display.SIMD {
		depositSIMD(&cells[0], s, len(s.Row[:n]))
		return
	}
	for i, row := range s.Row[:n] {
		x0, x1, height := s.X0[i], s.X1[i], s.Height[i]
		border, first := min(x0|255+1, x1), height
		if border < x1 {
			first = int32((int64(border-x0)*(int64(height)<<32/int64(x1-x0)) + 1<<31) >> 32)
		}
		first, second := first*s.Winding[i], (height-first)*s.Winding[i]
		beyond, further := first*(x0+border-x0&^255<<1), second*(x1-border)
		three := cells[row+x0>>8:][:3]
		three[0] += first<<9 - beyond
		three[1] += beyond + second<<9 - further
		three[2] += further
	}
}

// Resolve turns w by h cells into a mask. It clears them and the cell after
// each row. Both have a tile's stride.
func Resolve(mask []uint8, cells []int32, w, h int, evenOdd bool) {
	if display.SIMD {
		resolveSIMD(reach(mask, Stride, w+1, h), reach(cells, Stride, w+1, h), w+1, h, evenOdd)
		return
	}
	for y := range h {
		var sum int32
		var level uint8
		for x := y * Stride; x <= y*Stride+w; x += 8 {
			c, levels := (*[8]int32)(cells[x:]), mask[x:][:8]
			if c[0]|c[1]|c[2]|c[3]|c[4]|c[5]|c[6]|c[7] == 0 {
				binary.LittleEndian.PutUint64(levels, uint64(level)*0x0101010101010101)
				continue
			}
			for i := range c {
				if sum += c[i]; evenOdd {
					sum = Folded(sum)
				}
				level = Coverage(sum)
				levels[i], c[i] = level, 0
			}
		}
	}
}

// Flood is Resolve and then OverMask with one colour, with no mask between them.
func Flood(dst []uint32, cells []int32, color uint32, w, h int, evenOdd bool) {
	if display.SIMD {
		floodSIMD(reach(dst, Stride, w+1, h), reach(cells, Stride, w+1, h), color, w, h, evenOdd)
		return
	}
	for y := range h {
		to, row := dst[y*Stride:][:w], cells[y*Stride:][:w+1]
		var sum int32
		var src uint64
		for x := 0; x < len(to); x++ {
			if row[x] != 0 {
				if sum += row[x]; evenOdd {
					sum = Folded(sum)
				}
				src, row[x] = scaled(spread(color), uint32(Coverage(sum))), 0
			}
			if src>>48 == 255 {
				to[x] = gather(src)
			} else if src != 0 {
				to[x] = over(to[x], src)
			}
		}
		row[w] = 0
	}
}
