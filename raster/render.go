package raster

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/raster/internal/tile"
)

// A Frame is a rendered canvas. Rendering into it again reuses its memory.
type Frame struct {
	Image   *image.NRGBA // always opaque
	Texts   []Text
	Redrawn image.Rectangle // after RenderWithout, it is the full frame outside this
	Ink     []Ink           // one for each text, after a Render with MeasureInk

	tones []Tone
}

// A Renderer draws canvases, one at a time, and keeps its memory between them.
// The zero Renderer is ready to use.
type Renderer struct {
	// Threads is the most goroutines that draw at once; 0 means GOMAXPROCS.
	// It never changes a pixel.
	Threads int
	// MeasureInk makes Render fill in [Frame.Ink]. It never changes a pixel.
	MeasureInk bool

	tiles  tile.Renderer
	hidden []bool
}

// Render draws a canvas into a frame. If the canvas has an error, it draws
// all the rest and returns that error.
func (r *Renderer) Render(c *Canvas, f *Frame) error {
	f.fit(c)
	f.Texts = append(f.Texts, c.texts...)
	f.Redrawn = c.frame()
	r.tiles.Render(&c.list, tile.Job{Target: f.Image, Area: f.Redrawn, Threads: r.Threads, OpenClips: c.clips, MeasureInk: r.MeasureInk})
	if r.MeasureInk {
		r.collectInk(c, f)
	}
	return c.err
}

// RenderWithout draws a canvas into f as if a subject had not been recorded.
// full must be the same canvas after Render: only the subject's
// surroundings are drawn again, and the rest is copied from it.
func (r *Renderer) RenderWithout(c *Canvas, subject string, full, f *Frame) error {
	if err := r.redraw(c, subject, full, f); err != nil {
		return err
	}
	whole, done := c.frame(), f.Redrawn
	for _, rest := range [...]image.Rectangle{
		{Max: image.Pt(whole.Max.X, done.Min.Y)}, {Min: image.Pt(0, done.Max.Y), Max: whole.Max},
		image.Rect(0, done.Min.Y, done.Min.X, done.Max.Y), image.Rect(done.Max.X, done.Min.Y, whole.Max.X, done.Max.Y),
	} {
		tile.Copy(f.Image, full.Image, rest)
	}
	return c.err
}

// RedrawWithout is [Renderer.RenderWithout], but leaves f's pixels outside
// [Frame.Redrawn] as they were. Copying those is most of the work for a small subject.
func (r *Renderer) RedrawWithout(c *Canvas, subject string, full, f *Frame) error {
	return cmp.Or(r.redraw(c, subject, full, f), c.err)
}

func (r *Renderer) redraw(c *Canvas, subject string, full, f *Frame) error {
	if !slices.Contains(c.subjects, subject) {
		return fmt.Errorf("nothing was drawn as the subject %q: the subjects are %q", subject, c.subjects)
	}
	if full == nil || full.Image == nil || full.Image.Rect != c.frame() || full.Image == f.Image {
		return errors.New("RenderWithout needs this canvas's full frame, and another frame to draw into: call Render first")
	}
	f.fit(c)
	r.hide(c, subject)
	f.Texts = r.appendShownTexts(f.Texts, c)
	f.Redrawn = r.hiddenBounds(&c.list)
	r.tiles.Render(&c.list, tile.Job{
		Target: f.Image, Area: f.Redrawn, Full: full.Image, Hidden: r.hidden, Threads: r.Threads, OpenClips: c.clips,
	})
	return nil
}

// hide marks the owners that lie within a subject.
func (r *Renderer) hide(c *Canvas, subject string) {
	r.hidden = r.hidden[:0]
	for _, o := range c.list.Owners {
		r.hidden = append(r.hidden, o.Subject == subject || o.Parent >= 0 && r.hidden[o.Parent])
	}
}

func (r *Renderer) appendShownTexts(texts []Text, c *Canvas) []Text {
	last := int32(-1)
	for i := range c.list.Ops {
		op := &c.list.Ops[i]
		if text := c.list.Owners[op.Owner].Text; text > last && !r.hidden[op.Owner] {
			texts, last = append(texts, c.texts[text]), text
		}
	}
	return texts
}

func (r *Renderer) hiddenBounds(list *display.List) (bounds image.Rectangle) {
	for i := range list.Ops {
		if op := &list.Ops[i]; r.hidden[op.Owner] {
			bounds = bounds.Union(op.Bounds)
		}
	}
	for i := range list.Draws {
		if draw := &list.Draws[i]; r.hidden[draw.Owner] {
			bounds = bounds.Union(draw.Bounds)
		}
	}
	return bounds
}

func (f *Frame) fit(c *Canvas) {
	f.Texts, f.Ink = f.Texts[:0], f.Ink[:0]
	size := 4 * c.list.Width * c.list.Height
	if f.Image == nil || cap(f.Image.Pix) < size {
		f.Image = image.NewNRGBA(c.frame())
	}
	*f.Image = image.NRGBA{Pix: f.Image.Pix[:size], Stride: 4 * c.list.Width, Rect: c.frame()}
}
