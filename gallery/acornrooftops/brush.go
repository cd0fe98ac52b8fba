package acornrooftops

import (
	"image/color"

	"github.com/tickshot/tickshot/raster"
)

// A light is a time of day. Colours are written 0xRRGGBB.
type light struct {
	zenith, horizon, orb, cloud uint32
	far, middle, near           uint32 // the three skylines
	tint                        uint32 // multiplies the street's colours
	orbX, orbY                  int
	lamps, stars                bool
}

var (
	afternoon = light{
		zenith: 0x58aee0, horizon: 0xffefc6, orb: 0xfffbe0, cloud: 0xffffff,
		far: 0xc6d6d8, middle: 0xa3b9cf, near: 0x8495ba, tint: 0xffffff, orbX: 84, orbY: 52,
	}
	sunset = light{
		zenith: 0x6a4a9c, horizon: 0xffb866, orb: 0xfff0b0, cloud: 0xffc9b0,
		far: 0xe58a7c, middle: 0xb5637f, near: 0x7c4672, tint: 0xffd6c4, orbX: 196, orbY: 84, lamps: true,
	}
	night = light{
		zenith: 0x121638, horizon: 0x4d5a9e, orb: 0xf6f0d4, cloud: 0x4a5394,
		far: 0x3c4684, middle: 0x2d3469, near: 0x20244e, tint: 0xb4b0e6, orbX: 142, orbY: 46, lamps: true, stars: true,
	}
)

const lampInk = 0xffd479

// A brush draws on the grid of texels, in a light.
type brush struct {
	*raster.Canvas
	light
}

func box(x, y, w, h int) raster.Box {
	return raster.Box{X: float32(x), Y: float32(y), W: float32(w), H: float32(h)}
}

// tone returns a colour as the light shows it.
func (b brush) tone(hex uint32) color.NRGBA {
	c, t := raster.RGB(hex), raster.RGB(b.tint)
	dim := func(level, by uint8) uint8 { return uint8(int(level) * int(by) / 255) }
	return color.NRGBA{R: dim(c.R, t.R), G: dim(c.G, t.G), B: dim(c.B, t.B), A: 255}
}

func (b brush) fill(x, y, w, h int, col color.NRGBA) { b.FillBox(box(x, y, w, h), raster.Solid(col)) }

func (b brush) rect(x, y, w, h int, hex uint32) { b.fill(x, y, w, h, b.tone(hex)) }

// disc fills a circle of whole texels. Rows of one width make one box, so a
// translucent disc never covers itself.
func (b brush) disc(x, y, radius int, col color.NRGBA) {
	reach := func(row int) (half int) {
		for (2*half+1)*(2*half+1)+(2*row+1)*(2*row+1) <= 4*radius*radius {
			half++
		}
		return half
	}
	for row := 0; row < radius; {
		half, end := reach(row), row+1
		for end < radius && reach(end) == half {
			end++
		}
		b.fill(x-half, y+row, 2*half, end-row, col)
		b.fill(x-half, y-end, 2*half, end-row, col)
		row = end
	}
}

// gable fills a stepped triangle that stands on y, with steps of this height.
func (b brush) gable(x, y, w, step int, col color.NRGBA) {
	for ; w > 0; x, y, w = x+1, y-step, w-2 {
		b.fill(x, y-step, w, step, col)
	}
}

// pick returns a number below n that depends only on a seed.
func pick(seed, n int) int {
	h := uint32(seed) * 0x9e3779b1
	h = (h ^ h>>15) * 0x85ebca6b
	return int((h ^ h>>13) % uint32(n))
}

func mix(a, b uint32, t float32) color.NRGBA { return raster.Mix(raster.RGB(a), raster.RGB(b), t) }
