package pngfile

import "encoding/binary"

// The row filters that are written, numbered as in the PNG specification.
const (
	filterNone  = 0
	filterSub   = 1
	filterUp    = 2
	filterPaeth = 4
)

// chooseFilter picks a row's filter from its pixels and those above, which are
// nil for the first row of a band.
//
// Flat colour deflates best unfiltered, because a colour or a glyph that comes
// again is then the same bytes. Up wins where a row nearly repeats the one
// above, and prediction only in photographs and smooth shading.
func chooseFilter(row, above []byte, pixelSize int) byte {
	edges := countChanges(row[pixelSize:], row)
	words := len(row) / 4
	busy := edges > words/2
	switch {
	case above == nil && busy:
		return filterSub
	case above == nil:
		return filterNone
	case countChanges(row, above) <= edges:
		return filterUp
	case busy:
		return filterPaeth
	default:
		return filterNone
	}
}

// countChanges counts the four-byte words of a that differ from those of b.
func countChanges(a, b []byte) (count int) {
	const block = 32
	for ; len(a) >= block && len(b) >= block; a, b = a[block:], b[block:] {
		x, y := (*[block]byte)(a), (*[block]byte)(b)
		if word(x[0:])^word(y[0:])|(word(x[8:])^word(y[8:]))|(word(x[16:])^word(y[16:]))|(word(x[24:])^word(y[24:])) == 0 {
			continue
		}
		for i := 0; i < block; i += 8 {
			changed := word(x[i:]) ^ word(y[i:])
			count += int((changed&0xffffffff+0xffffffff)>>32 + (changed>>32+0xffffffff)>>32)
		}
	}
	for ; len(a) >= 4; a, b = a[4:], b[4:] {
		if [4]byte(a) != [4]byte(b) {
			count++
		}
	}
	return count
}

func word(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }

// applyFilter writes the filtered form of row to dst.
func applyFilter(filter byte, dst, row, above []byte, pixelSize int) {
	switch filter {
	case filterNone:
		copy(dst, row)
	case filterSub:
		copy(dst, row[:pixelSize])
		subtract(dst[pixelSize:], row[pixelSize:], row)
	case filterUp:
		subtract(dst, row, above)
	case filterPaeth:
		subtract(dst[:pixelSize], row, above)
		for i := pixelSize; i < len(row); i++ {
			dst[i] = row[i] - paeth(row[i-pixelSize], above[i], above[i-pixelSize])
		}
	}
}

// undoFilter restores row in place. It reports false for a filter that is never
// written, or that needs a row above when there is none.
func undoFilter(filter byte, row, above []byte, pixelSize int) bool {
	switch {
	case filter == filterNone:
	case filter == filterSub:
		for i := pixelSize; i < len(row); i++ {
			row[i] += row[i-pixelSize]
		}
	case filter == filterUp && above != nil:
		add(row, above)
	case filter == filterPaeth && above != nil:
		add(row[:pixelSize], above)
		for i := pixelSize; i < len(row); i++ {
			row[i] += paeth(row[i-pixelSize], above[i], above[i-pixelSize])
		}
	default:
		return false
	}
	return true
}

// topBits is the top bit of each of eight bytes. Setting it aside lets one
// operation work on all eight with no carry from one to the next.
const topBits = 0x80808080_80808080

func subtract(dst, a, b []byte) {
	for ; len(dst) >= 8 && len(a) >= 8 && len(b) >= 8; dst, a, b = dst[8:], a[8:], b[8:] {
		x, y := word(a), word(b)
		binary.LittleEndian.PutUint64(dst, ((x|topBits)-(y&^topBits))^((x^^y)&topBits))
	}
	for i := range dst {
		dst[i] = a[i] - b[i]
	}
}

func add(dst, b []byte) {
	for ; len(dst) >= 8 && len(b) >= 8; dst, b = dst[8:], b[8:] {
		x, y := word(dst), word(b)
		binary.LittleEndian.PutUint64(dst, ((x&^topBits)+(y&^topBits))^((x^y)&topBits))
	}
	for i := range dst {
		dst[i] += b[i]
	}
}

func paeth(left, above, corner byte) byte {
	down, across := int(above)-int(corner), int(left)-int(corner)
	fromLeft, fromAbove, fromCorner := max(down, -down), max(across, -across), max(down+across, -down-across)
	switch {
	case fromLeft <= fromAbove && fromLeft <= fromCorner:
		return left
	case fromAbove <= fromCorner:
		return above
	default:
		return corner
	}
}
