package main

import (
	"fmt"

	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// ground is how far down the picture the grass begins.
const ground = 300

var (
	night = raster.RGB(0x141b3d)
	dusk  = raster.RGB(0xb8627a)
	hill  = raster.RGB(0x2b2f55)
	grass = raster.RGB(0x16302f)
	skin  = raster.RGB(0x6fcf6a)
	light = raster.RGB(0xfff2b0)
)

// A scene is a view. It reads the world and never changes it.
type scene struct{ world *world }

func (s scene) Draw(c *raster.Canvas) {
	w, screen := s.world, c.Bounds()
	c.Rect(0, 0, screen.W, screen.H, night)
	c.Push()
	c.Scale(screen.W/meadowWidth, screen.H/meadowHeight)
	drawMeadow(c)
	// A tour can ask for a subject by name, and fails if it does not show.
	c.Subject("firefly", func() { w.Firefly.draw(c, w.Ticks) })
	c.Subject("frog", func() { w.Frog.draw(c) })
	style := raster.TextStyle{Font: raster.Bold(), Size: 18, Color: light}
	c.Text(fmt.Sprintf("Fireflies: %d", w.Caught), 20, 14, style)
	c.Pop()
}

func drawMeadow(c *raster.Canvas) {
	sky := raster.Linear(raster.Point{Y: 40}, raster.Point{Y: ground}, raster.Stop{At: 0, Color: night}, raster.Stop{At: 1, Color: dusk})
	c.FillBox(raster.Box{W: meadowWidth, H: ground}, sky.Banded(12)) // bands make small PNGs
	scatter := sim.NewRand(7)
	for range 40 {
		c.Circle(scatter.Range(0, meadowWidth), scatter.Range(45, 170), scatter.Range(0.4, 1.1), raster.Solid(raster.Alpha(light, 0.7)))
	}
	c.Circle(540, 70, 26, raster.Solid(light))
	c.Ellipse(raster.Box{X: -120, Y: 225, W: 480, H: 200}, raster.Solid(raster.Mix(hill, dusk, 0.25)))
	c.Ellipse(raster.Box{X: 240, Y: 245, W: 560, H: 200}, raster.Solid(hill))
	c.Rect(0, ground, meadowWidth, meadowHeight-ground, grass)
	for range 120 {
		x := scatter.Range(0, meadowWidth)
		tip := raster.Point{X: x + scatter.Range(-5, 5), Y: ground - scatter.Range(4, 16)}
		c.Polygon(raster.Solid(grass), raster.Point{X: x - 2, Y: ground + 1}, tip, raster.Point{X: x + 2, Y: ground + 1})
	}
}

func (f firefly) draw(c *raster.Canvas, ticks int) {
	// Unlike math.Sin, sim.Sin gives the same bits on every machine.
	pulse := sim.Sin(float32(ticks) / 10)
	x, y := float32(f.X), float32(ground-f.Y)
	c.Circle(x, y, 14+pulse, raster.Solid(raster.Alpha(light, 0.15)))
	c.Circle(x, y, 8+pulse, raster.Solid(raster.Alpha(light, 0.3)))
	c.Circle(x, y, 3.5, raster.Solid(light))
}

func (f frog) draw(c *raster.Canvas) {
	c.Push()
	c.Translate(float32(f.X), float32(ground-f.Y))
	c.Scale(float32(f.Facing), 1)
	c.Ellipse(raster.Box{X: -19, Y: -26, W: 38, H: 27}, raster.Solid(skin))
	c.Ellipse(raster.Box{X: -4, Y: -12, W: 20, H: 11}, raster.Solid(raster.Mix(skin, light, 0.6)))
	legs := raster.Solid(raster.Mix(skin, grass, 0.3))
	c.Ellipse(raster.Box{X: -23, Y: -13, W: 20, H: float32(15 + max(f.Rise, 0))}, legs)
	c.Ellipse(raster.Box{X: 7, Y: -3, W: 13, H: 5}, legs)
	for _, x := range []float32{-2, 11} {
		c.Circle(x, -26, 7, raster.Solid(skin))
		c.Circle(x+1, -27, 4.5, raster.Solid(light))
		c.Circle(x+2, -28, 2.2, raster.Solid(night))
	}
	c.Pop()
}
