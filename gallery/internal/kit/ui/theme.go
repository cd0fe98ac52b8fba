package ui

import (
	"cmp"
	"image/color"

	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// A Theme is a game's look. Any colour may be left out, and the zero Theme is
// pale text on slate. An ink too close to what it lies on is lightened or
// darkened until it can be read.
type Theme struct {
	Plate   color.NRGBA  // behind all text; drawn opaque
	Ink     color.NRGBA  // text
	Accent  color.NRGBA  // titles, bars and the chosen button
	Shadow  color.NRGBA  // under plates, and over the game in [Frame.Dim]
	Radius  float32      // of corners, in units; 0 is square
	Body    *raster.Font // Go Regular if nil
	Heading *raster.Font // Go Bold if nil
}

// look is a theme with all its colours worked out.
type look struct {
	Theme
	muted, faded, heading color.NRGBA // inks for the plate
	well, button          color.NRGBA
	onButton, onAccent    color.NRGBA
}

func (t Theme) look() look {
	opaque := func(c color.NRGBA, fallback uint32) color.NRGBA {
		c = cmp.Or(c, raster.RGB(fallback))
		c.A = 255
		return c
	}
	t.Plate, t.Accent, t.Shadow = opaque(t.Plate, 0x1f2937), opaque(t.Accent, 0xf6c453), opaque(t.Shadow, 0x0b1018)
	t.Ink = legible(opaque(t.Ink, 0xf4f1e8), t.Plate)
	t.Heading = cmp.Or(t.Heading, raster.Bold())
	l := look{Theme: t, well: raster.Mix(t.Plate, t.Ink, 0.1), button: raster.Mix(t.Plate, t.Ink, 0.16)}
	l.muted = legible(raster.Mix(t.Ink, t.Plate, 0.28), t.Plate)
	l.faded = legible(raster.Mix(t.Ink, t.Plate, 0.5), t.Plate)
	l.heading = legible(t.Accent, t.Plate)
	l.onButton, l.onAccent = legible(t.Ink, l.button), legible(t.Plate, t.Accent)
	if contrast(t.Ink, t.Accent) > contrast(t.Plate, t.Accent) {
		l.onAccent = legible(t.Ink, t.Accent)
	}
	return l
}

// wantedContrast is over 4.5, because thin strokes do not cover whole pixels.
const wantedContrast = 5

// legible moves an ink towards black or white until it stands out.
func legible(ink, behind color.NRGBA) color.NRGBA {
	extreme := raster.RGB(0xffffff)
	if black := raster.RGB(0); contrast(black, behind) > contrast(extreme, behind) {
		extreme = black
	}
	const steps = 32
	for step := range steps {
		if c := raster.Mix(ink, extreme, float32(float32(step)/steps)); contrast(c, behind) >= wantedContrast {
			return c
		}
	}
	return extreme
}

// contrast is the ratio that WCAG defines, from 1 to 21.
func contrast(a, b color.NRGBA) float64 {
	x, y := luminance(a)+0.05, luminance(b)+0.05
	return max(x, y) / min(x, y)
}

func luminance(c color.NRGBA) float64 {
	linear := func(level uint8) float64 {
		v := float64(level) / 255
		if v <= 0.04045 {
			return v / 12.92
		}
		return sim.Pow((v+0.055)/1.055, 2.4)
	}
	return float64(0.2126*linear(c.R)) + float64(0.7152*linear(c.G)) + float64(0.0722*linear(c.B))
}

// Sizes of text, in units.
const (
	smallText   = 11.5
	bodyText    = 14
	headingText = 22
	titleText   = 40
)

func (f *Frame) body(size float32, ink color.NRGBA) raster.TextStyle {
	return raster.TextStyle{Font: f.look.Body, Size: f.Points(size), Color: ink}
}

func (f *Frame) strong(size float32, ink color.NRGBA) raster.TextStyle {
	return raster.TextStyle{Font: f.look.Heading, Size: f.Points(size), Color: ink}
}
