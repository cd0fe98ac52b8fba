package lamplighter

import (
	"image"
	"image/draw"
	"slices"
	"sync"

	"github.com/tickshot/tickshot/raster"
)

// cell is the side of a cell and of a tile, in texels.
const cell = 16

// The tiles of the atlas. Cobbles and water each come in several patterns.
const (
	patterns   = 4
	cobbleTile = 0
	waterTile  = patterns
	quayTile   = 2 * patterns // water with the wall of the bank above it
	bridgeTile = quayTile + 1
	tileCount  = bridgeTile + 1
)

// The size of the row of houses, in texels. It repeats across the screen.
const terraceWidth, terraceHeight = 320, 56

// art is every picture in the game. It is made once, and never changes.
type art struct {
	tiles                           *raster.Texture
	keeper                          [2]raster.Sprite
	lamp, lantern, stand, can, tree raster.Sprite
	terrace                         raster.Sprite
	windows                         []image.Point // in the terrace
}

var theArt = sync.OnceValue(func() *art {
	a := &art{
		tiles: paintTiles().texture(),
		lamp:  sprite(lampArt), lantern: sprite(lanternArt), stand: sprite(standArt), can: sprite(canArt), tree: sprite(treeArt),
	}
	for i, legs := range legsArt {
		a.keeper[i] = sprite(slices.Concat(keeperArt, legs))
	}
	terrace, windows := paintTerrace()
	a.terrace, a.windows = raster.Sprite{Texture: terrace.texture()}, windows
	return a
})

// A sheet is pixel art in the making.
type sheet struct{ *image.NRGBA }

func newSheet(w, h int) sheet { return sheet{image.NewNRGBA(image.Rect(0, 0, w, h))} }

func (s sheet) fill(x, y, w, h int, rgb uint32) {
	draw.Draw(s.NRGBA, image.Rect(x, y, x+w, y+h), image.NewUniform(raster.RGB(rgb)), image.Point{}, draw.Src)
}

func (s sheet) texture() *raster.Texture {
	t, err := raster.NewTexture(s.NRGBA)
	if err != nil {
		panic(err) // only for a size that this file never asks for
	}
	return t
}

func sprite(lines []string) raster.Sprite {
	s := newSheet(cell, len(lines))
	for y, line := range lines {
		for x := range len(line) {
			if rgb, ok := inks[line[x]]; ok {
				s.SetNRGBA(x, y, raster.RGB(rgb))
			}
		}
	}
	return raster.Sprite{Texture: s.texture()}
}

// pick chooses one of n, always the same for the same two numbers.
func pick(a, b, n int) int {
	h := uint32(a)*0x9e3779b1 + uint32(b)*0x85ebca6b + 0x27d4eb2f
	h = (h ^ h>>15) * 0x2c1b3c6d
	return int((h ^ h>>13) % uint32(n))
}

func paintTiles() sheet {
	s := newSheet(tileCount*cell, cell)
	stones := [...]uint32{0x2a2b4a, 0x2e2f50, 0x272846, 0x2c2a4c}
	for i := range patterns {
		x := (cobbleTile + i) * cell
		s.fill(x, 0, cell, cell, 0x1b1b34)
		s.fill(x, 0, cell-1, cell-1, 0x23233f)
		for course := range 3 {
			joint := 4 + pick(i, course, 3) + course%2*4
			s.fill(x, course*5, joint, 4+course/2, stones[pick(i, course+3, 4)])
			s.fill(x+joint+1, course*5, cell-joint-2, 4+course/2, stones[pick(i, course+6, 4)])
		}
		x = (waterTile + i) * cell
		s.fill(x, 0, cell, cell, 0x0b1a38)
		if i > 0 {
			s.fill(x+i*2, i*4-1, 5, 1, 0x1a3560)
			s.fill(x+i*2+3, i*4, 4, 1, 0x12284c)
		}
	}
	x := quayTile * cell
	s.fill(x, 0, cell, cell, 0x0b1a38)
	s.fill(x, 0, cell, 9, 0x08112a)
	s.fill(x, 0, cell, 2, 0x4a4a70)
	s.fill(x, 2, 7, 4, 0x1f1f3a)
	s.fill(x+8, 2, 7, 4, 0x242440)
	s.fill(x+2, 7, 9, 1, 0x1a3560)
	x = bridgeTile * cell
	s.fill(x, 0, cell, cell, 0x2a1c30)
	for plank := range 4 {
		s.fill(x+plank*4, 1, 3, 14, [...]uint32{0x553a44, 0x4a3240}[plank%2])
	}
	s.fill(x, 0, cell, 2, 0x74504e)
	s.fill(x, 14, cell, 2, 0x74504e)
	return s
}

// paintTerrace paints gabled houses, and returns the corner of each dark window.
func paintTerrace() (s sheet, windows []image.Point) {
	const width = 32
	s = newSheet(terraceWidth, terraceHeight)
	walls := [...]uint32{0x43304f, 0x2c3a5c, 0x4f3446, 0x2b4250, 0x3a3560}
	for i := range terraceWidth / width {
		x, eaves, wall := i*width, 18+4*pick(i, 1, 3), walls[i%len(walls)]
		s.fill(x+23, eaves-14, 4, 12, 0x241c38)
		s.fill(x+22, eaves-15, 6, 2, 0x4a4a70)
		step := 1 + i%2*3 // plain gables take turns with stepped ones
		for up := 0; up < 14; up += step {
			s.fill(x+up, eaves-up-step, width-2*up, step, 0x625c88)
			s.fill(x+up+2, eaves-up-step+min(1, step-1), width-2*up-4, step, wall)
		}
		s.fill(x, eaves, width, terraceHeight, wall)
		s.fill(x+width-1, eaves, 1, terraceHeight, 0x15122a)
		s.fill(x, 40, width-1, 1, 0x201a36)
		s.fill(x, terraceHeight-2, width, 2, 0x15122a)
		window := func(wx, wy int) {
			s.fill(wx-1, wy-1, 7, 9, 0x15122a)
			s.fill(wx, wy, 5, 7, 0x1f2748)
			s.fill(wx-1, wy+7, 7, 1, 0x625c88)
			windows = append(windows, image.Pt(wx, wy))
		}
		window(x+13, eaves-7)
		for bay := range 3 {
			bx := x + 4 + 9*bay
			window(bx, 30)
			if bay != pick(i, 2, 3) {
				window(bx, 44)
				continue
			}
			s.fill(bx-1, 43, 7, 12, 0x15122a)
			s.fill(bx, 44, 5, 11, [...]uint32{0x74403e, 0x2a6058}[i%2])
			s.fill(bx+3, 49, 1, 1, 0xe0a845)
		}
	}
	return s, windows
}
