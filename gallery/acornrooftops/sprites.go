package acornrooftops

import (
	"image"
	"image/color"
	"strings"
	"sync"

	"github.com/tickshot/tickshot/raster"
)

// inks are the colours of the letters in art.go. A full stop is clear.
var inks = map[rune]uint32{
	'o': 0xe8702a, 'l': 0xffa552, 'd': 0xb0451f, 'c': 0xfff1d6, 'k': outlineInk, 'w': 0xffffff,
	'g': 0x625d7c, 'G': 0x454059, 'y': 0xffd23f, 'p': 0xff9db0, 'r': 0xee4266, 'R': 0xb82850,
	'b': 0x7a4424, 'B': 0xa5672f, 'a': 0xf0ad3c, 'A': 0xffe08a, 's': 0xc9d2e8, 'S': 0x8e9bc2, 't': 0x3fb8a0,
	'1': 0xffffff, '2': 0xeeeaea, '3': 0xd6cfd2,
}

const outlineInk = 0x2b1830

// A sprite is a picture, and the column that stands over its owner's feet.
type sprite struct {
	texture *raster.Texture
	foot    int
}

type sprites struct {
	sit, leap, glide    sprite
	run, cat, pigeon    [2]sprite
	acorn, heart, brick sprite
}

// art is made once, and shared by every run.
var art = sync.OnceValue(func() *sprites {
	return &sprites{
		sit: outlined(sitArt, 13), leap: outlined(leapArt, 16), glide: outlined(glideArt, 15),
		run:    [2]sprite{outlined(runArt+reachingLegs, 16), outlined(runArt+gatheredLegs, 16)},
		cat:    [2]sprite{outlined(catArt+catStride, 12), outlined(catArt+catStep, 12)},
		pigeon: [2]sprite{outlined(wingsUpArt, 9), outlined(wingsDownArt, 9)},
		acorn:  outlined(acornArt, 5), heart: outlined(heartArt, 5), brick: newSprite(paint(brickArt, 0), 0),
	}
})

// paint reads rows of letters, and leaves a clear margin round them.
func paint(letters string, margin int) *image.NRGBA {
	rows, width := strings.Fields(letters), 0
	for _, row := range rows {
		width = max(width, len(row))
	}
	img := image.NewNRGBA(image.Rect(0, 0, width+2*margin, len(rows)+2*margin))
	for y, row := range rows {
		for x, letter := range row {
			if hex, ok := inks[letter]; ok {
				img.SetNRGBA(x+margin, y+margin, raster.RGB(hex))
			}
		}
	}
	return img
}

// outlined puts a dark line round a picture, so that it shows against any sky.
func outlined(letters string, foot int) sprite {
	plain, img := paint(letters, 1), paint(letters, 1)
	inked := func(x, y int) bool { return plain.NRGBAAt(x, y).A > 0 }
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if !inked(x, y) && (inked(x-1, y) || inked(x+1, y) || inked(x, y-1) || inked(x, y+1)) {
				img.SetNRGBA(x, y, raster.RGB(outlineInk))
			}
		}
	}
	return newSprite(img, foot)
}

func newSprite(img image.Image, foot int) sprite {
	texture, err := raster.NewTexture(img)
	if err != nil {
		panic(err) // only an empty picture in art.go can cause it
	}
	return sprite{texture, foot}
}

// draw stands the sprite on a place, a unit to a texel.
func (s sprite) draw(c *raster.Canvas, x, y float32, left bool) {
	size, foot := s.texture.Bounds().Size(), s.foot
	if left {
		foot = size.X - foot
	}
	c.Sprite(raster.Sprite{Texture: s.texture, FlipX: left},
		raster.Box{X: x - float32(foot), Y: y - float32(size.Y-1), W: float32(size.X), H: float32(size.Y)})
}

func (s sprite) icon(c *raster.Canvas, b raster.Box) {
	c.Sprite(raster.Sprite{Texture: s.texture}, b)
}

// bricks fills an area with brickwork of one colour.
func bricks(c *raster.Canvas, x, y, w, h int, tint color.NRGBA) {
	texture := art().brick.texture
	size := texture.Bounds().Size()
	columns, rows := w/size.X+1, h/size.Y+1
	c.Push()
	c.Clip(box(x, y, w, h))
	c.TileMap(raster.TileMap{Atlas: texture, TileSize: size, Columns: columns, Cells: make([]int, columns*rows), Tint: tint},
		box(x, y, columns*size.X, rows*size.Y))
	c.Pop()
}
