package acornrooftops

import (
	"image"

	"github.com/tickshot/tickshot/raster"
)

const (
	roofDepth = 20
	stoneInk  = 0xfbeed5
)

var houseStyles = [...]struct{ wall, roof, shutter uint32 }{
	{0xf6d9a0, 0xc9503c, 0x3f8f86},
	{0xe58f74, 0x4f6690, 0xfbeed5},
	{0xb4d6bd, 0xd9703a, 0xb5484a},
	{0xf2bfb4, 0x3f8a86, 0x5b6ca8},
	{0xf4c768, 0x96455e, 0x4d8a55},
}

func (b brush) house(h span, n int) {
	style, eaves := houseStyles[n%len(houseStyles)], h.y+roofDepth
	bricks(b.Canvas, h.x, eaves, h.w, streetBottom-eaves, b.tone(style.wall))
	shade := raster.Alpha(raster.RGB(outlineInk), 0.25)
	b.fill(h.x, eaves, h.w, 6, shade)
	b.fill(h.x+h.w-4, eaves+6, 4, streetBottom-eaves, shade)
	columns := h.w / 27
	for y := eaves + 12; y < streetBottom; y += 32 {
		for i := range columns {
			x := h.x + (2*i+1)*h.w/(2*columns) - 6
			b.window(x, y, style.shutter)
		}
	}
	b.roof(h, style.roof)
}

// roof lays courses of tiles, each a little wider than the one above.
func (b brush) roof(h span, hex uint32) {
	tile := b.tone(hex)
	dark, pale := raster.Mix(tile, raster.RGB(outlineInk), 0.3), raster.Mix(tile, b.tone(stoneInk), 0.22)
	for row := range roofDepth / 4 {
		left, w, y := h.x-row, h.w+2*row, h.y+4*row
		b.fill(left, y, w, 3, tile)
		b.fill(left, y+3, w, 1, dark)
		for x := h.x + row%2*3; x+6 <= left+w; x += 6 {
			b.fill(x, y, 1, 3, dark)
			if pick(x*7+row, 5) == 0 {
				b.fill(x+1, y, 5, 3, pale)
			}
		}
	}
	b.rect(h.x-1, h.y, h.w+2, 2, stoneInk)
	b.fill(h.x-1, h.y+2, h.w+2, 1, dark)
	b.rect(h.x-5, h.y+roofDepth, h.w+10, 2, 0x4a3550)
}

func (b brush) window(x, y int, shutter uint32) {
	seed := x*31 + y
	glass, glint := b.tone(0x47598a), b.tone(0x86a9d4)
	if b.lamps && pick(seed, 3) > 0 {
		glass, glint = raster.RGB(lampInk), raster.RGB(0xfff3c4)
	}
	b.rect(x-4, y+1, 19, 15, shutter)
	b.rect(x, y, 11, 17, stoneInk)
	b.fill(x+1, y+1, 9, 15, glass)
	b.fill(x+1, y+1, 9, 3, glint)
	b.rect(x+5, y, 1, 17, stoneInk)
	b.rect(x, y+7, 11, 1, stoneInk)
	b.rect(x-2, y+17, 15, 1, 0x6b4a50)
	if pick(seed+9, 2) == 0 {
		b.rect(x-1, y+14, 13, 3, 0x4d9a4f)
		b.rect(x-1, y+17, 13, 3, 0x8a4f32)
		for i := range 4 {
			b.rect(x+3*i, y+13+i%2, 2, 2, 0xf0506e)
		}
	}
}

func (b brush) chimney(c chimney) {
	bricks(b.Canvas, c.x+1, c.top, chimneyWidth-2, c.roof-c.top, b.tone(0xc8644c))
	b.rect(c.x+chimneyWidth-4, c.top, 3, c.roof-c.top, 0x94443f)
	b.rect(c.x-1, c.top, chimneyWidth+2, 3, stoneInk)
	b.rect(c.x+1, c.top+3, chimneyWidth-2, 1, 0x6b3440)
}

