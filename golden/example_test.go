package golden_test

import (
	"fmt"
	"image"
	"image/color"
	"log"

	"github.com/tickshot/tickshot/golden"
)

// swatch stands for whatever draws a program's picture.
func swatch(red uint8) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, 8, 8))
	for i := range 64 {
		img.Set(i%8, i/8, color.NRGBA{R: red, G: 100, B: 50, A: 255})
	}
	return img
}

// printer stands for a test's *testing.T. It prints failures.
type printer string

func (printer) Helper()                           {}
func (p printer) Name() string                    { return string(p) }
func (printer) Errorf(format string, args ...any) { fmt.Printf(format+"\n", args...) }
func (printer) Logf(string, ...any)               {}
func (printer) Cleanup(func())                    {}

// The golden is testdata/golden/swatch.png. TICKSHOT_UPDATE=1 go test writes it.
func ExampleAssert() {
	t := printer("TestSwatch") // in a test, its *testing.T
	fmt.Println(golden.Assert(t, "swatch", swatch(200)))
	// Output: true
}

func ExampleCompare() {
	before, err := golden.ReadFile("testdata/golden/swatch.png")
	if err != nil {
		log.Fatal(err)
	}
	after := swatch(200)
	after.Set(3, 5, color.NRGBA{R: 200, G: 107, B: 50, A: 255})

	d, err := golden.Compare(before, after)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d.Pixels, "pixel by", d.MaxLevel, "levels in", d.Box)
	// Output: 1 pixel by 7 levels in (3,5)-(4,6)
}
