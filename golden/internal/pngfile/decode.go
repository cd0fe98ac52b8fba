package pngfile

import (
	"bytes"
	"image/png"
	"io"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/klauspost/compress/flate"

	"github.com/tickshot/tickshot/golden/internal/pixels"
)

// Decode returns the file's pixels.
func (f *File) Decode() (pixels.Picture, error) {
	if p, ok := f.decodeBands(); ok {
		return p, nil
	}
	img, err := png.Decode(bytes.NewReader(f.data))
	if err != nil {
		return pixels.Picture{}, invalid(strings.TrimPrefix(strings.TrimPrefix(err.Error(), "png: "), "invalid format: "))
	}
	return pixels.From(img)
}

// decodeBands decodes a file that [Encode] wrote, on all cores. It reports false
// for any other, and for anything unexpected, which image/png then explains.
func (f *File) decodeBands() (pixels.Picture, bool) {
	form := layout{deep: f.header[8] == 16, alpha: f.header[9] == colourRGBA}
	if f.stamp == nil || f.stamp.bandRows == 0 || !bytes.Equal(f.header, form.header(f.Width, f.Height)) {
		return pixels.Picture{}, false
	}
	rows := f.stamp.bandRows
	count := (f.Height + rows - 1) / rows
	if len(f.idats) != count+1 {
		return pixels.Picture{}, false
	}
	p := pixels.New(f.Width, f.Height, form.deep)
	var failed atomic.Bool
	eachBand(count, func(i int) {
		decoder := decoders.Get().(*bandDecoder)
		defer decoders.Put(decoder)
		deflated := f.idats[i]
		if i == 0 {
			deflated = bytes.TrimPrefix(deflated, []byte(zlibHeader))
		}
		if !decoder.decode(p, form, i*rows, min((i+1)*rows, f.Height), deflated) {
			failed.Store(true)
		}
	})
	// The digest stands in for zlib's checksum, at a fraction of the cost.
	return p, !failed.Load() && f.Holds(p)
}

// A bandDecoder holds the memory that decoding reuses.
type bandDecoder struct {
	source      bytes.Reader
	inflater    io.Reader
	line, above []byte
}

var decoders = sync.Pool{New: func() any {
	d := new(bandDecoder)
	d.inflater = flate.NewReader(&d.source)
	return d
}}

func (d *bandDecoder) decode(p pixels.Picture, form layout, top, bottom int, deflated []byte) bool {
	d.source.Reset(deflated)
	if d.inflater.(flate.Resetter).Reset(&d.source, nil) != nil {
		return false
	}
	lineSize := 1 + p.Width*form.pixelSize()
	d.line, d.above = resize(d.line, lineSize), resize(d.above, lineSize)
	var above []byte
	for y := top; y < bottom; y++ {
		if _, err := io.ReadFull(d.inflater, d.line); err != nil || !undoFilter(d.line[0], d.line[1:], above, form.pixelSize()) {
			return false
		}
		form.unpack(p.Row(y), d.line[1:])
		above = d.line[1:]
		d.line, d.above = d.above, d.line
	}
	return true
}
