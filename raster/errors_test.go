package raster_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/raster"
)

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("the error is %v, want one with %q", err, part)
	}
}

func errorOf[T any](_ T, err error) error { return err }

var nan = float32(math.NaN())

func TestBadResourcesAreRefused(t *testing.T) {
	three := make([]raster.Vec3, 3)
	for part, err := range map[string]error{
		"8193x10 pixels: each side must be from 1 to 8192": errorOf(raster.NewCanvas(8193, 10, 1)),
		"frame of 0x10":            errorOf(raster.NewCanvas(0, 10, 1)),
		"scale must be above zero": errorOf(raster.NewCanvas(10, 10, nan)),
		"nil image":                errorOf(raster.NewTexture(nil)),
		"nil image:":               errorOf(raster.NewTexture((*image.NRGBA)(nil))),
		"image of 0x0":             errorOf(raster.NewTexture(new(image.RGBA))),
		"image of 2000000000x":     errorOf(raster.NewTexture(image.Black)),
		"Indices[2] is 3":          errorOf(raster.NewMesh(raster.MeshData{Positions: three, Indices: []uint32{0, 1, 3}})),
		"2 corners":                errorOf(raster.NewMesh(raster.MeshData{Positions: three[:2]})),
		"3 positions and 1 normal": errorOf(raster.NewMesh(raster.MeshData{Positions: three, Normals: three[:1]})),
		"Positions[1]":             errorOf(raster.NewMesh(raster.MeshData{Positions: []raster.Vec3{{}, {Y: nan}, {}}})),
		"TTF or OTF":               errorOf(raster.ParseFont([]byte("wOF2 and so on"))),
	} {
		wantError(t, err, part)
	}
}

func TestMistakesAreKeptUntilReset(t *testing.T) {
	dot, box := textureOf(1, red), raster.Box{W: 10, H: 10}
	scene, nothing := raster.Scene{Camera: floorCamera}, func() {}
	with := func(camera raster.Camera) func(*raster.Canvas) {
		return func(c *raster.Canvas) { c.Scene(raster.Scene{Camera: camera}, nothing) }
	}
	for part, draw := range map[string]func(*raster.Canvas){
		"Pop with no Push":    (*raster.Canvas).Pop,
		"no texture":          func(c *raster.Canvas) { c.Sprite(raster.Sprite{}, box) },
		"outside its texture": func(c *raster.Canvas) { c.Sprite(raster.Sprite{Texture: dot, Area: image.Rect(0, 0, 2, 1)}, box) },
		"cell 1,0 is tile 5": func(c *raster.Canvas) {
			c.TileMap(raster.TileMap{Atlas: dot, TileSize: image.Pt(1, 1), Columns: 2, Cells: []int{0, 5}}, box)
		},
		"out of order":      func(c *raster.Canvas) { c.FillBox(box, raster.Radial(raster.Point{}, 5)) },
		"Size above zero":   func(c *raster.Canvas) { c.Text("a", 0, 0, raster.TextStyle{}) },
		"outside a scene":   func(c *raster.Canvas) { c.Mesh(card, raster.Identity(), raster.Material{}) },
		"inside Scene":      func(c *raster.Canvas) { c.Scene(scene, func() { c.Rect(0, 0, 5, 5, color.White) }) },
		"clip inside Scene": func(c *raster.Canvas) { c.Scene(scene, func() { c.Clip(box) }) },
		"a clip inside Scene: set it before": func(c *raster.Canvas) {
			var p raster.Path
			p.Ellipse(box)
			c.Scene(scene, func() { c.ClipPath(&p) })
		},
		"has its Push outside":  func(c *raster.Canvas) { c.Push(); c.Subject("a", c.Pop) },
		"move the Pop after it": func(c *raster.Canvas) { c.Push(); c.Scene(scene, c.Pop) },
		"500010000 triangles in view": func(c *raster.Canvas) {
			tree := must(raster.NewMesh(raster.MeshData{Positions: make([]raster.Vec3, 3*10_000)}))
			forest := slices.Repeat([]raster.Instance{{Matrix: raster.At(floorCamera.Target)}}, 50_001)
			c.Scene(scene, func() { c.Instances(tree, forest, raster.Material{}) })
		},
		"within the subject": func(c *raster.Canvas) { c.View("ui"); c.Subject("a", c.Reset) },
		"inside a Scene":     func(c *raster.Canvas) { c.Scene(scene, func() { c.Scene(scene, nothing) }) },
		"33 lights": func(c *raster.Canvas) {
			c.Scene(raster.Scene{Camera: floorCamera, Lights: make([]raster.Light, 33)}, nothing)
		},
		"more than 64 path clips": func(c *raster.Canvas) {
			c.Rotate(1)
			for range 65 {
				c.Clip(box)
			}
		},
		"in radians":      with(raster.Camera{Eye: raster.V3(0, 0, 1), FieldOfView: 60}),
		"Up must not lie": with(raster.Camera{Eye: raster.V3(0, 1, 0), FieldOfView: 1}),
		"Near must be":    with(raster.Camera{Eye: raster.V3(0, 0, 1), FieldOfView: 1, Near: 5, Far: 2}),
	} {
		c := canvas(10, 10)
		draw(c)
		wantError(t, c.Err(), part)
		if c.Reset(); c.Err() != nil {
			t.Errorf("after Reset: %v", c.Err())
		}
	}
}

func TestCoordinatesThatAreNotFiniteDrawNothing(t *testing.T) {
	for _, bad := range []float32{nan, float32(math.Inf(1)), float32(math.Inf(-1))} {
		img := drawn(t, 40, 40, func(c *raster.Canvas) {
			c.Rect(0, 0, bad, 40, white)
			c.Polygon(raster.Solid(white), raster.Point{}, raster.Point{X: 40}, raster.Point{X: 40, Y: 40}, raster.Point{Y: bad})
			c.Line(raster.Point{}, raster.Point{X: 40, Y: 40}, raster.Pen{Width: bad}, raster.Solid(white))
			c.Sprite(raster.Sprite{Texture: textureOf(1, white)}, raster.Box{Y: bad, W: 40, H: 40})
			c.Text("text", bad, 0, raster.TextStyle{Size: 20, Color: white})
			c.Scene(raster.Scene{Camera: floorCamera}, func() { c.Mesh(card, raster.At(raster.V3(0, bad, -1)), raster.Material{Unlit: true}) })
			c.Rotate(bad)
			c.Circle(0, 0, 99, raster.Solid(white))
		})
		if area := inkedArea(img); area > 0 {
			t.Errorf("%g drew %g pixels", bad, area)
		}
	}
}
