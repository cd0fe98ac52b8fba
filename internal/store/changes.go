package store

import (
	"bytes"
	"encoding/binary"
	"image"
	"math/bits"
)

// EachChange visits the pixels of an area that differ, with their largest
// change in any channel. Two fully transparent pixels are equal.
func EachChange(a, b *image.NRGBA, area image.Rectangle, visit func(x, y, level int)) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		rowA := a.Pix[a.PixOffset(area.Min.X, y):][:4*area.Dx()]
		rowB := b.Pix[b.PixOffset(area.Min.X, y):][:4*area.Dx()]
		if bytes.Equal(rowA, rowB) {
			continue
		}
		for i := 0; i < len(rowA); i += 4 {
			p, q := rowA[i:i+4], rowB[i:i+4]
			if binary.LittleEndian.Uint32(p) == binary.LittleEndian.Uint32(q) || p[3]|q[3] == 0 {
				continue
			}
			level := 0
			for c := range p {
				level = max(level, int(max(p[c], q[c])-min(p[c], q[c])))
			}
			visit(area.Min.X+i/4, y, level)
		}
	}
}

// CountChanges counts and bounds the pixels that [EachChange] would visit. Every
// subject of a passing check comes this way, so it passes over equal blocks.
func CountChanges(a, b *image.NRGBA, area image.Rectangle) (count int, bounds image.Rectangle) {
	const block = 128
	for y := area.Min.Y; y < area.Max.Y; y++ {
		rowA := a.Pix[a.PixOffset(area.Min.X, y):][:4*area.Dx()]
		rowB := b.Pix[b.PixOffset(area.Min.X, y):][:4*area.Dx()]
		if bytes.Equal(rowA, rowB) {
			continue
		}
		first, end := -1, 0
		for at := 0; at < len(rowA); at += block {
			p, q := rowA[at:min(at+block, len(rowA))], rowB[at:min(at+block, len(rowA))]
			if bytes.Equal(p, q) {
				continue
			}
			if changed := changedPixels(p, q); changed != 0 {
				if count, end = count+bits.OnesCount64(changed), at/4+bits.Len64(changed); first < 0 {
					first = at/4 + bits.TrailingZeros64(changed)
				}
			}
		}
		if first >= 0 {
			bounds = bounds.Union(image.Rect(area.Min.X+first, y, area.Min.X+end, y+1))
		}
	}
	return count, bounds
}

// changedPixels has a bit for each. A branch here would be mispredicted at every edge of a change.
func changedPixels(a, b []byte) (changed uint64) {
	for i := len(a) - 4; i >= 0; i -= 4 {
		p, q := uint64(binary.LittleEndian.Uint32(a[i:i+4])), uint64(binary.LittleEndian.Uint32(b[i:i+4]))
		changed = changed<<1 | (-(p^q)&-((p|q)>>24))>>63
	}
	return changed
}
