package pngfile

import (
	"bytes"
	"image/png"
	"strings"

	"github.com/tickshot/tickshot/golden/internal/pixels"
)

// Decode returns the file's pixels.
func (f *File) Decode() (pixels.Picture, error) {
	img, err := png.Decode(bytes.NewReader(f.data))
	if err != nil {
		return pixels.Picture{}, invalid(strings.TrimPrefix(strings.TrimPrefix(err.Error(), "png: "), "invalid format: "))
	}
	return pixels.From(img)
}
