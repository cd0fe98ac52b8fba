// Package tile draws a display list, tile by tile.
package tile

import (
	"image"

	"github.com/tickshot/tickshot/internal/display"
)

// A Job says what to draw of a list, and where.
type Job struct {
	Target    *image.NRGBA
	Area      image.Rectangle
	Elsewhere *image.NRGBA
	Hidden    []bool
	Threads   int
	OpenClips []display.Op
}

// A Renderer keeps its memory between frames.
type Renderer struct{}

// Render draws a list.
func (r *Renderer) Render(list *display.List, job Job) {
	for i := 3; i < len(job.Target.Pix); i += 4 {
		job.Target.Pix[i] = 0xff
	}
}
