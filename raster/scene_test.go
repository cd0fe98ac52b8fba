package raster_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/tickshot/tickshot/raster"
)

// The floor lies 1 below an eye that looks along -z with a right angle of view.
// It runs from x = -8 to 8 and z = 0 to -16, as its UVs run from 0 to 1.
var (
	floorCamera = raster.Camera{Target: raster.V3(0, 0, -1), FieldOfView: math.Pi / 2}
	floorData   = raster.MeshData{
		Positions: []raster.Vec3{{X: -8, Y: -1}, {X: 8, Y: -1}, {X: 8, Y: -1, Z: -16}, {X: -8, Y: -1, Z: -16}},
		UVs:       []raster.Point{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
	}
)

// probeFloor checks every near pixel of the floor against want, which is
// given the place that the pixel's ray meets, and may return NaN to skip it.
func probeFloor(t *testing.T, scene raster.Scene, data raster.MeshData, m raster.Material, within float64, want func(x, depth float64) [3]float64) {
	t.Helper()
	scene.Camera = floorCamera
	img := drawn(t, 200, 200, func(c *raster.Canvas) {
		c.Rect(0, 0, 200, 200, raster.RGB(0x102030))
		c.Scene(scene, func() { c.Mesh(must(raster.NewMesh(data)), raster.Identity(), m) })
	})
	probe(t, img, 100, 50, [3]float64{0x10, 0x20, 0x30}, 0)
	for y := 114; y < 200; y++ {
		for x := range 200 {
			depth := 100 / (float64(y) - 99.5)
			if levels := want((float64(x)-99.5)/100*depth, depth); !math.IsNaN(levels[0]) {
				probe(t, img, x, y, levels, within)
			}
		}
	}
}

func grey(v float64) [3]float64 { return [3]float64{v, v, v} }

func nearStep(v float64) bool { return math.Abs(v-math.Round(v)) < 0.01 }

func TestSunAmbientAndGlow(t *testing.T) {
	scene := raster.Scene{Ambient: raster.RGB(0x333333), Sun: raster.Sun{From: raster.V3(4, 3, 0), Color: raster.RGB(0xffff00)}}
	material := raster.Material{Tint: raster.RGB(0xc86432), Emissive: raster.RGB(0x000a0a)}
	probeFloor(t, scene, floorData, material, 0.5, func(_, _ float64) [3]float64 { return [3]float64{200 * 0.8, 100*0.8 + 10, 50*0.2 + 10} })
	scene.Bands = 2
	probeFloor(t, scene, floorData, material, 0.5, func(_, _ float64) [3]float64 { return [3]float64{200 * 0.7, 100*0.7 + 10, 50*0.2 + 10} })
}

func TestPointLights(t *testing.T) {
	var scene raster.Scene
	for i := range 9 {
		scene.Lights = append(scene.Lights, raster.Light{Position: raster.V3(float32(i%3-1)*1.5, -0.5, -1.5-float32(i/3)*1.5), Range: 1.5, Color: white, Strength: 0.7})
	}
	for _, scene.Bands = range []int{0, 4} {
		probeFloor(t, scene, floorData, raster.Material{}, 0.6, func(x, depth float64) [3]float64 {
			sum := 0.0
			for _, l := range scene.Lights {
				d := math.Sqrt(math.Pow(x-float64(l.Position.X), 2) + 0.25 + math.Pow(depth+float64(l.Position.Z), 2))
				k := math.Pow(max(0, 1-d*d/2.25), 2) * 0.5 / d
				if scene.Bands > 0 {
					if nearStep(k*4 + 0.5) {
						return grey(math.NaN())
					}
					k = math.Round(k*4) / 4
				}
				sum += 0.7 * k
			}
			return grey(min(255, 255*sum))
		})
	}
}

func TestFog(t *testing.T) {
	scene := raster.Scene{Fog: raster.Fog{Color: blue, Near: 2, Far: 6}}
	thickness := func(depth float64) float64 { return max(0, min((depth-2)/4, 1)) }
	probeFloor(t, scene, floorData, raster.Material{Tint: red, Unlit: true}, 1, func(_, depth float64) [3]float64 {
		return [3]float64{255 * (1 - thickness(depth)), 0, 255 * thickness(depth)}
	})
	// Fog tints a blended surface, and dims an additive one.
	glass := raster.Material{Tint: color.NRGBA{R: 255, A: 102}, Unlit: true, Surface: raster.SurfaceBlended}
	probeFloor(t, scene, floorData, glass, 1.5, func(_, depth float64) [3]float64 {
		return [3]float64{102*(1-thickness(depth)) + 0.6*0x10, 0.6 * 0x20, 102*thickness(depth) + 0.6*0x30}
	})
	glass.Surface = raster.SurfaceAdditive
	probeFloor(t, scene, floorData, glass, 1, func(_, depth float64) [3]float64 { return [3]float64{102*(1-thickness(depth)) + 0x10, 0x20, 0x30} })
	scene.Fog.Bands = 2
	probeFloor(t, scene, floorData, raster.Material{Tint: red, Unlit: true}, 0.5, func(_, depth float64) [3]float64 {
		k := math.Round(thickness(depth)*2) / 2
		return [3]float64{255 * (1 - k), 0, 255 * k}
	})
}

func TestColoursAndNormalsArePerspectiveCorrect(t *testing.T) {
	data := floorData
	data.Colors = []color.NRGBA{black, red, raster.RGB(0xffff00), green}
	probeFloor(t, raster.Scene{}, data, raster.Material{Unlit: true}, 0.6, func(x, depth float64) [3]float64 {
		return [3]float64{255 * (x + 8) / 16, 255 * depth / 16, 0}
	})
	data.Colors, data.Normals = nil, []raster.Vec3{{Y: 1}, {Y: 1}, {X: 1}, {X: 1}}
	probeFloor(t, raster.Scene{Sun: raster.Sun{From: raster.V3(1, 0, 0), Color: white}}, data, raster.Material{}, 0.6, func(_, depth float64) [3]float64 {
		return grey(255 * depth / math.Hypot(depth, 16-depth))
	})
}

func TestTexturesRepeatClampAndCutOut(t *testing.T) {
	data := floorData
	data.UVs = []raster.Point{{X: -4}, {X: 4}, {X: 4}, {X: -4}} // so x is in texels
	material := raster.Material{Texture: textureOf(2, black, white), Unlit: true}
	stripes := func(even, odd [3]float64) func(x, _ float64) [3]float64 {
		return func(x, _ float64) [3]float64 {
			if nearStep(x) {
				return grey(math.NaN())
			}
			return [...][3]float64{even, odd}[int(math.Floor(x))&1]
		}
	}
	probeFloor(t, raster.Scene{}, data, material, 0, stripes(grey(0), grey(255)))
	material.Filter = raster.FilterBilinear
	probeFloor(t, raster.Scene{}, data, material, 1.6, func(x, _ float64) [3]float64 { return grey(255 * math.Abs(math.Remainder(x-0.5, 2))) })
	material.Clamp = true
	probeFloor(t, raster.Scene{}, data, material, 1.6, func(x, _ float64) [3]float64 { return grey(255 * max(0, min(x-0.5, 1))) })
	material = raster.Material{Texture: textureOf(2, color.NRGBA{R: 255, A: 127}, color.NRGBA{G: 255, A: 128}), Unlit: true, Surface: raster.SurfaceCutout}
	probeFloor(t, raster.Scene{}, data, material, 0, stripes([3]float64{0x10, 0x20, 0x30}, levels(green)))
}

// card is a unit square that faces +z.
var card = must(raster.NewMesh(raster.MeshData{
	Positions: []raster.Vec3{{X: -0.5, Y: -0.5}, {X: 0.5, Y: -0.5}, {X: 0.5, Y: 0.5}, {X: -0.5, Y: 0.5}},
	Indices:   []uint32{0, 1, 2, 0, 2, 3},
}))

func cards(t *testing.T, scene raster.Scene, draw func(c *raster.Canvas)) *image.NRGBA {
	t.Helper()
	scene.Camera = raster.Camera{Eye: raster.V3(0, 0, 5), Height: 2}
	return drawn(t, 40, 40, func(c *raster.Canvas) { c.Scene(scene, func() { draw(c) }) })
}

func TestDepthDecidesInAnyOrder(t *testing.T) {
	copies := []raster.Instance{
		{Matrix: raster.Identity().RotateY(0.5), Tint: red},
		{Matrix: raster.Identity().RotateY(-0.5), Tint: green},
		{Matrix: raster.At(raster.V3(0, 0, -1)).Scale(raster.V3(2, 2, 2)), Tint: blue},
	}
	for range 2 {
		for _, surface := range []raster.Surface{raster.SurfaceOpaque, raster.SurfaceCutout} {
			img := cards(t, raster.Scene{}, func(c *raster.Canvas) { c.Instances(card, copies, raster.Material{Unlit: true, Surface: surface}) })
			probe(t, img, 15, 20, levels(red), 0)
			probe(t, img, 25, 20, levels(green), 0)
			probe(t, img, 2, 2, levels(blue), 0)
		}
		slices.Reverse(copies)
	}
}

func TestFrontsBacksAndMirrors(t *testing.T) {
	lit := raster.Scene{Sun: raster.Sun{From: raster.V3(0, 0, 1), Color: white}}
	turned := raster.Identity().RotateY(math.Pi)
	for name, test := range map[string]struct {
		at          raster.Matrix
		doubleSided bool
		want        float64
	}{
		"front":    {raster.Identity(), false, 255},
		"back":     {turned, false, 0},
		"both":     {turned, true, 255},
		"mirrored": {raster.Identity().Scale(raster.V3(-1, 1, 1)), false, 255},
		"squashed": {raster.Identity().Scale(raster.V3(1, 1, 3)).RotateY(math.Pi / 4), false, 255 / math.Sqrt(10)},
	} {
		t.Run(name, func(t *testing.T) {
			img := cards(t, lit, func(c *raster.Canvas) { c.Mesh(card, test.at, raster.Material{DoubleSided: test.doubleSided}) })
			probe(t, img, 20, 20, grey(test.want), 0.5)
		})
	}
}

func TestLightsShineAlikeInAnyOrderAndOrthographically(t *testing.T) {
	d, scene := newDice(9), raster.Scene{Lights: []raster.Light{{Position: raster.V3(0.025, -0.025, 1), Range: 2, Color: white, Strength: 1}}}
	draw := func(c *raster.Canvas) { c.Mesh(card, raster.Identity(), raster.Material{}) }
	probe(t, cards(t, scene, draw), 20, 20, grey(255*0.75*0.75), 0.5)
	for range raster.MaxLights - 1 {
		scene.Lights = append(scene.Lights, raster.Light{Position: d.vec(1), Range: 3, Color: d.color(), Strength: 0.05})
	}
	want := cards(t, scene, draw)
	slices.Reverse(scene.Lights)
	same(t, "reversed lights", cards(t, scene, draw), want)
}

func TestProjectAgreesWithThePicture(t *testing.T) {
	place, viewport := raster.V3(1, 0.5, -2), raster.Box{X: 50, Y: 20, W: 120, H: 70}
	camera := raster.Camera{Eye: raster.V3(-1, 1, 3), FieldOfView: 0.9}
	img := drawn(t, 200, 100, func(c *raster.Canvas) {
		c.Scene(raster.Scene{Camera: camera, Viewport: viewport}, func() {
			c.Mesh(card, raster.At(raster.V3(0, 0, -9)).Scale(raster.V3(99, 99, 1)), raster.Material{Tint: blue, Unlit: true})
			c.Mesh(card, raster.At(place).Scale(raster.V3(0.25, 0.25, 1)), raster.Material{Unlit: true})
		})
	})
	p, ok := camera.Project(place, viewport)
	if _, behind := camera.Project(raster.V3(-2, 2, 6), viewport); !ok || behind {
		t.Fatalf("in front: %v; behind: %v", ok, behind)
	}
	probe(t, img, int(p.X), int(p.Y), levels(white), 0)
	if n, p := count(img, func(x, y int, c color.NRGBA) bool {
		return (c != black) != image.Pt(x, y).In(image.Rect(50, 20, 170, 90))
	}); n > 0 {
		t.Errorf("the scene does not fill exactly its viewport: %d pixels, first %v", n, p)
	}
}

// A tile shades about a thousand triangles at once. Here it has several times as many, under a layer of them.
func TestMoreTrianglesThanATileShadesAtOnce(t *testing.T) {
	const cells = 256
	var data raster.MeshData
	for _, y := range []float32{-1.1, -1} {
		first := uint32(len(data.Positions))
		for i := range uint32((cells + 1) * (cells + 1)) {
			column, row := i%(cells+1), i/(cells+1)
			data.Positions = append(data.Positions, raster.V3(float32(column)/16-8, y, -float32(row)/32))
			data.Colors = append(data.Colors, color.NRGBA{uint8(min(column, 255)), uint8(min(row, 255)), uint8((y + 1.1) * 2000), 255})
			if at := first + i; column < cells && row < cells {
				data.Indices = append(data.Indices, at, at+1, at+cells+2, at, at+cells+2, at+cells+1)
			}
		}
	}
	probeFloor(t, raster.Scene{}, data, raster.Material{Unlit: true}, 1, func(x, depth float64) [3]float64 {
		return [3]float64{(x + 8) * 16, depth * 32, 200}
	})
}
