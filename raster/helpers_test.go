package raster_test

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/raster/internal/kernel"
)

var (
	white = raster.RGB(0xffffff)
	black = raster.RGB(0)
	red   = raster.RGB(0xff0000)
	green = raster.RGB(0x00ff00)
	blue  = raster.RGB(0x0000ff)
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func canvas(width, height int) *raster.Canvas { return must(raster.NewCanvas(width, height, 1)) }

func renderOn(t testing.TB, c *raster.Canvas, r *raster.Renderer) *raster.Frame {
	t.Helper()
	var f raster.Frame
	if err := r.Render(c, &f); err != nil {
		t.Fatal(err)
	}
	return &f
}

func inPureGo(run func()) {
	defer func(was bool) { display.SIMD = was }(display.SIMD)
	display.SIMD = false
	run()
}

// render draws a canvas with each level of assembly and with its twins, which must agree.
func render(t testing.TB, c *raster.Canvas) *image.NRGBA {
	t.Helper()
	img := renderOn(t, c, new(raster.Renderer)).Image
	if kernel.AVX512 {
		defer func() { kernel.AVX512 = true }()
		kernel.AVX512 = false
		same(t, "AVX2 against AVX-512", renderOn(t, c, new(raster.Renderer)).Image, img)
	}
	if display.SIMD {
		inPureGo(func() { same(t, "pure Go against assembly", renderOn(t, c, new(raster.Renderer)).Image, img) })
	}
	return img
}

func drawn(t testing.TB, width, height int, draw func(c *raster.Canvas)) *image.NRGBA {
	t.Helper()
	c := canvas(width, height)
	draw(c)
	return render(t, c)
}

func count(img *image.NRGBA, match func(x, y int, c color.NRGBA) bool) (n int, first image.Point) {
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if match(x, y, img.NRGBAAt(x, y)) {
				if n++; n == 1 {
					first = image.Pt(x, y)
				}
			}
		}
	}
	return n, first
}

func same(t testing.TB, what string, got, want *image.NRGBA) {
	t.Helper()
	if n, p := count(got, func(x, y int, c color.NRGBA) bool { return c != want.NRGBAAt(x, y) }); n > 0 {
		t.Fatalf("%s: %d pixels differ; at %v got %v, want %v", what, n, p, got.At(p.X, p.Y), want.At(p.X, p.Y))
	}
}

// probe checks a pixel against levels worked out apart from the rasterizer.
func probe(t *testing.T, img *image.NRGBA, x, y int, want [3]float64, within float64) {
	t.Helper()
	got := img.NRGBAAt(x, y)
	for i, level := range [...]uint8{got.R, got.G, got.B} {
		if d := float64(level) - want[i]; d < -within || d > within || got.A != 255 {
			t.Fatalf("pixel %d,%d is %v, want %.2f within %g", x, y, got, want, within)
		}
	}
}

func levels(c color.NRGBA) [3]float64 { return [3]float64{float64(c.R), float64(c.G), float64(c.B)} }

// dice makes seeded test data, with the same values on every CPU.
type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 1))} }

func (d dice) in(lo, hi float32) float32 {
	return lo + float32((hi-lo)*float32(float32(d.Uint64()>>40)/(1<<24)))
}

func (d dice) below(n int) int { return int(d.Uint64() >> 33 % uint64(n)) }
func (d dice) coin() bool      { return d.below(2) == 0 }

func (d dice) vec(r float32) raster.Vec3 { return raster.V3(d.in(-r, r), d.in(-r, r), d.in(-r, r)) }

func (d dice) color() color.NRGBA {
	c := raster.RGB(uint32(d.Uint64()))
	if d.coin() {
		c.A = uint8(d.Uint64())
	}
	return c
}

func (d dice) texture() *raster.Texture {
	img := image.NewNRGBA(image.Rect(0, 0, 1+d.below(40), 1+d.below(40)))
	opaque := d.coin()
	for i := range img.Pix {
		if img.Pix[i] = uint8(d.Uint64()); opaque && i%4 == 3 {
			img.Pix[i] = 255
		}
	}
	return must(raster.NewTexture(img))
}

func textureOf(width int, texels ...color.NRGBA) *raster.Texture {
	img := image.NewNRGBA(image.Rect(0, 0, width, len(texels)/width))
	for i, c := range texels {
		img.SetNRGBA(i%width, i/width, c)
	}
	return must(raster.NewTexture(img))
}
