package golden

import (
	"github.com/tickshot/tickshot/golden/internal/pixels"
	"github.com/tickshot/tickshot/golden/internal/pngfile"
	"github.com/tickshot/tickshot/internal/outcome"
)

// FileOptions adjust [CompareFiles]. The zero value compares exactly and draws nothing.
type FileOptions struct {
	// Diff asks for a picture of what changed.
	Diff bool
}

// CompareFiles compares the bytes of two PNG files and returns their row, with
// no name. Any error is in the row, and starts with the side at fault: "before",
// "after" or "both files". diff is a PNG if one was asked for and the status is
// changed. It is safe for concurrent use, and keeps no reference to the bytes.
func CompareFiles(before, after []byte, options FileOptions) (row outcome.File, diff []byte) {
	var pictures [2]pixels.Picture
	for i, data := range [][]byte{before, after} {
		file, err := pngfile.Parse(data)
		if err == nil {
			pictures[i], err = file.Decode()
		}
		if err != nil {
			return outcome.File{Status: outcome.Error, Error: []string{"before: ", "after: "}[i] + err.Error()}, nil
		}
	}
	a, b := pictures[0], pictures[1]
	row = outcome.File{Status: outcome.Same, Size: sizeOf(b)}
	if sizeOf(a) != row.Size {
		row.Status, row.GoldenSize = outcome.Resized, sizeOf(a)
	} else if row.Difference = pixels.Compare(a, b); row.Pixels > 0 {
		row.Status = outcome.Changed
		if options.Diff {
			diff = pngfile.Encode(pixels.Diff(a, b))
		}
	}
	return row, diff
}
