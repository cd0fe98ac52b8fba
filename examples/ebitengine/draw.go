package main

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"golang.org/x/image/font/basicfont"
)

var (
	cream = color.RGBA{255, 243, 214, 255}
	gold  = color.RGBA{255, 208, 96, 255}
	red   = color.RGBA{255, 88, 72, 255}
	wood  = color.RGBA{176, 104, 62, 255}
	ink   = color.RGBA{14, 14, 36, 255}

	face = text.NewGoXFace(basicfont.Face7x13)
)

func (g *game) Draw(screen *ebiten.Image) {
	g.scenery.draw(screen, g.ticks)
	drawBoat(screen, math.Round(g.round.boatX), waterLine+math.Round(1.4*math.Sin(float64(g.ticks)/22)))
	switch g.phase {
	case atTitle:
		g.drawTitle(screen)
	case rowing:
		g.round.draw(screen)
	case signing:
		panel(screen, image.Rect(190, 70, 450, 200))
		label(screen, fmt.Sprintf("Stars: %d", g.round.caught), 320, 84, 2, gold)
		label(screen, "Sign the ferry's log", 320, 130, 1, cream)
		label(screen, string(g.name)+"_", 320, 154, 2, cream)
	}
}

func (g *game) drawTitle(screen *ebiten.Image) {
	label(screen, "STARFERRY", 320, 46, 5, gold)
	label(screen, "Catch the stars. Mind the embers.", 320, 116, 1, cream)
	panel(screen, startButton)
	label(screen, "Cast off", 320, 160, 1, cream)
	if g.best.Name != "" {
		label(screen, fmt.Sprintf("Best: %d, by %s", g.best.Stars, g.best.Name), 320, 326, 1, gold)
	}
}

func (r *round) draw(screen *ebiten.Image) {
	for _, m := range r.falling {
		for behind := range 14 {
			back := float64(2 * behind)
			box(screen, m.x-back*m.dx-1, m.y-back*m.dy-1, 2, 2, faded(m.colour(), 0.7-float64(behind)/20))
		}
		glow(screen, m.x, m.y, 10, m.colour())
		if m.ember {
			box(screen, m.x-3, m.y-3, 6, 6, red)
			continue
		}
		box(screen, m.x-6, m.y-1, 12, 2, gold)
		box(screen, m.x-1, m.y-6, 2, 12, gold)
		box(screen, m.x-2, m.y-2, 4, 4, cream)
	}
	for _, spark := range r.sparks {
		box(screen, spark.x, spark.y, 2, 2, faded(spark.colour(), 1-float64(spark.age)/sparkTicks))
	}
	box(screen, 0, 0, screenWidth, 26, ink)
	label(screen, fmt.Sprintf("Stars %d", r.caught), 70, 7, 1, gold)
	label(screen, fmt.Sprintf("Time %d", (r.ticksLeft+59)/60), 570, 7, 1, cream)
}

func (m *mote) colour() color.RGBA {
	if m.ember {
		return red
	}
	return gold
}

func drawBoat(screen *ebiten.Image, x, y float64) {
	for row := range 8 {
		half := 30 - 3*float64(row) + float64(row%2*6)
		box(screen, x-half, y+8+2*float64(row), 2*half, 1, faded(gold, 0.3-float64(row)/30))
	}
	box(screen, x-13, y-20, 10, 16, color.RGBA{58, 142, 150, 255})
	box(screen, x-11, y-26, 7, 6, color.RGBA{240, 190, 150, 255})
	box(screen, x-16, y-28, 17, 2, gold)
	box(screen, x-12, y-31, 9, 3, gold)
	box(screen, x+18, y-40, 2, 36, wood)
	box(screen, x+18, y-40, 11, 2, wood)
	glow(screen, x+28, y-32, 18, gold)
	box(screen, x+25, y-37, 6, 9, cream)
	for row := range 12 {
		half := float64(boatReach - row*row/9)
		box(screen, x-half, y-5+float64(row), 2*half, 1, wood)
		if row%4 == 3 {
			box(screen, x-half, y-5+float64(row), 2*half, 1, faded(ink, 0.4))
		}
	}
}

func box(screen *ebiten.Image, x, y, width, height float64, c color.Color) {
	vector.FillRect(screen, float32(math.Round(x)), float32(math.Round(y)), float32(width), float32(height), c, false)
}

// glow is three discs of faint light, one on another.
func glow(screen *ebiten.Image, x, y, radius float64, c color.RGBA) {
	for _, r := range []float64{radius, 0.75 * radius, 0.5 * radius} {
		for dy := -math.Floor(r); dy < math.Floor(r); dy++ {
			half := math.Round(math.Sqrt(r*r - (dy+0.5)*(dy+0.5)))
			box(screen, x-half, y+dy, 2*half, 1, faded(c, 0.12))
		}
	}
}

func faded(c color.RGBA, alpha float64) color.Color {
	return color.NRGBA{c.R, c.G, c.B, uint8(255 * alpha)}
}

func panel(screen *ebiten.Image, r image.Rectangle) {
	x, y, width, height := float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy())
	box(screen, x, y, width, height, gold)
	box(screen, x+2, y+2, width-4, height-4, ink)
}

// label draws text centred on x, over its shadow.
func label(screen *ebiten.Image, s string, x, y, scale float64, c color.RGBA) {
	for i, shade := range []color.RGBA{ink, c} {
		var op text.DrawOptions
		op.PrimaryAlign = text.AlignCenter
		op.GeoM.Translate(0, float64(1-i))
		op.GeoM.Scale(scale, scale)
		op.GeoM.Translate(x, y)
		op.ColorScale.ScaleWithColor(shade)
		text.Draw(screen, s, face, &op)
	}
}
