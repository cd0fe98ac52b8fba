package pierpressure

import (
	"image/color"

	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// The poster paints.
const (
	cream  = 0xfff4dc
	white  = 0xffffff
	red    = 0xe5484d
	gold   = 0xffc94a
	teal   = 0x17a398
	navy   = 0x1f2a5a
	pink   = 0xff8fbf
	blue   = 0x3f7fe0
	violet = 0x8a5fd0
	timber = 0xd9a566
	oak    = 0x8a5a3a
	bulb   = 0xfff1a8
)

var brights = [...]uint32{red, gold, teal, pink, blue, violet, cream}

// A brush paints in whole units, which leaves no arithmetic for a CPU to fuse,
// and in the light of the hour.
type brush struct {
	*raster.Canvas
	light color.NRGBA
	step  int  // of the pier; everything moves by it
	dark  bool // the bulbs are lit
}

func (b brush) shade(hex uint32) color.NRGBA {
	c := raster.RGB(hex)
	dim := func(v, by uint8) uint8 { return uint8(int(v) * int(by) / 255) }
	return color.NRGBA{R: dim(c.R, b.light.R), G: dim(c.G, b.light.G), B: dim(c.B, b.light.B), A: 255}
}

// lit returns a brush for what stands under a lamp after dark.
func (b brush) lit(amount float32) brush {
	if b.dark {
		b.light = raster.Mix(b.light, raster.RGB(0xfff0d8), amount)
	}
	return b
}

func box(x, y, w, h int) raster.Box {
	return raster.Box{X: float32(x), Y: float32(y), W: float32(w), H: float32(h)}
}

func point(x, y int) raster.Point { return raster.Point{X: float32(x), Y: float32(y)} }

func (b brush) paint(hex uint32) raster.Paint { return raster.Solid(b.shade(hex)) }

func (b brush) rect(hex uint32, x, y, w, h int) { b.FillBox(box(x, y, w, h), b.paint(hex)) }

func (b brush) pill(hex uint32, x, y, w, h int) {
	b.RoundBox(box(x, y, w, h), float32(min(w, h)/2), b.paint(hex))
}

func (b brush) disc(hex uint32, x, y, r int) {
	b.Circle(float32(x), float32(y), float32(r), b.paint(hex))
}

func (b brush) line(hex uint32, width float32, x0, y0, x1, y1 int) {
	b.Line(point(x0, y0), point(x1, y1), raster.Pen{Width: width}, b.paint(hex))
}

func (b brush) poly(hex uint32, xy ...int) {
	points := make([]raster.Point, 0, 12)
	for i := 0; i < len(xy); i += 2 {
		points = append(points, point(xy[i], xy[i+1]))
	}
	b.Polygon(b.paint(hex), points...)
}

// at draws about a new origin, mirrored if heading is -1.
func (b brush) at(x, y, heading int, draw func()) {
	b.Push()
	b.Translate(float32(x), float32(y))
	b.Scale(float32(heading), 1)
	draw()
	b.Pop()
}

// lamp draws a bulb, with a halo after dark.
func (b brush) lamp(hex uint32, x, y, r int) {
	if b.dark {
		b.Circle(float32(x), float32(y), float32(2*r+1), raster.Solid(raster.Alpha(raster.RGB(hex), 0.25)))
	}
	b.lit(1).disc(hex, x, y, r)
}

// polar returns the place at a radius, a number of degrees round.
func polar(radius, degrees int) (x, y int) {
	angle := float64(degrees%360) / 57.29577951308232
	return int(float64(radius) * sim.Cos(angle)), int(float64(radius) * sim.Sin(angle))
}

// scatter returns a fixed, jumbled number below n for each i.
func scatter(i, n int) int {
	r := sim.NewRand(uint64(i))
	return r.IntN(n)
}
