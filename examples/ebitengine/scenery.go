package main

import (
	"image"
	"image/color"
	"math"
	"math/rand"

	"github.com/hajimehoshi/ebiten/v2"
)

const horizon = 250

var skyBands = []color.RGBA{
	{14, 16, 44, 255}, {21, 23, 60, 255}, {31, 31, 77, 255}, {47, 39, 93, 255},
	{71, 48, 106, 255}, {105, 58, 114, 255}, {148, 72, 116, 255}, {196, 97, 113, 255},
}

// scenery is the sky and the far shore, which are different every night.
type scenery struct{ shore *ebiten.Image }

func newScenery() *scenery {
	picture := image.NewRGBA(image.Rect(0, 0, screenWidth, horizon))
	for y := range horizon {
		for x := range screenWidth {
			// A chequered seam softens each band into the next.
			band := (y + 5*((x+y)%2)) * len(skyBands) / 215
			picture.SetRGBA(x, y, skyBands[min(band, len(skyBands)-1)])
			if math.Hypot(float64(x-530), float64(y-72)) < 24 && math.Hypot(float64(x-519), float64(y-65)) > 21 {
				picture.SetRGBA(x, y, cream)
			}
		}
	}
	for range 140 {
		grey := uint8(110 + rand.Intn(130))
		picture.SetRGBA(rand.Intn(screenWidth), rand.Intn(150), color.RGBA{grey, grey, 240, 255})
	}
	paintRidge(picture, 52, color.RGBA{74, 48, 102, 255})
	paintRidge(picture, 28, color.RGBA{45, 35, 80, 255})
	for range 70 {
		paintPine(picture, rand.Intn(screenWidth), 10+rand.Intn(20))
	}
	return &scenery{shore: ebiten.NewImageFromImage(picture)}
}

func paintRidge(picture *image.RGBA, height float64, shade color.RGBA) {
	shift := 1000 * rand.Float64()
	for x := range screenWidth {
		along := float64(x) + shift
		top := height * (0.6 + 0.7*math.Abs(math.Sin(along/97)) + 0.16*math.Sin(along/21) + 0.04*math.Sin(along/6))
		for y := horizon - int(top); y < horizon; y++ {
			picture.SetRGBA(x, y, shade)
		}
	}
}

func paintPine(picture *image.RGBA, x, height int) {
	for row := range height {
		half := row/5 + row%4/2
		for dx := -half; dx <= half; dx++ {
			picture.SetRGBA(x+dx, horizon-height+row, color.RGBA{20, 21, 50, 255})
		}
	}
}

// draw mirrors the shore in the lake, one rippling row at a time.
func (s *scenery) draw(screen *ebiten.Image, ticks int) {
	screen.Fill(color.RGBA{16, 20, 52, 255})
	screen.DrawImage(s.shore, nil)
	for depth := range screenHeight - horizon {
		var op ebiten.DrawImageOptions
		ripple := math.Sin(float64(depth)*0.8+float64(ticks)/14) * (1 + float64(depth)/36)
		op.GeoM.Scale(1+10.0/screenWidth, 1) // wide enough to ripple without showing its ends
		op.GeoM.Translate(math.Round(ripple)-5, float64(horizon+depth))
		op.ColorScale.Scale(0.58, 0.68, 0.84, 1)
		row := horizon - 1 - 2*depth
		screen.DrawImage(s.shore.SubImage(image.Rect(0, row, screenWidth, row+1)).(*ebiten.Image), &op)
	}
}
