package burrowrun

import (
	"github.com/tickshot/tickshot/gallery/internal/kit/grid"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

const (
	hedgeTop = 0x358f52
	// The earth under a field, and the turf round it, in the art's units.
	earthDepth = 34
	verge      = 12
)

// backdrop draws the sky and the hills, on a stage 1600 by 900 that is
// stretched over the frame.
func (b brush) backdrop() {
	screen := b.Bounds()
	b.Push()
	defer b.Pop()
	b.Scale(screen.W/1600, screen.H/900)
	top, low := raster.RGB(0x7fcdf0), raster.RGB(0xe4f6ec)
	if b.dusk {
		top, low = raster.RGB(0x25244f), raster.RGB(0xd9808a)
	}
	sky := raster.Linear(raster.Point{}, raster.Point{Y: 520}, raster.Stop{Color: top}, raster.Stop{At: 1, Color: low})
	b.FillBox(raster.Box{W: 1600, H: 520}, sky.Banded(8))
	if b.dusk {
		stars := sim.NewRand(4)
		for range 70 {
			b.lit().oval(stars.Range(0, 1600), stars.Range(0, 260), 2, 2, 0xfff3cf)
		}
		b.lit().oval(1545, 205, 36, 36, 0xfff3cf)
	} else {
		b.oval(1545, 205, 44, 44, 0xfff2b0)
		for _, p := range [...]raster.Point{{X: -30, Y: 190}, {X: 1090, Y: 44}, {X: 1470, Y: 300}} {
			b.box(p.X, p.Y, 150, 34, 17, 0xffffff)
			b.oval(p.X+58, p.Y+4, 30, 26, 0xffffff)
			b.oval(p.X+98, p.Y+8, 22, 20, 0xffffff)
		}
	}
	for i, colour := range [...]uint32{0x9fd6b4, 0x6dbb8c, 0x459a6c} {
		y := float32(440 + 150*i)
		var hill raster.Path
		hill.MoveTo(0, y)
		hill.CubicTo(260, y-110, 520, y+110, 860, y+30)
		hill.CubicTo(1180, y-40, 1380, y+50, 1600, y-30)
		hill.LineTo(1600, y+230) // as far as the next hill, or the stage's edge
		hill.LineTo(0, y+230)
		b.Fill(&hill, b.paint(colour))
		for _, x := range [...]int{24, 78, 1512, 1568} {
			b.at(float32(x+i%2*16), y+float32(x%5*4), 0, func() {
				b.shape(colour, -36, 30, 0, -66, 36, 30)
				b.shape(colour, -20, -38, 0, -92, 20, -38)
			})
		}
	}
}

// slab draws the block of earth that a field lies on.
func (b brush) slab() {
	w, h := units(columns)+2*verge, units(rows)+2*verge
	front := units(rows) - 60 // the turf hides all that is further back
	b.RoundBox(raster.Box{X: 4 - verge, Y: front, W: w - 8, H: 70 + verge + earthDepth}, 30, shade)
	b.box(-verge, front, w, 60+verge+earthDepth, 26, 0x8a5a3c)
	for i := range 22 {
		b.oval(float32(30+59*i), units(rows)+float32(verge+16+i*7%3*5), float32(5+i*5%4), 3, 0xab7950)
	}
	b.box(-verge, front, w, 68+verge, 26, 0x5aa648)
	b.box(-verge, -verge, w, h, 26, 0x7cc257)
}

// patch returns one rounded outline round all the cells that are in it.
func patch(board grid.Board[ground], in func(grid.Cell) bool, inset, radius float32) *raster.Path {
	var p raster.Path
	has := func(c grid.Cell) bool { return board.Contains(c) && in(c) }
	for c := range board.All() {
		if !in(c) {
			continue
		}
		add := func(w, h int, inset float32) {
			p.RoundBox(raster.Box{X: units(c.X), Y: units(c.Y), W: units(w), H: units(h)}.Inset(inset), radius)
		}
		// One box for each whole run, since edges that overlap would come out heavier.
		run := func(d grid.Dir) (n int) {
			for at := c; has(at); at = at.Step(d) {
				n++
			}
			return n
		}
		w, h := run(grid.Right), run(grid.Down)
		startsRow, startsColumn := !has(c.Step(grid.Left)), !has(c.Step(grid.Up))
		if startsRow && (w > 1 || h == 1 && startsColumn) {
			add(w, 1, inset)
		}
		if startsColumn && h > 1 {
			add(1, h, inset)
		}
		if w > 1 && h > 1 && has(c.Step(grid.Right).Step(grid.Down)) {
			add(2, 2, cell/2)
		}
	}
	return &p
}

// scatter gives each cell a number that looks random and never changes.
func scatter(c grid.Cell, n int) int {
	r := sim.NewRand(uint64(c.Y*columns + c.X))
	return r.IntN(n)
}

// wave swings between -1 and 1 once in each period of ticks.
func wave(time float32, period, offset int) float32 {
	return sim.Sin(mul(time+float32(offset), 6.2831855/float32(period)))
}

func (b brush) streams(board grid.Board[ground], time float32) {
	wet := func(c grid.Cell) bool { return board.At(c) == water || board.At(c) == stone }
	b.Fill(patch(board, wet, 0, 30), b.paint(0xe8dba4))
	b.Fill(patch(board, wet, 7, 24), b.paint(0x3c9fd0))
	b.at(0, 4, 0, func() { b.Fill(patch(board, wet, 11, 22), b.paint(0x58bfe8)) })
	for c, g := range board.All() {
		if g == water {
			x, y := units(c.X)+mul(wave(time, 150, scatter(c, 150)), 8), units(c.Y)+float32(scatter(c, 16))
			b.line(x+28, y+34, x+50, y+34, 4, 0xb4ecf5)
			b.line(x+54, y+58, x+70, y+58, 4, 0xb4ecf5)
		}
	}
}

func (b brush) hedges(board grid.Board[ground], art atlas) {
	outline := patch(board, func(c grid.Cell) bool { return board.At(c) == hedge }, 5, 28)
	b.at(5, 8, 0, func() { b.Fill(outline, shade) })
	b.Fill(outline, b.paint(0x226b45))
	b.at(0, -15, 0, func() { b.Fill(outline, b.paint(hedgeTop)) })
	for c, g := range board.All() {
		if g == hedge {
			leaves := art.sprite(leavesTile + scatter(c, 3)/2)
			leaves.FlipX = (c.X+c.Y)%2 == 0
			b.Sprite(leaves, raster.Box{X: units(c.X), Y: units(c.Y) - 8, W: cell, H: cell})
		}
	}
}

// glow adds a pool of warm light, in two flat bands.
func (b brush) glow(x, y, radius float32) {
	b.Push()
	b.SetBlend(raster.BlendAdd)
	light := raster.Solid(raster.Alpha(raster.RGB(0xffc860), 0.11))
	b.Circle(x, y, radius, light)
	b.Circle(x, y, mul(radius, 0.62), light)
	b.Pop()
}

func (b brush) fireflies(time float32) {
	r := sim.NewRand(11)
	for range 14 {
		x := r.Range(30, units(columns)-30) + mul(wave(time, 310, r.IntN(310)), 24)
		y := r.Range(20, units(rows)-30) + mul(wave(time, 190, r.IntN(190)), 16)
		b.glow(x, y, 15)
		b.lit().oval(x, y, 3.5, 3.5, 0xfff6a8)
	}
}
