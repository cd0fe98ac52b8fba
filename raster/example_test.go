package raster_test

import (
	"fmt"
	"log"

	"github.com/tickshot/tickshot/raster"
)

func Example() {
	c, err := raster.NewCanvas(320, 180, 1)
	if err != nil {
		log.Fatal(err)
	}
	c.Rect(0, 0, 320, 180, raster.RGB(0x203040))
	c.Subject("sun", func() { c.Circle(260, 50, 30, raster.Solid(raster.RGB(0xffcc00))) })
	c.Text("Morning", 16, 140, raster.TextStyle{Size: 20, Color: raster.RGB(0xffffff)})

	var renderer raster.Renderer
	var frame, without raster.Frame
	if err := renderer.Render(c, &frame); err != nil {
		log.Fatal(err)
	}
	if err := renderer.RenderWithout(c, "sun", &frame, &without); err != nil {
		log.Fatal(err)
	}
	fmt.Println(frame.Texts[0].Text, frame.Image.At(260, 50), without.Image.At(260, 50))
	// Output: Morning {255 204 0 255} {32 48 64 255}
}

func ExampleCanvas_Scene() {
	sail, err := raster.NewMesh(raster.MeshData{Positions: []raster.Vec3{{X: -1, Y: -1}, {X: 1, Y: -1}, {Y: 1}}})
	if err != nil {
		log.Fatal(err)
	}
	c, err := raster.NewCanvas(320, 180, 1)
	if err != nil {
		log.Fatal(err)
	}
	c.Scene(raster.Scene{
		Camera:  raster.Camera{Eye: raster.V3(0, 0, 4), FieldOfView: 0.8},
		Ambient: raster.RGB(0x333333),
		Sun:     raster.Sun{From: raster.V3(0, 4, 3), Color: raster.RGB(0xffffff)},
	}, func() {
		c.Mesh(sail, raster.Identity(), raster.Material{Tint: raster.RGB(0xc86432)})
	})

	var frame raster.Frame
	if err := new(raster.Renderer).Render(c, &frame); err != nil {
		log.Fatal(err)
	}
	fmt.Println(frame.Image.At(160, 90))
	// Output: {160 80 40 255}
}
