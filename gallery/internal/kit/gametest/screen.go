package gametest

import (
	"testing"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/raster"
)

// A Screen draws views on a pass, as the harness would. What it returns lasts
// until it next draws.
type Screen struct {
	t        testing.TB
	views    []harness.View
	canvas   *raster.Canvas
	renderer raster.Renderer
	frame    raster.Frame
}

// NewScreen lays views out for a pass.
func NewScreen(t testing.TB, pass harness.Pass, views ...harness.View) *Screen {
	t.Helper()
	canvas, err := raster.NewCanvas(pass.Width, pass.Height, pass.Scale)
	if err != nil {
		t.Fatal(err)
	}
	each(views, func(v harness.Layouter) { v.Layout(pass) })
	return &Screen{t: t, views: views, canvas: canvas}
}

// each calls do for the views that have an optional interface.
func each[T any](views []harness.View, do func(T)) {
	for _, v := range views {
		if v, ok := v.(T); ok {
			do(v)
		}
	}
}

// Record draws a frame, alpha of the way through the latest tick, and does not rasterize it.
func (s *Screen) Record(alpha float32) *raster.Canvas {
	each(s.views, func(v harness.Presenter) { v.Present(alpha) })
	return s.draw()
}

// Frame returns the pixels of what Record draws.
func (s *Screen) Frame(alpha float32) []byte { return s.render(s.Record(alpha)) }

// Shot returns the pixels of a settled frame.
func (s *Screen) Shot() []byte {
	each(s.views, func(v harness.Presenter) { v.Present(1) })
	each(s.views, harness.Settler.Settle)
	return s.render(s.draw())
}

func (s *Screen) draw() *raster.Canvas {
	s.canvas.Reset()
	for _, v := range s.views {
		v.Draw(s.canvas)
	}
	if err := s.canvas.Err(); err != nil {
		s.t.Fatal(err)
	}
	return s.canvas
}

func (s *Screen) render(c *raster.Canvas) []byte {
	if err := s.renderer.Render(c, &s.frame); err != nil {
		s.t.Fatal(err)
	}
	return s.frame.Image.Pix
}

// Thumbnail returns the pixels of a small shot of a view.
func Thumbnail(t testing.TB, view harness.View) []byte {
	t.Helper()
	return NewScreen(t, harness.Pass{Width: 320, Height: 180, Scale: 1}, view).Shot()
}

// BenchmarkShot times recording and rendering, after a first shot has built what the views cache.
func BenchmarkShot(b *testing.B, pass harness.Pass, views ...harness.View) {
	s := NewScreen(b, pass, views...)
	s.Shot()
	b.ReportAllocs()
	for b.Loop() {
		s.Shot()
	}
}
