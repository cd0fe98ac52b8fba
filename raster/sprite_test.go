package raster_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/tickshot/tickshot/raster"
)

func TestSpritesAreFlippedTurnedAndTinted(t *testing.T) {
	texture, box := textureOf(2, red, green, blue, white), raster.Box{W: 20, H: 20}
	for name, test := range map[string]struct {
		sprite raster.Sprite
		angle  float32
		want   [4]color.NRGBA
	}{
		"plain":  {want: [...]color.NRGBA{red, green, blue, white}},
		"flip x": {sprite: raster.Sprite{FlipX: true}, want: [...]color.NRGBA{green, red, white, blue}},
		"flip y": {sprite: raster.Sprite{FlipY: true}, want: [...]color.NRGBA{blue, white, red, green}},
		"turned": {angle: math.Pi / 2, want: [...]color.NRGBA{blue, red, white, green}},
		"area":   {sprite: raster.Sprite{Area: image.Rect(1, 0, 2, 1), Filter: raster.FilterBilinear}, want: [...]color.NRGBA{green, green, green, green}},
		"tinted": {sprite: raster.Sprite{Tint: raster.RGB(0x804020)}, want: [...]color.NRGBA{raster.RGB(0x800000), raster.RGB(0x004000), raster.RGB(0x20), raster.RGB(0x804020)}},
	} {
		t.Run(name, func(t *testing.T) {
			img := drawn(t, 20, 20, func(c *raster.Canvas) {
				c.Translate(10, 10)
				c.Rotate(test.angle)
				c.Translate(-10, -10)
				test.sprite.Texture = texture
				c.Sprite(test.sprite, box)
			})
			for i := range 400 {
				probe(t, img, i%20, i/20, levels(test.want[i/200*2+i%20/10]), 0)
			}
		})
	}
}

func TestBilinearMixesBetweenTexelCentres(t *testing.T) {
	img := drawn(t, 200, 100, func(c *raster.Canvas) {
		c.Sprite(raster.Sprite{Texture: textureOf(2, red, green, blue, black), Filter: raster.FilterBilinear}, c.Bounds())
	})
	for y := range 100 {
		for x := range 200 {
			u, v := max(0, min((float64(x)+0.5)/100-0.5, 1)), max(0, min((float64(y)+0.5)/50-0.5, 1))
			probe(t, img, x, y, [3]float64{255 * (1 - u) * (1 - v), 255 * u * (1 - v), 255 * (1 - u) * v}, 1.6)
		}
	}
}

func TestAClearTexelsHueNeverShows(t *testing.T) {
	img := drawn(t, 40, 1, func(c *raster.Canvas) {
		c.Sprite(raster.Sprite{Texture: textureOf(2, red, raster.Alpha(green, 0)), Filter: raster.FilterBilinear}, c.Bounds())
	})
	if n, p := count(img, func(_, _ int, c color.NRGBA) bool { return c.G != 0 }); n > 0 {
		t.Errorf("green shows at %v", p)
	}
}

func TestAnImageIsCopiedExactly(t *testing.T) {
	whole := renderOn(t, drawMedley(1, ""), new(raster.Renderer)).Image
	part := whole.SubImage(image.Rect(7, 9, 207, 109))
	img := drawn(t, 200, 100, func(c *raster.Canvas) { c.Image(part, c.Bounds()) })
	if n, p := count(img, func(x, y int, c color.NRGBA) bool { return c != whole.NRGBAAt(x+7, y+9) }); n > 0 {
		t.Errorf("%d pixels differ, first %v", n, p)
	}
}

func TestATileMapHasNoSeamsAtAnyAngle(t *testing.T) {
	grey := raster.RGB(0x646464)
	tiles := raster.TileMap{Atlas: textureOf(3, red, grey, blue), TileSize: image.Pt(1, 1), Columns: 60, Cells: make([]int, 3600), Filter: raster.FilterBilinear}
	for i := range tiles.Cells {
		tiles.Cells[i] = 1
	}
	d := newDice(5)
	for turn := range 20 {
		img := drawn(t, 200, 100, func(c *raster.Canvas) {
			c.SetBlend(raster.BlendAdd)
			c.Rotate(float32(turn) / 3)
			c.TileMap(tiles, raster.Box{X: -300, Y: -300, W: d.in(600, 900), H: d.in(600, 900)})
		})
		if n, p := count(img, func(_, _ int, c color.NRGBA) bool { return c != grey }); n > 0 {
			t.Fatalf("turn %d: %d pixels were missed, drawn twice or read from another tile, first %v", turn, n, p)
		}
	}
}

func TestABlackTintFadesRightAway(t *testing.T) {
	for _, tint := range []color.NRGBA{raster.Alpha(black, 0), raster.Mix(black, color.NRGBA{}, 1)} {
		img := drawn(t, 4, 4, func(c *raster.Canvas) { c.Sprite(raster.Sprite{Texture: textureOf(1, white), Tint: tint}, c.Bounds()) })
		probe(t, img, 1, 1, levels(black), 0)
	}
}
