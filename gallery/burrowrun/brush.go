package burrowrun

import (
	"image/color"

	"github.com/tickshot/tickshot/raster"
)

// cell is the side of a cell in the units that all the art is drawn in.
const cell = 100

// A brush draws flat shapes in colours written as 0xRRGGBB, by day or at dusk.
type brush struct {
	*raster.Canvas
	dusk bool
}

func (b brush) tone(hex uint32) color.NRGBA {
	c := raster.RGB(hex)
	if b.dusk {
		c.R, c.G, c.B = uint8(int(c.R)*52/100+10), uint8(int(c.G)*56/100+10), uint8(int(c.B)*58/100+62)
	}
	return c
}

func (b brush) paint(hex uint32) raster.Paint { return raster.Solid(b.tone(hex)) }

// lit returns a brush that ignores the dusk, for what the player must not miss.
func (b brush) lit() brush { return brush{Canvas: b.Canvas} }

// oval takes a centre and two radii.
func (b brush) oval(x, y, rx, ry float32, hex uint32) {
	b.Ellipse(raster.Box{X: x - rx, Y: y - ry, W: rx + rx, H: ry + ry}, b.paint(hex))
}

func (b brush) box(x, y, w, h, radius float32, hex uint32) {
	b.RoundBox(raster.Box{X: x, Y: y, W: w, H: h}, radius, b.paint(hex))
}

func (b brush) line(x0, y0, x1, y1, width float32, hex uint32) {
	b.Line(raster.Point{X: x0, Y: y0}, raster.Point{X: x1, Y: y1}, raster.Pen{Width: width}, b.paint(hex))
}

// shape fills a polygon, given as x, y, x, y and so on.
func (b brush) shape(hex uint32, xy ...float32) {
	points := make([]raster.Point, 0, 8)
	for i := 0; i < len(xy); i += 2 {
		points = append(points, raster.Point{X: xy[i], Y: xy[i+1]})
	}
	b.Polygon(b.paint(hex), points...)
}

var shade = raster.Solid(raster.Alpha(raster.RGB(0x123024), 0.22))

func (b brush) shadow(x, y, rx, ry float32) {
	b.Ellipse(raster.Box{X: x - rx, Y: y - ry, W: rx + rx, H: ry + ry}, shade)
}

// at draws with the origin moved, and turned clockwise.
func (b brush) at(x, y, angle float32, draw func()) {
	b.Push()
	b.Translate(x, y)
	if angle != 0 {
		b.Rotate(angle)
	}
	draw()
	b.Pop()
}

// mul rounds a product, which stops a compiler from fusing it into a sum on
// some CPUs and not others.
func mul(a, b float32) float32 { return float32(a * b) }

// units converts a number of cells.
func units(cells int) float32 { return float32(cells * cell) }
