package raster_test

import (
	"image"
	"testing"

	"github.com/tickshot/tickshot/raster"
)

func TestOwners(t *testing.T) {
	c := canvas(200, 100)
	c.View("world")
	c.Rect(0, 0, 190, 100, blue)
	c.Scene(raster.Scene{Camera: pixelCamera(200, 100)}, func() {
		at := func(x, z float32) raster.Matrix { return raster.At(raster.V3(x, -50, z)).Scale(raster.V3(40, 40, 1)) }
		c.Subject("boat", func() {
			c.Mesh(card, at(50, 0), raster.Material{Tint: red, Unlit: true})
			c.Subject("sailor", func() { c.Mesh(card, at(70, 1), raster.Material{Unlit: true}) })
		})
		c.Mesh(card, at(100, 2), raster.Material{Tint: green, Unlit: true})
	})
	c.View("ui")
	c.Subject("plate", func() { c.Rect(30, 60, 100, 30, black) })
	c.Text("█", 100, 62, raster.TextStyle{Size: 20, Color: white})
	c.Rect(0, 0, 200, 100, raster.Alpha(red, 0.3))

	var r raster.Renderer
	owner := must(r.Owners(c, renderOn(t, c, &r), image.Rect(5, 5, 999, 999)))
	c.Reset()
	for p, want := range map[image.Point]raster.Owner{
		{2, 2}:    {},
		{195, 50}: {},
		{10, 10}:  {View: "world"},
		{40, 40}:  {View: "world", Subject: "boat"},
		{60, 40}:  {View: "world", Subject: "sailor"},
		{85, 40}:  {View: "world"},
		{40, 65}:  {View: "ui", Subject: "plate"},
		{106, 74}: {View: "ui", Text: "█"},
	} {
		if got := owner(p.X, p.Y); got != want {
			t.Errorf("%v belongs to %+v, want %+v", p, got, want)
		}
	}
}
