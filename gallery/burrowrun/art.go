package burrowrun

import (
	"github.com/tickshot/tickshot/gallery/internal/kit/grid"
	"github.com/tickshot/tickshot/raster"
)

// Each drawing here fills one cell, from 0,0 to 100,100.

const ink = 0x3a2a2e

// turn mirrors a creature that faces left, and returns how far to the side its
// face looks. The origin is then the middle of the cell's top edge.
func (b brush) turn(facing grid.Dir) (look float32) {
	b.Translate(50, 0)
	if facing == grid.Left {
		b.Scale(-1, 1)
	}
	if facing == grid.Left || facing == grid.Right {
		return 8
	}
	return 0
}

func (b brush) rabbit(facing grid.Dir, hurt bool) {
	const fur, under, pink = 0xffffff, 0xe3dce6, 0xffa9b8
	look := b.turn(facing)
	if look > 0 {
		b.oval(-28, 70, 10, 10, fur)
	}
	b.oval(-3, 68, 24, 19, under)
	b.oval(-13, 84, 11, 6, fur)
	b.oval(13, 84, 11, 6, fur)
	for _, ear := range [...]struct{ x, lean float32 }{{-7, -0.28}, {13, 0.12}} {
		b.at(ear.x, 32, ear.lean, func() {
			b.oval(0, -20, 9, 25, fur)
			if facing != grid.Up {
				b.oval(0, -20, 4, 17, pink)
			}
		})
	}
	b.oval(3, 47, 27, 22, fur)
	if facing == grid.Up {
		b.oval(-1, 77, 9, 9, fur)
		return
	}
	b.Translate(3+look, 0)
	for _, side := range [...]float32{-1, 1} {
		x := mul(side, 9.5)
		b.oval(mul(side, 14), 54, 4, 3, 0xffd3da)
		if hurt {
			b.line(x-3, 42, x+3, 48, 2.5, ink)
			b.line(x+3, 42, x-3, 48, 2.5, ink)
		} else {
			b.oval(x, 45, 3.4, 4.4, ink)
		}
	}
	b.shape(0xf2708a, -4, 51, 4, 51, 0, 56)
}

func (b brush) fox(facing grid.Dir, wag float32) {
	const coat, dark, cream = 0xf0602f, 0xcb4522, 0xfff1dc
	look := b.turn(facing)
	b.at(-16, 74, wag-0.7, func() {
		b.oval(0, -21, 13, 24, coat)
		b.shape(cream, -11, -34, -4, -29, 0, -35, 5, -29, 11, -34, 0, -52)
	})
	b.box(-17, 72, 11, 17, 5, ink)
	b.box(7, 72, 11, 17, 5, ink)
	b.oval(0, 67, 23, 16, dark)
	b.Translate(look, 0)
	b.shape(coat, -26, 38, -25, 4, -3, 24)
	b.shape(coat, 26, 38, 25, 4, 3, 24)
	b.shape(ink, -21, 28, -22, 12, -11, 23)
	b.shape(ink, 21, 28, 22, 12, 11, 23)
	b.oval(0, 40, 27, 20, coat)
	if facing == grid.Up {
		b.shape(coat, -34, 47, -22, 32, 22, 32, 34, 47, 0, 61)
		return
	}
	nose := mul(look, 0.6)
	b.shape(cream, -34, 46, -14, 43, nose, 58, 14, 43, 34, 46, nose, 68)
	b.shape(coat, -13, 42, 13, 42, nose, 62)
	b.oval(nose, 63, 5, 4, ink)
	b.line(nose-16, 37, nose-8, 41, 4.5, ink)
	b.line(nose+16, 37, nose+8, 41, 4.5, ink)
}

// carrot is drawn upright about its middle.
func (b brush) carrot() {
	for _, lean := range [...]float32{-0.6, 0.6, 0} {
		b.at(0, -14, lean, func() { b.oval(0, -15, 6, 15, 0x1f8a4c) })
	}
	var root raster.Path
	root.MoveTo(0, -19)
	root.CubicTo(26, -19, 13, 12, 3, 36)
	root.QuadTo(0, 41, -3, 36)
	root.CubicTo(-13, 12, -26, -19, 0, -19)
	b.Fill(&root, b.paint(0xff8a1f))
	b.line(-12, -4, -3, -4, 3, 0xd9620f)
	b.line(2, 6, 10, 6, 3, 0xd9620f)
	b.line(-6, 17, -1, 17, 3, 0xd9620f)
}

