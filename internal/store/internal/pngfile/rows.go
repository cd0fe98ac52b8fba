package pngfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"

	"github.com/tickshot/tickshot/internal/store/internal/pixels"
)

// streams reports whether a [rowReader] can read the file: one with 8 bits a
// sample, or 16-bit colour as goldens have it, and nothing out of the ordinary.
func (f *File) streams() bool {
	switch interlaced := f.header[12] != 0; {
	case interlaced || f.unusual || f.depth() < 8:
		return false
	case f.colour() == colourIndexed:
		count := len(f.palette) / 3
		return len(f.palette)%3 == 0 && 1 <= count && count <= 256 && len(f.transparency) <= count
	default:
		return f.palette == nil && f.transparency == nil && (f.depth() == 8 || channels[f.colour()] >= 3)
	}
}

// bandHeight returns the number of rows in each band, or 0 unless the digest
// chunk vouches that the file is as [Encode] wrote it.
func (f *File) bandHeight() int {
	if f.stamp == nil || f.stamp.bandRows == 0 || len(f.idats) != (f.Height-1)/f.stamp.bandRows+2 {
		return 0
	}
	return f.stamp.bandRows
}

// A rowReader decodes a file a row at a time. It gives up at anything
// unexpected, which image/png then reads or explains.
type rowReader struct {
	file      *File
	pixelSize int // in the file
	bandRows  int
	checksum  uint32 // of the filtered rows so far, in a file without bands
	palette   [256]uint32

	source   bytes.Reader
	inflater io.Reader
	// joined is the image data of a file without bands, in one piece.
	joined                 []byte
	line, row, above, rgba []byte
}

var rowReaders = sync.Pool{New: func() any {
	r := new(rowReader)
	r.inflater = flate.NewReader(&r.source)
	return r
}}

// rows returns a reader, to be released, for a file that streams.
func (f *File) rows() *rowReader {
	r := rowReaders.Get().(*rowReader)
	r.file, r.pixelSize, r.bandRows = f, channels[f.colour()]*f.depth()/8, f.bandHeight()
	size := f.Width * r.pixelSize
	r.line, r.row, r.above = withSlack(r.line, 1+size), withSlack(r.row, size), withSlack(r.above, size)
	if f.colour() == colourIndexed || f.colour() == colourGrey {
		r.fillPalette()
	}
	return r
}

func withSlack(buffer []byte, size int) []byte { return slices.Grow(buffer[:0], size+slack)[:size] }

func (r *rowReader) release() {
	r.file = nil
	r.source.Reset(nil)
	rowReaders.Put(r)
}

// fillPalette makes an index past the palette's end opaque black, as image/png does.
func (r *rowReader) fillPalette() {
	f := r.file
	for i := range r.palette {
		colour := [4]byte{3: 0xff}
		if f.colour() == colourGrey {
			colour = [4]byte{byte(i), byte(i), byte(i), 0xff}
		} else if 3*i < len(f.palette) {
			copy(colour[:3], f.palette[3*i:])
		}
		if i < len(f.transparency) {
			colour[3] = f.transparency[i]
		}
		r.palette[i] = binary.LittleEndian.Uint32(colour[:])
	}
}

// read returns row y, which holds until the next call. Rows are read in order,
// from the top of the picture or of any band. twin, unless nil, has just read
// the same row of another file, and saves unfiltering it again if it is alike.
func (r *rowReader) read(y int, twin *rowReader) (_ pixels.Row, ok bool) {
	starts := y == 0 || r.bandRows > 0 && y%r.bandRows == 0
	if starts && !r.start(y) {
		return pixels.Row{}, false
	}
	if _, err := io.ReadFull(r.inflater, r.line); err != nil {
		return pixels.Row{}, false
	}
	filter := r.line[0]
	r.row, r.above = r.above, r.row
	switch {
	case starts && y > 0 && filter > filterSub:
		return pixels.Row{}, false
	case twin != nil && bytes.Equal(r.line, twin.line) && bytes.Equal(r.above, twin.above):
		copy(r.row, twin.row)
	case !unfilter(filter, r.row, r.line[1:], r.above, r.pixelSize):
		return pixels.Row{}, false
	}
	// In a file with bands, the digest chunk stands in for zlib's checksum.
	if r.bandRows == 0 {
		r.checksum = adler(r.checksum, r.line)
		if y == r.file.Height-1 && !r.ends() {
			return pixels.Row{}, false
		}
	}
	return r.convert(), true
}

func (r *rowReader) start(y int) bool {
	deflated := r.file.idats[0]
	if r.bandRows > 0 {
		deflated = r.file.idats[y/r.bandRows]
	} else if len(r.file.idats) > 1 {
		r.joined = r.joined[:0]
		for _, idat := range r.file.idats {
			r.joined = append(r.joined, idat...)
		}
		deflated = r.joined
	}
	if y == 0 {
		if !startsAsZlib(deflated) {
			return false
		}
		deflated = deflated[2:]
	}
	clear(r.row)
	r.checksum = adlerOfEmpty
	r.source.Reset(deflated)
	return r.inflater.(flate.Resetter).Reset(&r.source, nil) == nil
}

// startsAsZlib looks for deflate, a window of at most 32 kB and no dictionary.
func startsAsZlib(data []byte) bool {
	return len(data) >= 2 && data[0]&0x8f == 8 && data[1]&0x20 == 0 && binary.BigEndian.Uint16(data)%31 == 0
}

// ends reports whether the right checksum is all that is left of the image data.
func (r *rowReader) ends() bool {
	if n, err := r.inflater.Read(r.line[:1]); n > 0 || !errors.Is(err, io.EOF) {
		return false
	}
	var trailer [5]byte
	n, _ := r.source.Read(trailer[:]) // n is 0 if it fails
	return n == 4 && binary.BigEndian.Uint32(trailer[:]) == r.checksum
}

// convert returns the current row in a form that can be compared.
func (r *rowReader) convert() pixels.Row {
	width := r.file.Width
	switch r.pixelSize {
	case 1:
		r.rgba = withSlack(r.rgba, width*pixels.RGBA8)
		for x, index := range r.row {
			store32(r.rgba, 4*x, r.palette[index])
		}
	case 2:
		r.rgba = withSlack(r.rgba, width*pixels.RGBA8)
		for x := range width {
			store32(r.rgba, 4*x, uint32(r.row[2*x])*0x010101|uint32(r.row[2*x+1])<<24)
		}
	case 6:
		r.rgba = withSlack(r.rgba, width*pixels.RGBA16)
		for x := range width {
			copy(r.rgba[8*x:], r.row[6*x:6*x+6])
			r.rgba[8*x+6], r.rgba[8*x+7] = 0xff, 0xff
		}
		return pixels.Row{Pix: r.rgba, PixelSize: pixels.RGBA16}
	default:
		return pixels.Row{Pix: r.row, PixelSize: r.pixelSize}
	}
	return pixels.Row{Pix: r.rgba, PixelSize: pixels.RGBA8}
}
