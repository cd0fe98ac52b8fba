package burrowrun

import (
	"image"
	"image/color"

	"github.com/tickshot/tickshot/raster"
)

// The tiles of the atlas. Each kind of grass has a light tile and then a dark one.
const (
	plainTile = 2 * iota
	tuftTile
	flowerTile
	leavesTile
	berriesTile = leavesTile + 1
	carrotTile  = leavesTile + 2
	tileCount   = leavesTile + 3
)

// An atlas holds the art that is repeated most, drawn at the size at which it
// is shown so that it stays crisp.
type atlas struct {
	texture *raster.Texture
	size    int // of a tile, in pixels
	dusk    bool
}

func (b brush) tile(n int) {
	if n < leavesTile {
		b.FillBox(raster.Box{W: cell, H: cell}, b.paint([...]uint32{0x9bd86b, 0x90cf62}[n%2]))
	}
	switch n {
	case tuftTile:
		b.tuft(28, 74)
		b.tuft(70, 36)
	case tuftTile + 1:
		b.tuft(66, 78)
	case flowerTile:
		b.flower(26, 30, 0xffffff)
		b.flower(72, 70, 0xffffff)
	case flowerTile + 1:
		b.flower(70, 28, 0xffd9e8)
		b.tuft(30, 76)
	case leavesTile:
		b.leaves()
	case berriesTile:
		b.berries()
	case carrotTile:
		b.at(49, 50, 0.45, b.lit().carrot)
	}
}

// bake draws every tile on black and on white. A frame is opaque, and the
// difference between the two gives each pixel's alpha back.
func bake(size int, dusk bool) (atlas, error) {
	c, err := raster.NewCanvas(tileCount*size, 2*size, float32(size)/cell)
	if err != nil {
		return atlas{}, err
	}
	b := brush{c, dusk}
	c.Rect(0, cell, units(tileCount), cell, color.White)
	for i := range 2 * tileCount {
		b.at(units(i%tileCount), units(i/tileCount), 0, func() { b.tile(i % tileCount) })
	}
	var frame raster.Frame
	if err := new(raster.Renderer).Render(c, &frame); err != nil {
		return atlas{}, err
	}
	sheet := image.NewNRGBA(image.Rect(0, 0, tileCount*size, size))
	for y := range size {
		for x := range tileCount * size {
			black, white := frame.Image.NRGBAAt(x, y), frame.Image.NRGBAAt(x, y+size)
			if alpha := min(255, 255-int(white.G)+int(black.G)); alpha > 0 {
				straight := func(level uint8) uint8 { return uint8(min(255, int(level)*255/alpha)) }
				sheet.SetNRGBA(x, y, color.NRGBA{straight(black.R), straight(black.G), straight(black.B), uint8(alpha)})
			}
		}
	}
	texture, err := raster.NewTexture(sheet)
	return atlas{texture, size, dusk}, err
}

func (a atlas) sprite(tile int) raster.Sprite {
	return raster.Sprite{Texture: a.texture, Area: image.Rect(tile*a.size, 0, (tile+1)*a.size, a.size)}
}

// tileMap takes a tile for each cell of a field.
func (a atlas) tileMap(cells []int) raster.TileMap {
	return raster.TileMap{Atlas: a.texture, TileSize: image.Pt(a.size, a.size), Columns: columns, Cells: cells}
}