func (b brush) carrotIcon() {
	b.Translate(48, 52)
	b.Scale(1.2, 1.2)
	b.at(0, 0, 0.6, b.carrot)
}

func (b brush) heart() {
	var p raster.Path
	p.MoveTo(50, 88)
	p.CubicTo(-20, 42, 24, -8, 50, 28)
	p.CubicTo(76, -8, 120, 42, 50, 88)
	b.Fill(&p, b.paint(0xee4f66))
}

func (b brush) watch() {
	b.box(38, 4, 24, 12, 5, 0x3d8fc4)
	b.oval(50, 55, 38, 38, 0x3d8fc4)
	b.oval(50, 55, 28, 28, 0xffffff)
	b.line(50, 55, 50, 36, 7, ink)
	b.line(50, 55, 63, 62, 7, ink)
}

func (b brush) boulder() {
	b.shadow(52, 82, 42, 12)
	b.shape(0x737b90, 10, 66, 16, 30, 40, 10, 70, 13, 90, 40, 89, 72, 68, 88, 28, 87)
	b.shape(0x9ca5b8, 12, 56, 16, 30, 40, 10, 70, 13, 90, 40, 70, 64, 34, 68)
	b.shape(0xc3cad8, 25, 33, 42, 17, 66, 19, 58, 38, 36, 44)
}

func (b brush) steppingStone() {
	b.oval(50, 58, 46, 34, 0xb4ecf5)
	b.oval(50, 58, 39, 28, 0x737b90)
	b.oval(50, 51, 38, 26, 0xa9b2c3)
	b.oval(42, 44, 18, 9, 0xc3cad8)
}

// thorns draws a patch whose spikes stand rise of the way up.
func (b brush) thorns(rise float32) {
	b.box(7, 9, 86, 84, 20, 0x7b5648)
	for _, p := range [...]raster.Point{{X: 30, Y: 36}, {X: 70, Y: 36}, {X: 50, Y: 58}, {X: 28, Y: 80}, {X: 72, Y: 80}} {
		b.oval(p.X, p.Y, 12, 6, 0x4a3038)
		tip, side := p.Y-5-mul(rise, 32), 4+mul(rise, 6)
		b.lit().shape(0xf25f9b, p.X-side, p.Y+1, p.X, tip, p.X+side, p.Y+1, p.X, p.Y+4)
		b.lit().shape(0xb8357a, p.X, tip, p.X+side, p.Y+1, p.X, p.Y+4)
	}
}

func (b brush) burrow(open bool) {
	arch := func(half, top float32, paint raster.Paint) {
		var p raster.Path
		p.MoveTo(50-half, 86)
		p.CubicTo(50-half, top, 50+half, top, 50+half, 86)
		b.Fill(&p, paint)
	}
	b.shadow(50, 86, 49, 9)
	arch(48, -22, b.paint(0x5aa648))
	arch(43, -6, b.paint(0xb07d4f))
	arch(31, 12, b.paint(0x6b442c))
	if open {
		arch(25, 21, b.lit().paint(0xffc94d))
		arch(15, 44, b.lit().paint(0xfff0b3))
	} else {
		arch(25, 21, b.lit().paint(0xd9483b))
		b.lit().line(43, 44, 43, 84, 2, 0xa8322c)
		b.lit().line(57, 44, 57, 84, 2, 0xa8322c)
		b.lit().oval(65, 68, 3.5, 3.5, 0xffd75e)
	}
	b.box(24, 84, 52, 8, 4, 0xe8d3a6)
}

func (b brush) tuft(x, y float32) {
	b.shape(0x6fb84f, x-8, y, x-10, y-11, x-3, y-5, x, y-15, x+3, y-5, x+10, y-11, x+8, y)
}

func (b brush) flower(x, y float32, petals uint32) {
	b.oval(x, y, 7.5, 3.5, petals)
	b.oval(x, y, 3.5, 7.5, petals)
	b.oval(x, y, 3, 3, 0xffc933)
}

// leaves lie on top of a hedge.
func (b brush) leaves() {
	for _, p := range [...]raster.Point{{X: 32, Y: 30}, {X: 66, Y: 38}, {X: 42, Y: 58}} {
		b.oval(p.X, p.Y, 15, 12, 0x4aa55f)
		b.oval(p.X+1, p.Y+6, 15, 11, hedgeTop)
	}
}

func (b brush) berries() {
	b.leaves()
	b.oval(68, 60, 4, 4, 0xff6b6b)
	b.oval(76, 53, 4, 4, 0xff6b6b)
	b.oval(23, 48, 4, 4, 0xff6b6b)
}