func (b brush) steam(c chimney, now int) {
	const puffs = 13
	for i := range puffs {
		rise := (now + i*steamHeight/puffs) % steamHeight
		sway := (pick(i+2, 11) - 5) * (rise + 20) / 70
		thickness := float32(min(steamHeight-rise, 45)) / 100
		b.disc(c.x+chimneyWidth/2+sway, c.top-3-rise, 4+rise/14, raster.Alpha(raster.RGB(0xe8f0ff), thickness))
	}
}

func (b brush) washing(l span, now int) {
	b.rect(l.x, l.y, l.w, 1, stoneInk)
	for i, x := 0, l.x+12; x+22 < l.x+l.w; i, x = i+1, x+19 {
		cloth := [...]uint32{0xffffff, 0x5fc4d8, 0xffd23f, 0xf0708a, 0x9fdc8a}[(i+l.x/7)%5]
		flap := (now/20 + i) % 2
		switch i % 3 {
		case 0: // a shirt
			b.rect(x-1, l.y+1, 15, 4, cloth)
			b.rect(x+2+flap, l.y+5, 9, 8, cloth)
		case 1: // trousers
			b.rect(x+2, l.y+1, 9, 5, cloth)
			b.rect(x+2+flap, l.y+6, 4, 10, cloth)
			b.rect(x+7+flap, l.y+6, 4, 10, cloth)
		default: // a towel
			b.rect(x+1, l.y+1, 11, 9, cloth)
			b.rect(x+1+flap, l.y+10, 11, 2, 0xd8485a)
			b.rect(x+1+flap, l.y+12, 11, 2, cloth)
		}
		b.rect(x+3, l.y-1, 1, 3, 0x8a4f32)
		b.rect(x+9, l.y-1, 1, 3, 0x8a4f32)
	}
}

func (b brush) awning(a span) {
	for i := range 12 {
		b.rect(a.x+a.w-24+2*i, a.y+8+i, 2, 2, 0x4a3550)
	}
	for i := range a.w / 4 {
		stripe := [...]uint32{0xe8485a, 0xffffff}[i%2]
		b.rect(a.x+4*i, a.y, 4, 7, stripe)
		b.rect(a.x+4*i+1, a.y+7, 2, 2, stripe)
	}
}

// oak draws a tree in a roof garden. Its hollow glows once it will take the acorns.
func (b brush) oak(at image.Point, open bool) {
	x, y := at.X, at.Y
	b.rect(x-9, y-50, 18, 50, 0x7a4a30)
	b.rect(x+5, y-50, 4, 50, 0x573327)
	b.rect(x-6, y-44, 1, 16, 0x9c6840)
	b.rect(x-12, y-5, 24, 5, 0x7a4a30)
	// The crown ignores the light, to stand out at the end of the street.
	for n, p := range points(0, -78, -19, -71, 20, -70, -33, -56, 1, -62, 34, -55, -15, -49, 17, -48) {
		cx, cy := x+p.X, y+p.Y
		b.disc(cx, cy, 15, raster.RGB(0x9c3a30))
		b.disc(cx-1, cy-3, 13, raster.RGB(0xd4682c))
		for leaf := range 26 {
			dx, dy := pick(n*50+leaf, 19)-12, pick(n*70+leaf+999, 17)-13
			b.fill(cx+dx, cy+dy, 3, 2, raster.RGB([...]uint32{0xffbe45, 0xf0932f, 0xe07a2c}[min(2, (dy+13)/5)]))
		}
	}
	hollow := b.tone(outlineInk)
	if open {
		hollow = raster.RGB(lampInk)
	}
	b.disc(x-1, y-22, 7, b.tone(0x573327))
	b.disc(x-1, y-22, 5, hollow)
	for i := -44; i < 44; i += 2 {
		tall := 1 + pick(i+50, 4)
		b.rect(x+i, y-tall, 2, tall, [...]uint32{0x4d9a4f, 0x6fb85a}[tall%2])
	}
}
