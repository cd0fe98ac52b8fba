// Package ui is the gallery's kit for values, menus, panels and messages.
//
// A game says what to show, afresh for each frame, and the kit lays it out for
// the pass:
//
//	view := ui.New(theme, func(f *ui.Frame) {
//		if g.Paused {
//			f.Dim()
//			f.Panel(ui.Panel{Title: "Paused", Controls: g.Controls(), Cursor: &g.Cursor})
//			return
//		}
//		f.Buttons(ui.TopRight, g.Controls()...)
//		f.Values(ui.TopLeft, ui.Value{Label: "Wood", Text: "3"}, ui.Bar("Health", 0.8, red))
//		f.Message(g.Message, g.Now)
//	})
//
// Each thing takes the free place nearest its anchor, inside the safe area, so
// call for the most important first. Things overlap only when the screen is
// full. Text is 11 points or more, on an opaque plate with a contrast of 4.5:1,
// and on a touch screen a control is 44 points or more each way.
package ui

import (
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/raster"
)

// A View is the harness view named "ui". It keeps nothing between frames.
type View struct {
	frame Frame
	build func(f *Frame)
}

// New returns a view that calls build for each frame.
func New(theme Theme, build func(f *Frame)) *View {
	return &View{build: build, frame: Frame{look: theme.look(), Metrics: Measure(harness.Monitor())}}
}

// Name implements [harness.Namer].
func (*View) Name() string { return "ui" }

// Layout implements [harness.Layouter].
func (v *View) Layout(pass harness.Pass) { v.frame.Metrics = Measure(pass) }

// Draw implements [harness.View].
func (v *View) Draw(c *raster.Canvas) {
	v.frame.Canvas, v.frame.taken = c, v.frame.taken[:0]
	v.build(&v.frame)
	v.frame.Canvas = nil
}

// A Frame is the screen while it is being laid out and drawn.
type Frame struct {
	Metrics
	Canvas *raster.Canvas

	look  look
	taken []raster.Box
	fault *firstFrame // nil unless the fault is planted
}

// Dim darkens everything drawn so far, text included, so call it first.
func (f *Frame) Dim() {
	f.Canvas.FillBox(f.Canvas.Bounds(), raster.Solid(raster.Alpha(f.look.Shadow, 0.55)))
}

// plate draws the opaque ground that text sits on, with a lip below it.
func (f *Frame) plate(b raster.Box, radius float32, face, lip raster.Paint) {
	radius, depth := min(f.Points(radius), half(b.H)), f.Points(2)
	f.Canvas.RoundBox(raster.Box{X: b.X, Y: b.Y + depth, W: b.W, H: b.H}, radius, lip)
	f.Canvas.RoundBox(b, radius, face)
}

// card draws a plate in the theme's own colour.
func (f *Frame) card(b raster.Box, radius float32) {
	f.plate(b, radius, raster.Solid(f.look.Plate), raster.Solid(raster.Alpha(f.look.Shadow, 0.4)))
}

// label draws a text in a box: centred from top to bottom, and aligned across it.
func (f *Frame) label(text string, b raster.Box, style raster.TextStyle, align raster.Align) {
	_, h := style.Measure(text)
	x := b.X
	switch style.Align = align; align {
	case raster.AlignCenter:
		x += half(b.W)
	case raster.AlignRight:
		x += b.W
	}
	f.Canvas.Text(text, x, b.Y+half(b.H-h), style)
}

func width(style raster.TextStyle, text string) float32 {
	w, _ := style.Measure(text)
	return w
}

// half and times round their results, which stops a compiler from fusing them
// into a sum on some CPUs and not others.
func half(x float32) float32 { return float32(x / 2) }

func times(n int, x float32) float32 { return float32(float32(n) * x) }
