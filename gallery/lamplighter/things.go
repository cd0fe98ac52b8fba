package lamplighter

import (
	"image/color"

	"github.com/tickshot/tickshot/gallery/internal/kit/grid"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// Light travels through this texel of each cell, where lenses and mirrors are.
const eyeX, eyeY = 8, 5

// rgb returns the colour of a hue. The primaries add up to the other four.
func (h hue) rgb() color.NRGBA {
	return raster.RGB([...]uint32{0, 0xff3030, 0x20e050, 0xffe840, 0x3060ff, 0xff58f0, 0x48f0ff, 0xfff0d0}[h])
}

var spark = raster.RGB(0xffffff)

// glow adds a banded pool of light.
func (s scene) glow(x, y, radius float32, col color.NRGBA, strength float32) {
	s.Push()
	s.SetBlend(raster.BlendAdd)
	for _, part := range [...]float32{1, 0.72, 0.46} {
		s.Circle(x, y, float32(radius*part), raster.Solid(raster.Alpha(col, strength)))
	}
	s.Pop()
}

// pools adds the light that lamps, lanterns and the keeper's wick cast on the ground.
func (s scene) pools() {
	for at, p := range s.game.street().board.All() {
		x, y := float32(at.X*cell+eyeX), float32(at.Y*cell+eyeY)
		switch {
		case p.kind == lamp && s.light.reaches[at.Y][at.X] == p.hue:
			s.Subject("lamps", func() { s.glow(x, y, 28, p.hue.rgb(), 0.11) })
		case p.kind == lantern && s.game.Turn.worked(p):
			s.glow(x, y, 16, p.hue.rgb(), 0.1)
		}
	}
	x, y := s.keeperAt()
	s.Subject("keeper", func() { s.glow(x+8, y+7, float32(10+min(s.game.Turn.Oil, 16)/2), raster.RGB(0xffb050), 0.07) })
}

// beams adds each beam to what is under it, so that colours mix where they cross.
func (s scene) beams() {
	s.SetBlend(raster.BlendAdd)
	for _, b := range s.light.beams {
		x, y := min(b.from.X, b.to.X)*cell+eyeX, max(-2, min(b.from.Y, b.to.Y)*cell+eyeY) // the houses stop it
		w, h := max(b.from.X, b.to.X)*cell+eyeX-x, max(b.from.Y, b.to.Y)*cell+eyeY-y
		band := func(half float32, col color.NRGBA) {
			span := raster.Box{X: float32(x), Y: float32(y) - half, W: float32(w), H: half + half}
			if w == 0 {
				span = raster.Box{X: float32(x) - half, Y: float32(y), W: half + half, H: float32(h)}
			}
			s.FillBox(span, raster.Solid(col))
		}
		band(4, raster.Alpha(b.hue.rgb(), 0.12))
		band(2, raster.Alpha(b.hue.rgb(), 0.22))
		band(1, raster.Alpha(b.hue.rgb(), 0.6))
		band(0.4, raster.Alpha(spark, 0.45))
	}
}

// things draws all that stands in the street, from the back to the front.
func (s scene) things() {
	g := s.game
	for at, p := range g.street().board.All() {
		in := func(subject string, draw func()) {
			s.Subject(subject, func() {
				s.Translate(float32(at.X*cell), float32(at.Y*cell))
				s.shadow()
				draw()
			})
		}
		got := s.light.reaches[at.Y][at.X]
		switch {
		case p.kind == tree:
			in("trees", func() { s.stand(s.art.tree) })
		case p.kind == can && !g.Turn.worked(p):
			in("oil", func() { s.Sprite(s.art.can, box(0, 0, cell, cell)) })
		case p.kind == lantern:
			in("lanterns", func() { s.lantern(p) })
		case p.kind == mirror || p.kind == glass:
			in("mirrors", func() { s.mirror(at, p, got) })
		case p.kind == lamp:
			in("lamps", func() { s.lamp(p.hue, got) })
		}
		if at.X == columns-1 && at.Y == max(g.Keeper.At.Y, g.Keeper.From.Y) {
			s.Subject("keeper", s.keeper)
		}
	}
}

func (s scene) shadow() { s.fill(3, 13, 11, 3, raster.Alpha(theme.Shadow, 0.35)) }

// stand draws a sprite with its foot near the bottom of the cell.
func (s scene) stand(sprite raster.Sprite) {
	height := sprite.Texture.Bounds().Dy()
	s.Sprite(sprite, box(0, cell-1-height, cell, height))
}

// pane fills a lens or a lamp's glass, which shows its colour even when dark.
func (s scene) pane(h hue, burning bool) {
	if !burning {
		s.fill(5, 2, 6, 6, raster.Mix(raster.RGB(0x141428), h.rgb(), 0.5))
		return
	}
	s.fill(5, 2, 6, 6, h.rgb())
	s.fill(6, 3, 4, 4, raster.Mix(h.rgb(), spark, 0.6))
	s.fill(7, 4, 2, 2, spark)
}

func (s scene) lantern(p piece) {
	s.pane(p.hue, s.game.Turn.worked(p))
	s.fill(5, 8, 6, 1, raster.Mix(theme.Shadow, p.hue.rgb(), 0.4))
	s.stand(s.art.lantern)
	nozzle := [...]raster.Box{
		grid.Up: box(5, -1, 6, 2), grid.Right: box(13, 2, 2, 6), grid.Down: box(5, 9, 6, 3), grid.Left: box(1, 2, 2, 6),
	}[p.aim]
	s.FillBox(nozzle, raster.Solid(raster.Mix(p.hue.rgb(), spark, 0.25)))
}

// lamp has a pip for each primary that it wants, always in the same place, so
// that it can be read without telling colours apart. A pip fills when fed.
func (s scene) lamp(wants, got hue) {
	s.pane(wants, got == wants)
	s.stand(s.art.lamp)
	s.fill(1, 11, 13, 5, theme.Shadow)
	for i, primary := range [...]hue{red, green, blue} {
		if wants&primary != 0 {
			s.fill(2+4*i, 12, 3, 3, primary.rgb())
		}
		if wants&primary != 0 && got&primary == 0 {
			s.fill(3+4*i, 13, 1, 1, theme.Shadow)
		}
	}
}

// working reports how far the keeper is through working the thing in a cell, from 0 to 1.
func (s scene) working(at grid.Cell) float32 {
	if k := s.game.Keeper; k.Ticks == workTicks && k.At.Step(k.Facing) == at {
		return k.Progress(s.game.Now, s.alpha)
	}
	return 1
}

func (s scene) mirror(at grid.Cell, p piece, got hue) {
	s.stand(s.art.stand)
	if got != 0 {
		s.glow(eyeX, eyeY, 9, got.rgb(), 0.13)
	}
	const slant = 0.7853982
	angle := sim.Lerp[float32](-slant, slant, sim.EaseOut(s.working(at)))
	if s.game.Turn.rises(p) {
		angle = -angle
	}
	s.Translate(eyeX, eyeY)
	s.Rotate(angle)
	if p.kind == glass {
		s.fill(-7, -2, 14, 4, raster.Alpha(raster.RGB(0x9fe8ff), 0.4))
		for x := -6; x < 6; x += 3 {
			s.FillBox(raster.Box{X: float32(x) + 0.5, Y: -0.5, W: 2, H: 1}, raster.Solid(spark))
		}
	} else {
		s.fill(-7, -2, 14, 4, raster.RGB(inks['k']))
		s.fill(-7, -1, 14, 2, raster.RGB(0xe4eeff))
	}
	s.fill(-8, -2, 2, 4, raster.RGB(inks['B']))
	s.fill(6, -2, 2, 4, raster.RGB(inks['B']))
}

// keeperAt returns the corner of the keeper's sliding cell, in texels.
func (s scene) keeperAt() (x, y float32) {
	x, y = s.game.Keeper.Slide(s.game.Now, s.alpha)
	return float32(x * cell), float32(y * cell)
}

func (s scene) keeper() {
	k := s.game.Keeper
	s.Translate(s.keeperAt())
	s.shadow()
	sprite := s.art.keeper[0]
	if t := k.Progress(s.game.Now, s.alpha); t > 0.2 && t < 0.8 {
		sprite = s.art.keeper[1]
		s.Translate(0, -1)
	}
	sprite.FlipX = k.Facing == grid.Left
	s.stand(sprite)
}
