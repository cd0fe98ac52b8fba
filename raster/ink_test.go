package raster_test

import (
	"image/color"
	"reflect"
	"testing"

	"github.com/tickshot/tickshot/raster"
)

func TestInkTellsWhatIsBehindATextAndOverIt(t *testing.T) {
	c, style := canvas(300, 200), raster.TextStyle{Font: raster.Mono(), Size: 20, Color: white}
	c.Rect(0, 0, 124, 32, blue)
	c.Text("oooo", 100, 0, style)
	c.Text("oooo", 100, 70, style)
	c.Rect(0, 64, 300, 32, red) // whole tiles, which would otherwise never draw the text
	c.Text("oooo", 100, 110, style)
	c.Rect(124, 110, 99, 30, raster.Alpha(red, 0.5))
	c.Text("oooo", 276, 150, style)
	c.Rotate(0.1)
	style.Color.A = 51
	c.Text("oooo", 30, 150, style)

	f := renderOn(t, c, &raster.Renderer{MeasureInk: true})
	same(t, "measuring", f.Image, render(t, c))
	n := f.Ink[0].Pixels
	onBlack := func(pixels int) []raster.Tone { return []raster.Tone{{Text: white, Behind: black, Pixels: pixels}} }
	turned := f.Ink[4].Pixels
	want := []raster.Ink{
		{Pixels: n, Tones: append(onBlack(n/2), raster.Tone{Text: white, Behind: blue, Pixels: n / 2})},
		{Pixels: n, Covered: n, Tones: onBlack(n)},
		{Pixels: n, Covered: n / 2, Tones: onBlack(n)},
		{Pixels: n / 2, Clipped: true, Tones: onBlack(n / 2)},
		{Pixels: turned, Tones: []raster.Tone{{Text: color.NRGBA{51, 51, 51, 255}, Behind: black, Pixels: turned}}},
	}
	if n < 100 || turned < 100 || !reflect.DeepEqual(f.Ink, want) {
		t.Errorf("ink is\n%v, want\n%v", f.Ink, want)
	}
}

func TestMeasuringInkChangesNoPixelAndMindsNoThread(t *testing.T) {
	for seed := range uint64(40) {
		c := drawMedley(seed, "")
		one, three := renderOn(t, c, &raster.Renderer{Threads: 1, MeasureInk: true}), renderOn(t, c, &raster.Renderer{Threads: 3, MeasureInk: true})
		same(t, "measuring", one.Image, renderOn(t, c, new(raster.Renderer)).Image)
		if len(one.Ink) != len(one.Texts) || !reflect.DeepEqual(one.Ink, three.Ink) {
			t.Fatalf("seed %d: %d texts have ink %v on one thread and %v on three", seed, len(one.Texts), one.Ink, three.Ink)
		}
	}
}
