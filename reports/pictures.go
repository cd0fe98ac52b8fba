package reports

import (
	"encoding/base64"
	"html/template"
	"image"
	"net/url"
	"os"
	"path/filepath"
	"runtime"

	"github.com/disintegration/imaging"
	"golang.org/x/sync/errgroup"

	"github.com/tickshot/tickshot/golden"
	"github.com/tickshot/tickshot/internal/outcome"
)

// The largest failures are embedded in report.html, up to both of these limits.
// The rest refer to the files beside it, which keeps the page quick to write
// and to open.
const (
	maxEmbeddedShots = 24
	maxEmbeddedBytes = 16 << 20
)

const thumbnailWidth, thumbnailHeight = 192, 108

// A panel is one of a failure's pictures.
type panel struct {
	Label string
	Size  outcome.Size
	// Link is the file beside the report, and Source that or a data URL.
	Link, Source template.URL

	path string
}

func panelsOf(out string, file outcome.File, before, after string) []panel {
	goldenSize := file.Size
	if file.Status == outcome.Resized {
		goldenSize = file.GoldenSize
	}
	var panels []panel
	add := func(label, name string, size outcome.Size) {
		if !filepath.IsLocal(name) {
			return
		}
		link := template.URL("./" + (&url.URL{Path: name}).EscapedPath())
		panels = append(panels, panel{Label: label, Size: size, Link: link, Source: link, path: filepath.Join(out, name)})
	}
	add(before, file.Golden, goldenSize)
	add(after, file.Candidate, file.Size)
	add("diff", file.Diff, file.Size)
	return panels
}

// embedPictures embeds the pictures of the first shots, and returns the number
// of shots left referring to files.
func embedPictures(shots []*shot) (linked int) {
	var (
		workers  errgroup.Group
		size     int64
		embedded int
	)
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for _, s := range shots {
		if len(s.Panels) == 0 {
			continue
		}
		for _, p := range s.Panels {
			if info, err := os.Stat(p.path); err == nil {
				size += int64(base64.StdEncoding.EncodedLen(int(info.Size())))
			}
		}
		if embedded == maxEmbeddedShots || size > maxEmbeddedBytes {
			linked++
			continue
		}
		embedded++
		workers.Go(func() error {
			s.embed()
			return nil
		})
	}
	_ = workers.Wait() // no worker returns an error
	return linked
}

// embed leaves a picture that cannot be read as a link, since a report with one
// picture missing is better than none.
func (s *shot) embed() {
	for i := range s.Panels {
		p := &s.Panels[i]
		data, err := os.ReadFile(p.path)
		if err != nil {
			continue
		}
		switch p.Label {
		case "new", "after":
			if small, err := redraw(data, thumbnail); err == nil {
				s.Thumbnail = dataURL(small)
			}
		case "diff":
			if marked, err := redraw(data, func(diff image.Image) image.Image { return annotate(diff, s.Regions) }); err == nil {
				data = marked
			}
		}
		p.Source = dataURL(data)
	}
}

func thumbnail(img image.Image) image.Image {
	return imaging.Fit(img, thumbnailWidth, thumbnailHeight, imaging.Box)
}

func redraw(data []byte, draw func(image.Image) image.Image) ([]byte, error) {
	img, err := golden.Decode(data)
	if err != nil {
		return nil, err
	}
	return golden.Encode(draw(img))
}

func dataURL(png []byte) template.URL {
	return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(png))
}
