// Package pngfile reads any PNG and writes the banded PNG with a digest chunk
// that docs/formats.md describes.
package pngfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/tickshot/tickshot/golden/internal/pixels"
)

const (
	signature = "\x89PNG\r\n\x1a\n"
	// chunkOverhead is a chunk's length, type and checksum.
	chunkOverhead = 12
	headerSize    = 13

	colourRGB  = 2
	colourRGBA = 6
)

// A File is a PNG whose structure and checksums are sound. It refers to the
// bytes that it was parsed from.
type File struct {
	Width, Height int

	data   []byte
	header []byte
	idats  [][]byte
	// stamp is nil unless the file has a digest chunk that still holds.
	stamp *stamp
}

// Parse checks a PNG's structure, checksums and size, without decoding it.
func Parse(data []byte) (*File, error) {
	if !bytes.HasPrefix(data, []byte(signature)) {
		return nil, explainSignature(data)
	}
	f := &File{data: data, idats: make([][]byte, 0, 24)}
	var (
		seal      sealer
		stampData []byte
		previous  string
	)
	for rest := data[len(signature):]; previous != "IEND"; {
		chunk, err := nextChunk(rest)
		if err != nil {
			return nil, fmt.Errorf("%w, at byte %d of %d; %s", err, len(data)-len(rest), len(data), restore)
		}
		rest = rest[len(chunk):]
		kind, body := string(chunk[4:8]), chunk[8:len(chunk)-4]
		if (kind == "IHDR") != (previous == "") {
			return nil, invalid("it must have one IHDR chunk, at its start")
		}
		switch kind {
		case "IHDR":
			if err := f.readHeader(body); err != nil {
				return nil, err
			}
			seal.add(chunk)
		case "IDAT":
			if len(f.idats) > 0 && previous != "IDAT" {
				return nil, invalid("its IDAT chunks are not consecutive")
			}
			f.idats = append(f.idats, body)
			seal.add(chunk)
		case "PLTE", "tRNS":
			seal.add(chunk)
		case stampChunk:
			stampData = body
		case "IEND":
		default:
			if kind[0]&0x20 == 0 {
				return nil, invalid(fmt.Sprintf("it has an unknown critical chunk, %q", chunk[4:8]))
			}
		}
		previous = kind
	}
	if len(f.idats) == 0 {
		return nil, invalid("it has no image data")
	}
	f.stamp = readStamp(stampData, &seal)
	return f, nil
}

// nextChunk returns the whole of the chunk at the start of data.
func nextChunk(data []byte) ([]byte, error) {
	if len(data) < chunkOverhead || int64(binary.BigEndian.Uint32(data)) > int64(len(data)-chunkOverhead) {
		return nil, errors.New("the PNG is truncated: a chunk is cut short or missing")
	}
	end := 8 + int(binary.BigEndian.Uint32(data))
	if crc32.ChecksumIEEE(data[4:end]) != binary.BigEndian.Uint32(data[end:]) {
		return nil, fmt.Errorf("the PNG is damaged: wrong checksum in chunk %q", data[4:8])
	}
	return data[:end+4], nil
}

func appendChunk(dst []byte, kind string, body []byte) []byte {
	dst = binary.BigEndian.AppendUint32(dst, uint32(len(body)))
	start := len(dst)
	dst = append(append(dst, kind...), body...)
	return binary.BigEndian.AppendUint32(dst, crc32.ChecksumIEEE(dst[start:]))
}

// depths lists the bit depths that each colour type allows.
var depths = map[byte][]byte{0: {1, 2, 4, 8, 16}, colourRGB: {8, 16}, 3: {1, 2, 4, 8}, 4: {8, 16}, colourRGBA: {8, 16}}

func (f *File) readHeader(header []byte) error {
	if len(header) != headerSize {
		return invalid("its header has the wrong length")
	}
	width, height := binary.BigEndian.Uint32(header), binary.BigEndian.Uint32(header[4:])
	if err := pixels.CheckSize(int64(width), int64(height)); err != nil {
		return err
	}
	if depth, colour := header[8], header[9]; bytes.IndexByte(depths[colour], depth) < 0 {
		return invalid(fmt.Sprintf("there is no colour type %d with %d bits", colour, depth))
	}
	if header[10] != 0 || header[11] != 0 || header[12] > 1 {
		return invalid("its header names an unknown method")
	}
	f.Width, f.Height, f.header = int(width), int(height), header
	return nil
}
