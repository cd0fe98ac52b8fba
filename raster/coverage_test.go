package raster_test

import (
	"image/color"
	"math"
	"testing"

	"github.com/tickshot/tickshot/raster"
)

// counting adds 100 to a pixel each time that it is drawn.
var counting = raster.Material{Tint: raster.RGB(0x646464), Unlit: true, DoubleSided: true, Surface: raster.SurfaceAdditive}

// pixelCamera makes x and y the frame's own, with y negated.
func pixelCamera(width, height float32) raster.Camera {
	centre := raster.V3(width/2, -height/2, 0)
	return raster.Camera{Eye: centre.Add(raster.V3(0, 0, 10)), Target: centre, Height: height}
}

// sheet is a grid of triangles whose corners are placed by at.
func sheet(n int, at func(i, j int) raster.Vec3) *raster.Mesh {
	var data raster.MeshData
	for j := range n + 1 {
		for i := range n + 1 {
			data.Positions = append(data.Positions, at(i, j))
			if a, down := uint32(j*(n+1)+i), uint32(n+1); i < n && j < n {
				data.Indices = append(data.Indices, a, a+down, a+1, a+1, a+down, a+down+1)
			}
		}
	}
	return must(raster.NewMesh(data))
}

func TestAMeshHasNoCracksAndNoPixelDrawnTwice(t *testing.T) {
	for seed := range uint64(60) {
		d := newDice(seed)
		// Corners on pixel centres make the most ties.
		scene, n := raster.Scene{Camera: pixelCamera(256, 128)}, 40
		mesh := sheet(n, func(i, j int) raster.Vec3 {
			return raster.V3(float32(8*i+d.below(3))-20.5, 20.5-float32(8*j+d.below(3)), 0)
		})
		if seed%3 > 0 {
			// Close above a floor, most triangles cross the near plane or the guard band.
			n = 2 + d.below(30)
			scene.Camera = raster.Camera{Eye: raster.V3(d.in(-5, 5), d.in(0.05, 3), d.in(-5, 5)), FieldOfView: 0.7, Near: 0.01}
			scene.Camera.Target = scene.Camera.Eye.Add(raster.V3(d.in(-1, 1), -1.5, d.in(0.1, 1)))
			mesh = sheet(n, func(i, j int) raster.Vec3 {
				return raster.V3(float32(i)+d.in(-0.2, 0.2), 0, float32(j)+d.in(-0.2, 0.2)).Scale(200 / float32(n)).Sub(raster.V3(100, 0, 100))
			})
		}
		for _, material := range []raster.Material{counting, {Tint: counting.Tint, Unlit: true, DoubleSided: true}} {
			img := drawn(t, 256, 128, func(c *raster.Canvas) { c.Scene(scene, func() { c.Mesh(mesh, raster.Identity(), material) }) })
			if n, p := count(img, func(_, _ int, c color.NRGBA) bool { return c.R != 100 }); n > 0 {
				t.Fatalf("seed %d: %d pixels are wrong; %v was drawn %d times", seed, n, p, img.NRGBAAt(p.X, p.Y).R/100)
			}
		}
	}
}

func TestHugeTrianglesMatchExactCoverage(t *testing.T) {
	for seed := range uint64(300) {
		d := newDice(seed)
		// In half pixels, which every step holds exactly. Odd seeds reach to the guard band.
		var x, y [3]int
		var data raster.MeshData
		for i := range x {
			if x[i], y[i] = d.below(60), d.below(60); seed%2 == 1 && i > 0 {
				x[i], y[i] = [...]int{-8190, 24574}[d.below(2)], d.below(32764)-8190
			}
			data.Positions = append(data.Positions, raster.V3(float32(x[i])/2, -float32(y[i])/2, 0))
		}
		img := drawn(t, 256, 64, func(c *raster.Canvas) {
			c.Scene(raster.Scene{Camera: pixelCamera(256, 64)}, func() { c.Mesh(must(raster.NewMesh(data)), raster.Identity(), counting) })
		})
		// The top-left rule is the same as nudging the centre right, and far less down.
		inside := func(px, py int) bool {
			sides := 0.0
			for i, j := range [...]int{1, 2, 0} {
				side := float64(x[j]-x[i])*(float64(2*py+1-y[i])+1e-10) - float64(y[j]-y[i])*(float64(2*px+1-x[i])+1e-5)
				if side == 0 {
					return false
				}
				sides += math.Copysign(1, side)
			}
			return math.Abs(sides) == 3
		}
		if n, p := count(img, func(px, py int, c color.NRGBA) bool { return (c.R == 100) != inside(px, py) }); n > 0 {
			t.Fatalf("seed %d, corners %v %v: %d pixels are wrong, first %v", seed, x, y, n, p)
		}
	}
}

func TestNearAndFarCutAtTheirDepths(t *testing.T) {
	// With a right angle of view from 1 above a floor, the row k pixels below
	// the middle of 200 sees the depth 100/k.
	floor := sheet(1, func(i, j int) raster.Vec3 { return raster.V3(float32(i)*200-100, -1, float32(j)*200-100) })
	img := drawn(t, 64, 200, func(c *raster.Canvas) {
		camera := raster.Camera{Target: raster.V3(0, 0, -1), FieldOfView: math.Pi / 2, Near: 2, Far: 10}
		c.Scene(raster.Scene{Camera: camera}, func() { c.Mesh(floor, raster.Identity(), raster.Material{Unlit: true}) })
	})
	if n, p := count(img, func(_, y int, c color.NRGBA) bool { return (c == white) != (y >= 110 && y < 150) }); n > 0 {
		t.Errorf("%d pixels are wrong, first %v", n, p)
	}
}
