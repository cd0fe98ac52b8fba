package raster_test

import (
	"fmt"
	"image"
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

// A sprite fades out by its tint, which starts from white.
func ExampleAlpha() {
	picture := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	picture.Set(0, 0, raster.RGB(0xff0000))
	texture, err := raster.NewTexture(picture)
	if err != nil {
		log.Fatal(err)
	}
	c, err := raster.NewCanvas(3, 1, 1)
	if err != nil {
		log.Fatal(err)
	}
	white := raster.RGB(0xffffff)
	c.Sprite(raster.Sprite{Texture: texture}, raster.Box{X: 0, W: 1, H: 1})
	c.Sprite(raster.Sprite{Texture: texture, Tint: raster.Alpha(white, 0.5)}, raster.Box{X: 1, W: 1, H: 1})
	c.Sprite(raster.Sprite{Texture: texture, Tint: raster.Alpha(white, 0)}, raster.Box{X: 2, W: 1, H: 1})

	var frame raster.Frame
	if err := new(raster.Renderer).Render(c, &frame); err != nil {
		log.Fatal(err)
	}
	fmt.Println(frame.Image.At(0, 0), frame.Image.At(1, 0), frame.Image.At(2, 0))
	fmt.Println("clear black is not the zero tint:", raster.Alpha(raster.RGB(0x000000), 0))
	// Output:
	// {255 0 0 255} {128 0 0 255} {0 0 0 255}
	// clear black is not the zero tint: {0 0 1 0}
}

func ExampleCanvas_Fill() {
	c, err := raster.NewCanvas(100, 100, 1)
	if err != nil {
		log.Fatal(err)
	}
	ring := raster.Path{EvenOdd: true}
	ring.Ellipse(c.Bounds())
	ring.Ellipse(c.Bounds().Inset(20))
	c.Fill(&ring, raster.Solid(raster.RGB(0xffcc00)))

	var frame raster.Frame
	if err := new(raster.Renderer).Render(c, &frame); err != nil {
		log.Fatal(err)
	}
	fmt.Println(frame.Image.At(10, 50), frame.Image.At(50, 50))
	// Output: {255 204 0 255} {0 0 0 255}
}

func ExampleCanvas_Err() {
	c, err := raster.NewCanvas(320, 180, 1)
	if err != nil {
		log.Fatal(err)
	}
	c.Pop()
	fmt.Println(c.Err())
	// Output: the canvas got a Pop with no Push before it: remove the Pop or add the Push
}
