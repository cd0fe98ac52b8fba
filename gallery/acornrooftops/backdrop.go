package acornrooftops

import (
	"image/color"

	"github.com/tickshot/tickshot/raster"
)

// sky draws what is too far away to move.
func (b brush) sky(now int) {
	const bands, band = 13, 10
	for i := range bands - 1 {
		b.fill(0, i*band, viewWidth, band, mix(b.zenith, b.horizon, float32(i)/(bands-1)))
	}
	b.fill(0, (bands-1)*band, viewWidth, viewHeight, raster.RGB(b.horizon))
	if b.stars {
		for i := range 70 {
			x, y := pick(i+1, viewWidth), pick(i+500, 110)
			b.fill(x, y, 1, 1, mix(b.cloud, b.orb, float32(1+pick(i+now/40, 3))/3))
		}
	}
	b.disc(b.orbX, b.orbY, 25, raster.Alpha(raster.RGB(b.orb), 0.12))
	b.disc(b.orbX, b.orbY, 19, raster.Alpha(raster.RGB(b.orb), 0.2))
	b.disc(b.orbX, b.orbY, 13, raster.RGB(b.orb))
	if b.stars {
		crater := mix(b.orb, b.cloud, 0.2)
		b.disc(b.orbX-4, b.orbY-3, 3, crater)
		b.disc(b.orbX+5, b.orbY+4, 2, crater)
		b.disc(b.orbX-2, b.orbY+7, 2, crater)
	}
}

// A layer repeats a drawing across the screen, each a little different. The
// further off it is, the less it moves with the camera.
type layer struct {
	speed float32 // as a part of the camera's
	drift float32 // texels a tick, on the wind
	pitch int     // from one drawing to the next
	draw  func(b brush, x, n int)
}

var layers = [...]layer{
	{0.05, 0.02, 84, brush.cloudBank},
	{0.12, 0, 22, brush.spire},
	{0.26, 0, 30, brush.terrace},
	{0.5, 0, 46, brush.neighbour},
}

func (b brush) cloudBank(x, n int) {
	y, w := 32+pick(n+3, 48), 34+pick(n+40, 26)
	top, under := raster.RGB(b.cloud), mix(b.cloud, b.zenith, 0.22)
	b.fill(x+13, y-8, w/3-4, 2, top)
	b.fill(x+10, y-6, w/3+2, 3, top)
	b.fill(x+4, y-3, w-14, 3, top)
	b.fill(x, y, w, 3, top)
	b.fill(x+3, y+3, w+3, 2, under)
}

func (b brush) spire(x, n int) {
	col, top := raster.RGB(b.far), 108+pick(n, 16)
	b.fill(x, top, 22, 60, col)
	switch pick(n+70, 6) {
	case 0:
		b.fill(x+6, top-14, 9, 14, col)
		b.gable(x+6, top-14, 9, 4, col)
	case 1:
		b.disc(x+11, top-2, 9, col)
		b.fill(x+10, top-16, 2, 6, col)
	default:
		b.gable(x+2, top, 16, 1, col)
	}
}

func (b brush) terrace(x, n int) {
	col, top := raster.RGB(b.middle), 124+pick(n+11, 18)
	b.fill(x, top, 30, 60, col)
	if n%12 == 9 {
		b.clockTower(x+4, col)
		return
	}
	b.gable(x+1+pick(n, 6), top, 20, 1, col)
	b.fill(x+24, top-7, 3, 7, col)
	for i := range 6 {
		b.fill(x+5+i%3*8, top+5+i/3*9, 2, 4, b.pane(n*6+i, b.middle, 0.55))
	}
}

func (b brush) clockTower(x int, col color.NRGBA) {
	const top = 70
	b.fill(x+1, top, 20, 80, col)
	b.fill(x-1, top, 24, 2, col)
	b.fill(x-1, top+21, 24, 2, col)
	b.gable(x+1, top, 20, 2, col)
	b.disc(x+11, top+11, 7, mix(b.middle, 0xfff0c0, 0.85))
	b.fill(x+10, top+6, 1, 6, col)
	b.fill(x+10, top+11, 5, 1, col)
	b.fill(x+6, top+28, 3, 12, raster.RGB(b.near))
	b.fill(x+13, top+28, 3, 12, raster.RGB(b.near))
}

func (b brush) neighbour(x, n int) {
	col, roof, top := raster.RGB(b.near), mix(b.near, outlineInk, 0.16), 152+pick(n+29, 18)
	if pick(n+5, 3) == 0 {
		leaves := mix(b.near, 0xd9803c, 0.16)
		b.disc(x+2, top-8, 11, leaves)
		b.disc(x-8, top+2, 10, leaves)
	}
	b.fill(x, top, 46, 140, col)
	b.fill(x+8+pick(n, 24), top-16, 5, 8, col)
	for row := range 5 {
		b.fill(x+row, top-2-2*row, 46-2*row, 2, roof)
	}
	for i := range 16 {
		b.fill(x+6+i%4*10, top+6+i/4*13, 4, 6, b.pane(n*16+i, b.near, 0.7))
	}
}

// pane is the colour of a distant window, some of which are lit after sundown.
func (b brush) pane(seed int, wall uint32, glow float32) color.NRGBA {
	if b.lamps && pick(seed, 3) == 0 {
		return mix(wall, lampInk, glow)
	}
	return mix(wall, b.far, 0.4)
}
