package accept

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"path"

	"github.com/tickshot/tickshot/internal/goldenstore"
)

const (
	resultFile      = "result.json"
	checkpointsFile = "checkpoints.json"
	// documentFormat is the newest format of those two.
	documentFormat = 1
	// maxPixels bounds the memory that an artifact's picture can ask for.
	maxPixels = 8192 * 8192
)

func isGoldenName(name string) bool {
	return path.Ext(name) == ".png" || path.Base(name) == resultFile || path.Base(name) == checkpointsFile
}

// redraw encodes an artifact's picture afresh. That drops whatever else the file
// carries, such as a digest that vouches for pixels other than its own.
func redraw(data []byte) ([]byte, error) {
	header, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if int64(header.Width)*int64(header.Height) > maxPixels {
		return nil, fmt.Errorf("at %dx%d it has more than the %d pixels that an artifact's picture may", header.Width, header.Height, maxPixels)
	}
	img, err := goldenstore.Decode(data)
	if err != nil {
		return nil, err
	}
	return goldenstore.Encode(img)
}

// checkDocument refuses what is not the result line or checkpoints that name calls for.
func checkDocument(name string, data []byte) error {
	var document struct {
		Format           int
		Game, Tour, Pass string
		Files            []struct{ File string }
		Checkpoints      []struct {
			Tick int64
			Hash string
		}
	}
	switch err := json.Unmarshal(data, &document); {
	case document.Format > documentFormat:
		return fmt.Errorf("it has format %d, which needs a newer tickshot", document.Format)
	case err != nil:
		return err
	case document.Format < 1:
		return errors.New("it has no format")
	case path.Base(name) == checkpointsFile:
		if len(document.Checkpoints) == 0 {
			return errors.New("it has no checkpoints")
		}
	case document.Game+"/"+document.Tour+"/"+document.Pass != path.Dir(name):
		return errors.New("it is not this run's result line")
	}
	return nil
}
