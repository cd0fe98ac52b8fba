package pngfile

import (
	"bytes"
	"encoding/binary"
	"slices"
	"sync"

	"github.com/tickshot/tickshot/internal/store/internal/deflate"
	"github.com/tickshot/tickshot/internal/store/internal/pixels"
)

const (
	bandRows = 64

	zlibHeader = "\x78\x9c"
	// finalBlock is an empty deflate block that ends the stream.
	finalBlock = "\x03\x00"
)

// A band is some rows, filtered and deflated without reference to any others.
type band struct {
	deflated []byte
	// checksum and length are those of the filtered rows.
	checksum uint32
	length   int
}

// Encode returns p as a banded PNG with a digest chunk. The bytes depend on the
// pixels alone, and not on the number of cores.
func Encode(p pixels.Picture) []byte {
	form := layout{deep: p.Deep, alpha: !p.Opaque()}
	bands := make([]band, (p.Height+bandRows-1)/bandRows)
	eachBand(len(bands), func(i int) {
		encoder := encoders.Get().(*bandEncoder)
		defer encoders.Put(encoder)
		bands[i] = encoder.encode(p, form, i*bandRows, min((i+1)*bandRows, p.Height))
	})

	size := 256
	for _, b := range bands {
		size += chunkOverhead + len(b.deflated)
	}
	file := append(make([]byte, 0, size), signature...)
	file = appendChunk(file, "IHDR", form.header(p.Width, p.Height))
	checksum := uint32(adlerOfEmpty)
	for _, b := range bands {
		file = appendChunk(file, "IDAT", b.deflated)
		checksum = joinAdlers(checksum, b.checksum, b.length)
	}
	// The stream's end has a chunk to itself, so that the last band's bytes
	// do not change with the others.
	file = appendChunk(file, "IDAT", binary.BigEndian.AppendUint32([]byte(finalBlock), checksum))

	var seal sealer
	seal.add(file[len(signature):])
	file = appendChunk(file, stampChunk, stamp{bandRows: bandRows, pixels: digestOf(p)}.encode(&seal))
	return appendChunk(file, "IEND", nil)
}

// A bandEncoder holds the memory that encoding reuses.
type bandEncoder struct {
	compressor         deflate.Compressor
	filtered, deflated []byte
}

var encoders = sync.Pool{New: func() any { return new(bandEncoder) }}

func (e *bandEncoder) encode(p pixels.Picture, form layout, top, bottom int) band {
	lineSize := 1 + p.Width*form.pixelSize()
	e.filtered = resize(e.filtered, (bottom-top)*lineSize)
	flat := isFlat(p, top, bottom)
	var above []byte
	for y := top; y < bottom; y++ {
		line := e.filtered[(y-top)*lineSize:][:lineSize]
		if flat {
			copyRow(line, form, p.Row(y))
		} else {
			filterRow(line, form, p.Row(y), above)
		}
		above = p.Row(y)
	}
	e.deflated = e.deflated[:0]
	if top == 0 {
		e.deflated = append(e.deflated, zlibHeader...)
	}
	e.deflated = e.compressor.Append(e.deflated, e.filtered, form.pixelSize(), lineSize)
	return band{deflated: bytes.Clone(e.deflated), checksum: adler(adlerOfEmpty, e.filtered), length: len(e.filtered)}
}

func resize(buffer []byte, size int) []byte { return slices.Grow(buffer[:0], size)[:size] }
