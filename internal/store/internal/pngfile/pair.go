package pngfile

import (
	"bytes"
	"slices"

	"github.com/tickshot/tickshot/internal/store/internal/pixels"
)

// SameDigest reports whether digests prove that two files of one size have the same
// pixels. If not, only comparing them can tell. Where just one has a digest, the
// other is decoded to find its own, which is half the work of decoding both.
func SameDigest(a, b *File) bool {
	if a.stamp == nil {
		a, b = b, a
	}
	switch {
	case a.stamp == nil:
		return false
	case b.stamp != nil:
		return a.stamp.pixels == b.stamp.pixels
	}
	// A change to the whole picture shows at once, and then the work would be wasted.
	return a.streams() && b.streams() && sameTopRow(a, b) && b.decodesTo(a.stamp.pixels)
}

func sameTopRow(a, b *File) bool {
	readerA, readerB := a.rows(), b.rows()
	defer readerA.release()
	defer readerB.release()
	rowA, okA := readerA.read(0, nil)
	rowB, okB := readerB.read(0, nil)
	if !okA || !okB {
		return false
	}
	top := pixels.NewComparison(a.Width, 1)
	top.Add(0, rowA, rowB)
	return top.Difference().Pixels == 0
}

// SameAnimation reports whether two files are both stills, or have the same
// timing and further frames, byte for byte. It does not look at the still picture.
func SameAnimation(a, b *File) bool {
	return !a.frames && !b.frames || slices.EqualFunc(a.animation, b.animation, bytes.Equal) &&
		bytes.Equal(a.header, b.header) && bytes.Equal(a.palette, b.palette) && bytes.Equal(a.transparency, b.transparency)
}

// Stream gives c the rows of two files of one size, holding only a few at a time
// and passing over the bands that the two share. It reports false if either needs
// [File.Decode], to be read or to be explained; c is then of no further use.
func Stream(c *pixels.Comparison, before, after *File) bool {
	if !before.streams() || !after.streams() {
		return false
	}
	a, b := before.rows(), after.rows()
	defer a.release()
	defer b.release()

	step := after.Height
	aligned := a.bandRows > 0 && a.bandRows == b.bandRows && bytes.Equal(before.header, after.header) && after.palette == nil
	if aligned {
		step = a.bandRows
	}
	for top := 0; top < after.Height; top += step {
		shared := aligned && bytes.Equal(before.idats[top/step], after.idats[top/step])
		if shared && !c.Draws() {
			continue
		}
		for y := top; y < min(top+step, after.Height); y++ {
			rowB, ok := b.read(y, nil)
			rowA := rowB
			if ok && !shared {
				rowA, ok = a.read(y, b)
			}
			if !ok {
				return false
			}
			c.Add(y, rowA, rowB)
		}
	}
	return true
}
