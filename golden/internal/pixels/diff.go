package pixels

import (
	"encoding/binary"
	"slices"
)

// Diff draws where two pictures of one size differ: a pale grey copy of after,
// with each changed pixel from orange for one level to crimson for 64 or more.
func Diff(before, after Picture) Picture {
	var diff Picture
	c := NewComparison(after.Width, after.Height)
	c.DrawOn(&diff)
	c.AddPictures(before, after)
	return diff
}

// DrawOn makes the comparison draw its [Diff] as it goes. It gives diff the
// right size, and reuses its memory.
func (c *Comparison) DrawOn(diff *Picture) {
	size := c.width * c.height * RGBA8
	*diff = Picture{Width: c.width, Height: c.height, Stride: c.width * RGBA8, Pix: slices.Grow(diff.Pix[:0], size)[:size]}
	c.diff = *diff
}

// Draws reports whether the comparison draws a diff, and so needs every row.
func (c *Comparison) Draws() bool { return c.diff.Pix != nil }

func (c *Comparison) drawBackground(y int, after Row) {
	to, from, size := c.diff.Row(y), after.Pix, after.PixelSize
	if size == RGB8 {
		to, from = paleRGB(to, from)
	}
	for ; len(from) > 0; to, from = to[4:], from[size:] {
		var colour uint32
		switch size {
		case RGB8:
			colour = pale(from[0], from[1], from[2], 0xff)
		case RGBA8:
			colour = pale(from[0], from[1], from[2], from[3])
		default:
			colour = pale(from[0], from[2], from[4], from[6])
		}
		binary.LittleEndian.PutUint32(to, colour)
	}
}

// paleRGB draws the commonest form four pixels at a time, and returns the rest.
func paleRGB(to, from []byte) (_, _ []byte) {
	grey := func(r, g, b byte) uint64 { return uint64(paleOpaque[(2*uint(r)+5*uint(g)+uint(b))/8&0xff]) }
	var (
		head        uint64
		tail        uint32
		left, right = grey(0, 0, 0) * (1<<32 + 1), grey(0, 0, 0) * (1<<32 + 1)
	)
	for ; len(to) >= 16 && len(from) >= 12; to, from = to[16:], from[12:] {
		if h, t := binary.LittleEndian.Uint64(from), binary.LittleEndian.Uint32(from[8:]); h != head || t != tail {
			head, tail = h, t
			left = grey(from[0], from[1], from[2]) | grey(from[3], from[4], from[5])<<32
			right = grey(from[6], from[7], from[8]) | grey(from[9], from[10], from[11])<<32
		}
		binary.LittleEndian.PutUint64(to, left)
		binary.LittleEndian.PutUint64(to[8:], right)
	}
	return to, from
}

// paleOpaque holds [pale] for each opaque grey.
var paleOpaque = func() (table [256]uint32) {
	for i := range table {
		table[i] = pale(byte(i), byte(i), byte(i), 0xff)
	}
	return table
}()

// pale returns a colour's place in the background, as little-endian RGBA.
func pale(r, g, b, a byte) uint32 {
	darkness := 255 - (2*uint32(r)+5*uint32(g)+uint32(b))/8
	return (255-darkness*uint32(a)/(255*4))*0x010101 | 0xff<<24
}

func (c *Comparison) drawChange(x, y, count int, level uint8) {
	heat := uint32(min(level, 64))
	colour := (255 - heat/2) | (128-2*heat)<<8 | heat<<16 | 0xff<<24
	for run := c.diff.Pix[y*c.diff.Stride+4*x:][:4*count]; len(run) >= 4; run = run[4:] {
		binary.LittleEndian.PutUint32(run, colour)
	}
}
