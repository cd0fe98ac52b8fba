package pixels

import (
	"encoding/binary"
	"slices"
)

// The sizes of a pixel, in bytes, that a [Row] may have.
const (
	RGB8   = 3
	RGBA8  = 4
	RGBA16 = 8
)

// A Row is one line of straight pixels. Keeping RGB as files have it lets equal
// rows be passed over without being converted.
type Row struct {
	Pix       []byte
	PixelSize int
}

func (p Picture) row(y int) Row { return Row{p.Row(y), p.PixelSize()} }

// as returns the row's bytes with pixels of a size no smaller than its own,
// RGBA8 or RGBA16, using scratch if it has to convert them.
func (r Row) as(size int, scratch *[]byte) []byte {
	if r.PixelSize == size {
		return r.Pix
	}
	width := len(r.Pix) / r.PixelSize
	wide := slices.Grow((*scratch)[:0], width*size)[:width*size]
	*scratch = wide
	if r.PixelSize == RGB8 {
		AddAlpha(wide[:width*RGBA8], r.Pix)
	} else {
		copy(wide, r.Pix)
	}
	if size == RGBA16 {
		for i := width*RGBA8 - 1; i >= 0; i-- {
			wide[2*i], wide[2*i+1] = wide[i], wide[i]
		}
	}
	return wide
}

// AddAlpha copies 8-bit RGB pixels into opaque RGBA.
func AddAlpha(rgba, rgb []byte) {
	// A pixel is read with the next one's first byte, which alpha replaces.
	four := func(to *[16]byte, from *[13]byte) {
		const opaque = 0xff << 24
		binary.LittleEndian.PutUint32(to[0:], binary.LittleEndian.Uint32(from[0:])|opaque)
		binary.LittleEndian.PutUint32(to[4:], binary.LittleEndian.Uint32(from[3:])|opaque)
		binary.LittleEndian.PutUint32(to[8:], binary.LittleEndian.Uint32(from[6:])|opaque)
		binary.LittleEndian.PutUint32(to[12:], binary.LittleEndian.Uint32(from[9:])|opaque)
	}
	for ; len(rgba) > 64 && len(rgb) > 48; rgba, rgb = rgba[64:], rgb[48:] {
		four((*[16]byte)(rgba), (*[13]byte)(rgb))
		four((*[16]byte)(rgba[16:]), (*[13]byte)(rgb[12:]))
		four((*[16]byte)(rgba[32:]), (*[13]byte)(rgb[24:]))
		four((*[16]byte)(rgba[48:]), (*[13]byte)(rgb[36:]))
	}
	for ; len(rgb) > 0; rgba, rgb = rgba[4:], rgb[3:] {
		rgba[0], rgba[1], rgba[2], rgba[3] = rgb[0], rgb[1], rgb[2], 0xff
	}
}
