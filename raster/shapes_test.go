package raster_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/tickshot/tickshot/raster"
)

// inkedArea adds up white drawn on black, in pixels.
func inkedArea(img *image.NRGBA) (area float64) {
	for i := 0; i < len(img.Pix); i += 4 {
		area += float64(img.Pix[i]) / 255
	}
	return area
}

func TestBlendingRoundsToTheNearestLevel(t *testing.T) {
	for _, level := range []uint8{0, 1, 77, 200, 255} {
		for _, mode := range []raster.Blend{raster.BlendAlpha, raster.BlendAdd} {
			img := drawn(t, 256, 256, func(c *raster.Canvas) {
				for x := range 256 {
					c.Rect(float32(x), 0, 1, 256, color.Gray{Y: uint8(x)})
				}
				c.SetBlend(mode)
				for y := range 256 {
					c.Rect(0, float32(y), 256, 1, color.NRGBA{level, level, level, uint8(y)})
				}
			})
			for y := range 256 {
				for x := range 256 {
					alpha := float64(y) / 255
					want := math.Round(float64(level)*alpha) + math.Round(float64(x)*(1-alpha))
					if mode == raster.BlendAdd {
						want = min(255, math.Round(float64(level)*alpha)+float64(x))
					}
					probe(t, img, x, y, [3]float64{want, want, want}, 0)
				}
			}
		}
	}
}

func TestShapesHaveTheirAreas(t *testing.T) {
	ink := raster.Solid(white)
	line := func(end raster.Cap) func(*raster.Canvas) {
		return func(c *raster.Canvas) {
			c.Line(raster.Point{X: 30, Y: 30}, raster.Point{X: 150, Y: 80}, raster.Pen{Width: 10, Cap: end}, ink)
		}
	}
	frame := func(join raster.Join) func(*raster.Canvas) {
		return func(c *raster.Canvas) {
			var p raster.Path
			p.Box(raster.Box{X: 20.5, Y: 20, W: 150, H: 60})
			c.Stroke(&p, raster.Pen{Width: 10, Join: join}, ink)
		}
	}
	nested := func(evenOdd bool) func(*raster.Canvas) {
		return func(c *raster.Canvas) {
			p := raster.Path{EvenOdd: evenOdd}
			p.Box(raster.Box{X: 10, Y: 10, W: 280, H: 100})
			p.Box(raster.Box{X: 20, Y: 20, W: 260, H: 80})
			c.Fill(&p, ink)
		}
	}
	for name, test := range map[string]struct {
		draw func(*raster.Canvas)
		area float64
	}{
		"circle":     {func(c *raster.Canvas) { c.Circle(128.3, 64.6, 50, ink) }, math.Pi * 2500},
		"half off":   {func(c *raster.Canvas) { c.Circle(0, 64, 50, ink) }, math.Pi * 1250},
		"round box":  {func(c *raster.Canvas) { c.RoundBox(raster.Box{X: 5.25, Y: 5.5, W: 200, H: 100}, 20, ink) }, 20000 - (4-math.Pi)*400},
		"butt":       {line(raster.CapButt), 1300},
		"square":     {line(raster.CapSquare), 1400},
		"round":      {line(raster.CapRound), 1300 + math.Pi*25},
		"mitre":      {frame(raster.JoinMiter), 4200},
		"bevel":      {frame(raster.JoinBevel), 4150},
		"round join": {frame(raster.JoinRound), 4100 + math.Pi*25},
		"non-zero":   {nested(false), 28000},
		"even-odd":   {nested(true), 28000 - 20800},
		"huge": {func(c *raster.Canvas) {
			c.Polygon(ink, raster.Point{X: -1e9, Y: -1e9}, raster.Point{X: 1e9, Y: 1e9}, raster.Point{X: -1e9, Y: 1e9})
		}, 130 * 130 / 2},
		"rotated": {func(c *raster.Canvas) { c.Translate(100, 10); c.Rotate(0.4); c.Rect(0, 0, 80, 40, white) }, 3200},
		"clip":    {func(c *raster.Canvas) { c.Clip(raster.Box{X: 100, W: 200, H: 200}); c.Circle(100, 64, 50, ink) }, math.Pi * 1250},
		"rotated clip": {func(c *raster.Canvas) {
			c.Translate(100, 10)
			c.Rotate(0.4)
			c.Clip(raster.Box{W: 80, H: 40})
			c.Circle(0, 0, 999, ink)
		}, 3200},
		"ring": {func(c *raster.Canvas) {
			var p raster.Path
			p.Arc(100, 64, 50, 0, 2*math.Pi)
			p.Close()
			c.Stroke(&p, raster.Pen{Width: 1}, ink)
		}, math.Pi * 100},
	} {
		if got := inkedArea(drawn(t, 300, 130, test.draw)); math.Abs(got-test.area) > test.area*0.001+1 {
			t.Errorf("%s covers %.1f pixels, want %.1f", name, got, test.area)
		}
	}
}

func TestAnEdgePixelHasItsExactShare(t *testing.T) {
	img := drawn(t, 8, 8, func(c *raster.Canvas) {
		c.Polygon(raster.Solid(white), raster.Point{}, raster.Point{X: 4}, raster.Point{Y: 2})
	})
	for x, share := range []float64{1, 1, 0.75, 0.25, 0} {
		probe(t, img, x, 0, [3]float64{255 * share, 255 * share, 255 * share}, 0.5)
	}
}

