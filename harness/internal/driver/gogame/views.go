package gogame

import (
	"fmt"
	"image"
	"strings"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/harness/internal/driver"
	"github.com/tickshot/tickshot/raster"
)

type namedView struct {
	harness.View
	name string
}

type ticker struct {
	name   string
	ticked func()
}

// adopt takes on the views of a new boot.
func (r *run) adopt(views []harness.View) error {
	for i, view := range views {
		if view == nil {
			return fmt.Errorf("view %d from the game's New is nil (leave it out)", i+1)
		}
		if l, ok := view.(harness.Layouter); ok {
			if err := r.call(typeName(view), "Layout", func() { l.Layout(r.setup.Pass) }); err != nil {
				return err
			}
		}
	}
	for _, view := range views {
		r.views = append(r.views, namedView{view, nameOf(view)})
		if t, ok := view.(harness.Ticker); ok {
			r.tickers = append(r.tickers, ticker{nameOf(view), t.Ticked})
		}
	}
	return nil
}

func nameOf(view harness.View) string {
	if n, ok := view.(harness.Namer); ok {
		return n.Name()
	}
	return typeName(view)
}

// typeName serves before Layout too, when no other method may be called.
func typeName(view harness.View) string { return strings.TrimPrefix(fmt.Sprintf("%T", view), "*") }

func (r *run) Present(alpha float32) error {
	if err := r.PresentOnly(alpha); err != nil {
		return err
	}
	return r.record()
}

func (r *run) Compose() (driver.Scene, error) {
	if err := r.PresentOnly(1); err != nil {
		return driver.Scene{}, err
	}
	for _, view := range r.views {
		if s, ok := view.View.(harness.Settler); ok {
			if err := r.call(view.name, "Settle", s.Settle); err != nil {
				return driver.Scene{}, err
			}
		}
	}
	if err := r.record(); err != nil {
		return driver.Scene{}, err
	}
	c := r.buffers.canvas
	return driver.Scene{Texts: c.Texts(), Subjects: c.Subjects(), Controls: c.Controls()}, nil
}

func (r *run) PeekTexts() ([]raster.Text, error) { return nil, r.can.Need(driver.Peeks) }

func (r *run) PresentOnly(alpha float32) error {
	for _, view := range r.views {
		if p, ok := view.View.(harness.Presenter); ok {
			if err := r.call(view.name, "Present", func() { p.Present(alpha) }); err != nil {
				return err
			}
		}
	}
	return nil
}

// record has every view draw into the display list.
func (r *run) record() (err error) {
	if r.buffers == nil {
		if r.buffers, err = borrowBuffers(r.setup.Pass); err != nil {
			return err
		}
	}
	c := r.buffers.canvas
	c.Reset()
	for _, view := range r.views {
		c.View(view.name)
		if err := r.call(view.name, "Draw", func() { view.Draw(c) }); err != nil {
			return err
		}
		if err := c.Err(); err != nil {
			return fmt.Errorf("view %s: %w", view.name, err)
		}
	}
	return nil
}

func (r *run) Render() (*raster.Frame, error) {
	e := r.buffers
	e.renderer.MeasureInk, e.renderer.Threads = r.setup.MeasureInk, shareOfCores()
	return &e.full, e.renderer.Render(e.canvas, &e.full)
}

func (r *run) RenderWithout(subject string) (*raster.Frame, error) {
	e := r.buffers
	return &e.without, e.renderer.RedrawWithout(e.canvas, subject, &e.full, &e.without)
}

func (r *run) Owners(area image.Rectangle) (func(x, y int) raster.Owner, error) {
	return r.buffers.renderer.Owners(r.buffers.canvas, &r.buffers.full, area)
}

func (r *run) releaseBuffers() {
	// A game that has run wild may still be drawing on the canvas.
	if r.buffers != nil && !r.abandoned.Load() {
		r.buffers.release()
	}
	r.buffers = nil
}
