package lamplighter

import (
	"image"
	"image/color"

	"github.com/tickshot/tickshot/gallery/internal/kit/grid"
	"github.com/tickshot/tickshot/gallery/internal/kit/ui"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/raster"
)

// town is the view of the street, and of the night around it. It draws in
// texels, from the street's top left corner.
type town struct {
	game  *game
	pass  harness.Pass
	alpha float32
	tiles []int // scratch
}

func (*town) Name() string { return "town" }

func (t *town) Layout(pass harness.Pass) { t.pass = pass }

func (t *town) Present(alpha float32) { t.alpha = alpha }

// place returns the street's corner and the side of a texel, in whole pixels.
// The title and the ending look up, to show the sky.
func (t *town) place() (corner image.Point, zoom int) {
	m := ui.Measure(t.pass)
	px := func(points float32) int { return int(float32(points * t.pass.Scale)) }
	width, bottom := px(m.Area.W), px(m.Area.Y)+px(m.Area.H)-px(m.Line)-px(m.Gap)
	above := 2 // rows kept for the houses
	if m.Touch {
		width, above = width-3*px(m.Row)-px(m.Gap), 1
	}
	zoom = max(1, min(width/(columns*cell), (bottom-px(m.Area.Y)-px(m.Row))/((rows+above)*cell)))
	if p := t.game.Phase; p == title || p == won {
		bottom = t.pass.Height
		if p == title {
			width, bottom = px(m.Area.W), bottom+cell*zoom/2
		}
	}
	return image.Pt(px(m.Area.X)+(width-columns*cell*zoom)/2, bottom-(rows*cell+2)*zoom), zoom
}

func (t *town) Draw(c *raster.Canvas) {
	corner, zoom := t.place()
	c.Push()
	defer c.Pop()
	c.Scale(1/t.pass.Scale, 1/t.pass.Scale)
	c.Translate(float32(corner.X), float32(corner.Y))
	c.Scale(float32(zoom), float32(zoom))
	screen := image.Rect(0, 0, t.pass.Width, t.pass.Height).Sub(corner)
	seen := image.Rectangle{Min: screen.Min.Div(zoom), Max: screen.Max.Div(zoom)}.Inset(-1)

	g := t.game
	s := scene{Canvas: c, art: theArt(), game: g, light: g.street().shine(g.Turn), alpha: t.alpha}
	s.sky(seen)
	s.houses(seen)
	t.ground(c, seen)
	s.pools()
	s.Subject("beams", s.beams)
	s.things()
}

func box(x, y, w, h int) raster.Box {
	return raster.Box{X: float32(x), Y: float32(y), W: float32(w), H: float32(h)}
}

// ground lays the street, and the canal that runs round it, as one tile map.
func (t *town) ground(c *raster.Canvas, seen image.Rectangle) {
	board := t.game.street().board
	wet := func(at grid.Cell) bool { return at.Y >= 0 && (!board.Contains(at) || board.At(at).kind == water) }
	left, right, bottom := seen.Min.X/cell-1, seen.Max.X/cell+1, seen.Max.Y/cell+1
	t.tiles = t.tiles[:0]
	for y := range bottom {
		for x := left; x < right; x++ {
			at, tile := grid.Cell{X: x, Y: y}, cobbleTile+pick(x, y, patterns)
			switch {
			case wet(at) && wet(at.Step(grid.Up)):
				tile += waterTile
			case wet(at):
				tile = quayTile
			case board.At(at).kind == bridge:
				tile = bridgeTile
			}
			t.tiles = append(t.tiles, tile)
		}
	}
	c.TileMap(raster.TileMap{Atlas: theArt().tiles, TileSize: image.Pt(cell, cell), Columns: right - left, Cells: t.tiles},
		box(left*cell, 0, (right-left)*cell, bottom*cell))
	for at := range board.All() {
		for side, d := range [...]grid.Dir{grid.Left, grid.Right} {
			if !wet(at) && wet(at.Step(d)) {
				c.FillBox(box(at.X*cell+side*(cell-1), at.Y*cell, 1, cell), raster.Solid(raster.RGB(0x4a4a70)))
			}
		}
	}
}

// A scene is one frame while it is being drawn.
type scene struct {
	*raster.Canvas
	art   *art
	game  *game
	light lighting
	alpha float32
}

func (s scene) fill(x, y, w, h int, col color.NRGBA) { s.FillBox(box(x, y, w, h), raster.Solid(col)) }

func (s scene) sky(seen image.Rectangle) {
	const horizon = -24
	night := raster.Linear(raster.Point{Y: -96}, raster.Point{Y: horizon},
		raster.Stop{Color: raster.RGB(0x0a0c2a)}, raster.Stop{At: 1, Color: raster.RGB(0x3b2f6b)})
	s.FillBox(box(seen.Min.X, seen.Min.Y, seen.Dx(), horizon-seen.Min.Y), night.Banded(8))
	for i := range 70 {
		s.fill(pick(i, 1, 340)-60, pick(i, 2, 60)-100, 1, 1, raster.RGB([...]uint32{0xe8e4ff, 0x7f7fb8, 0x5a5a98}[pick(i, 3, 3)]))
	}
	if seen.Min.Y > -68 {
		return // the moon would be cut off
	}
	moonX := 176
	if s.game.Phase == won {
		moonX = 40 // clear of the panel
	}
	s.disc(moonX, -60, 7, raster.RGB(0xf4eede))
	s.disc(moonX+2, -58, 2, raster.RGB(0xd2cac8))
	s.fill(moonX-4, -63, 2, 2, raster.RGB(0xd2cac8))
}

// disc fills a circle of whole texels, to match the sprites.
func (s scene) disc(x, y, radius int, col color.NRGBA) {
	for dy := -radius; dy < radius; dy++ {
		half := radius
		for (2*half-1)*(2*half-1)+(2*dy+1)*(2*dy+1) > 4*radius*radius {
			half--
		}
		s.fill(x-half, y+dy, 2*half, 1, col)
	}
}

// houses draws the terrace, in which more windows wake as the lamps are lit.
func (s scene) houses(seen image.Rectangle) {
	const first = -48
	awake := 1 + 8*s.light.lit/s.game.street().lamps // in twelfths
	for x := first - (first-seen.Min.X+terraceWidth-1)/terraceWidth*terraceWidth; x < seen.Max.X; x += terraceWidth {
		s.Sprite(s.art.terrace, box(x, -terraceHeight, terraceWidth, terraceHeight))
		for i, w := range s.art.windows {
			if pick(i, s.game.Level, 12) < awake {
				wx, wy := x+w.X, w.Y-terraceHeight
				s.fill(wx, wy, 5, 7, raster.RGB([...]uint32{0xf0b850, 0xd98a40}[pick(i, 9, 2)]))
				s.fill(wx+2, wy, 1, 7, raster.RGB(0x6a4030))
				s.fill(wx, wy+3, 5, 1, raster.RGB(0x6a4030))
			}
		}
	}
}