func TestBoxesThatTouchLeaveNoSeam(t *testing.T) {
	c, d := must(raster.NewCanvas(400, 20, 2.77)), newDice(3)
	c.SetBlend(raster.BlendAdd)
	for x := float32(0); x < 150; {
		width := d.in(0.1, 9)
		c.Rect(x, 0, width, 10, color.Gray{Y: 100})
		x += width
	}
	if n, p := count(render(t, c), func(_, _ int, c color.NRGBA) bool { return c.R != 100 }); n > 0 {
		t.Errorf("%d pixels were missed or drawn twice, first %v", n, p)
	}
}

func TestGradients(t *testing.T) {
	stops := []raster.Stop{{At: 0, Color: red}, {At: 1, Color: blue}}
	fill := func(p raster.Paint) *image.NRGBA {
		return drawn(t, 200, 200, func(c *raster.Canvas) { c.FillBox(c.Bounds(), p) })
	}
	from := raster.Point{X: 20, Y: 20}
	for _, test := range []struct {
		img *image.NRGBA
		at  func(x, y float64) float64
	}{
		{fill(raster.Linear(from, raster.Point{X: 120, Y: 20}, stops...)), func(x, _ float64) float64 { return x / 100 }},
		{fill(raster.Linear(from, raster.Point{X: 20, Y: 120}, stops...)), func(_, y float64) float64 { return y / 100 }},
		{fill(raster.Linear(from, raster.Point{X: 120, Y: 120}, stops...)), func(x, y float64) float64 { return (x + y) / 200 }},
		{fill(raster.Radial(from, 100, stops...)), func(x, y float64) float64 { return math.Hypot(x, y) / 100 }},
		{fill(raster.Linear(from, raster.Point{X: 148, Y: 20}, stops...).Banded(4)), func(x, _ float64) float64 { return math.Floor(x/32) / 3 }},
	} {
		for y := 0; y < 200; y += 7 {
			for x := range 200 {
				at := max(0, min(test.at(float64(x)-19.5, float64(y)-19.5), 1))
				probe(t, test.img, x, y, [3]float64{255 * (1 - at), 0, 255 * at}, 1)
			}
		}
	}
}

func TestPopRestoresEverything(t *testing.T) {
	img := drawn(t, 20, 20, func(c *raster.Canvas) {
		var dot raster.Path
		dot.Ellipse(raster.Box{W: 3, H: 3})
		c.Rect(0, 0, 20, 20, blue)
		c.Push()
		c.Translate(5, 5)
		c.ClipPath(&dot)
		c.Fade(0.5)
		c.SetBlend(raster.BlendAdd)
		c.Pop()
		c.Rect(0, 0, 20, 20, red)
	})
	if n, p := count(img, func(_, _ int, c color.NRGBA) bool { return c != red }); n > 0 {
		t.Errorf("%d pixels are not red, first %v", n, p)
	}
}

func TestASubjectLeavesNothingSet(t *testing.T) {
	img := drawn(t, 20, 20, func(c *raster.Canvas) {
		c.Subject("mover", func() { c.Push(); c.Translate(10, 10); c.Fade(0.5) })
		c.Rect(0, 0, 5, 5, red)
	})
	probe(t, img, 1, 1, levels(red), 0)
}

func TestAFullArcWithButtCapsHasNoSlit(t *testing.T) {
	img := drawn(t, 120, 120, func(c *raster.Canvas) {
		var p raster.Path
		p.Arc(60, 60, 40, 0, 2*math.Pi)
		c.Stroke(&p, raster.Pen{Width: 30, Cap: raster.CapButt}, raster.Solid(white))
	})
	probe(t, img, 113, 59, levels(white), 0)
	probe(t, img, 113, 60, levels(white), 0)
}

func TestAHookTooSmallToSeeDoesNotTwistACap(t *testing.T) {
	img := drawn(t, 120, 120, func(c *raster.Canvas) {
		var p raster.Path
		p.MoveTo(10, 60)
		p.CubicTo(40, 60, 100, 60.001, 100, 60)
		c.Stroke(&p, raster.Pen{Width: 30, Cap: raster.CapButt}, raster.Solid(white))
	})
	for _, y := range []int{46, 73} {
		probe(t, img, 99, y, levels(white), 3)
		probe(t, img, 100, y, levels(black), 3)
	}
}

// Opaque boxes that together hide a tile spare it what is under them. Any gap must still show that.
func TestWhatBoxesLeaveOfATileShows(t *testing.T) {
	for seed := range uint64(200) {
		d := newDice(seed)
		var boxes []image.Rectangle
		img := drawn(t, 128, 32, func(c *raster.Canvas) {
			c.Rect(0, 0, 128, 32, blue)
			for i := range 6 {
				box := image.Rect(0, 0, 43, 16).Add(image.Pt(i%3*43, i/3*16))
				if d.below(6) == 0 {
					box = box.Add(image.Pt(d.below(3)-1, d.below(3)-1))
				}
				boxes = append(boxes, box)
				c.Rect(float32(box.Min.X), float32(box.Min.Y), 43, 16, red)
			}
		})
		if n, p := count(img, func(x, y int, c color.NRGBA) bool {
			return c != map[bool]color.NRGBA{true: red, false: blue}[slices.ContainsFunc(boxes, image.Pt(x, y).In)]
		}); n > 0 {
			t.Fatalf("seed %d: %d pixels are wrong, the first at %v, under %v", seed, n, p, boxes)
		}
	}
}
