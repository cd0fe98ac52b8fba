package look

import (
	"github.com/tickshot/tickshot/gallery/internal/kit/lowpoly"
	"github.com/tickshot/tickshot/raster"
)

const (
	skyBands = 12
	stars    = 420
	clouds   = 16
)

// A dome places directions on the canvas.
type dome struct {
	cam   raster.Camera
	frame raster.Box
	unit  float32 // a hundredth of the frame's height
}

func (d dome) place(direction raster.Vec3) (raster.Point, bool) {
	p, ok := d.cam.Project(direction.Scale(100), d.frame)
	margin := float32(40 * d.unit)
	return p, ok && p.X > -margin && p.X < d.frame.W+margin && p.Y > -margin
}

// Draw fills the canvas with the sky as a perspective camera sees it: bands of
// colour, stars, the sun, the moon and drifting clouds. Draw the scene over it.
// The discs are the subjects "sun" and "moon".
func (s Sky) Draw(c *raster.Canvas, cam raster.Camera, tick int) {
	d := dome{raster.Camera{Target: cam.Target.Sub(cam.Eye), FieldOfView: cam.FieldOfView}, c.Bounds(), c.Bounds().H / 100}
	level, _ := d.place(SightOf(cam, d.frame).Forward)
	top := float32(0)
	for band := skyBands - 1; band >= 0; band-- {
		bottom := level.Y - float32(float32(band*(band+14))*0.13*d.unit)
		if band == 0 {
			bottom = d.frame.H
		}
		if bottom > top {
			c.Rect(0, top, d.frame.W, bottom-top, raster.Mix(s.Horizon, s.Zenith, float32(band)/(skyBands-1)))
			top = bottom
		}
	}
	if s.Dark > 0.3 {
		s.drawStars(c, d, tick)
	}
	s.drawDiscs(c, d)
	s.drawClouds(c, d, tick)
}

func (s Sky) drawStars(c *raster.Canvas, d dome, tick int) {
	for i := range stars {
		direction := lowpoly.Around(i, stars)
		direction.Y = lowpoly.Between(0.03, 0.5, 1, i, 0)
		if p, ok := d.place(direction); ok {
			size := d.unit * lowpoly.Between(0.15, 0.38, 1, i, 1)
			c.Rect(p.X, p.Y, size, size, raster.Alpha(raster.RGB(0xe8eeff), s.Dark*Flicker(tick/4, i)*0.8))
		}
	}
}

func (s Sky) drawDiscs(c *raster.Canvas, d dome) {
	disc := func(p raster.Point, radius float32, hex uint32, opacity float32) {
		c.Circle(p.X, p.Y, float32(radius*d.unit), raster.Solid(raster.Alpha(raster.RGB(hex), opacity)))
	}
	if p, ok := d.place(s.Sun); ok && s.Sun.Y > -0.06 {
		c.Subject("sun", func() {
			disc(p, 11, 0xffe9b0, 0.18)
			disc(p, 7.2, 0xffefc0, 0.3)
			disc(p, 4.4, 0xfffbe2, 1)
		})
	}
	if p, ok := d.place(s.Moon); ok && s.Moon.Y > -0.06 && s.Dark > 0 {
		c.Subject("moon", func() {
			disc(p, 6, 0xbcd0ff, 0.12*s.Dark)
			disc(p, 3.4, 0xf0f3ff, s.Dark)
			for _, crater := range [...][3]float32{{-1.1, -0.9, 0.8}, {1.2, 0.4, 0.55}, {-0.3, 1.6, 0.45}} {
				disc(raster.Point{X: p.X + float32(crater[0]*d.unit), Y: p.Y + float32(crater[1]*d.unit)}, crater[2], 0xc9d2f0, s.Dark)
			}
		})
	}
}

func (s Sky) drawClouds(c *raster.Canvas, d dome, tick int) {
	const turn = 240_000 // ticks in which the clouds go once round
	lit, shaded := raster.Solid(s.Cloud), raster.Solid(raster.Mix(s.Cloud, s.Haze, 0.4))
	for i := range clouds {
		direction := lowpoly.Around(i*turn/clouds+int(lowpoly.Random(2, i, 0)*turn/clouds)+tick, turn)
		direction.Y = lowpoly.Between(0.05, 0.23, 2, i, 1)
		p, ok := d.place(direction)
		if !ok {
			continue
		}
		c.Push()
		c.Translate(p.X, p.Y)
		size := float32(d.unit * (float32(direction.Y*5) + 0.4))
		if i%2 == 0 {
			c.Scale(-1, 1)
		}
		c.Scale(size*lowpoly.Between(0.9, 1.5, 2, i, 2), size)
		c.Polygon(lit, []raster.Point{{X: -10}, {X: -7.5, Y: -1.8}, {X: -5, Y: -2}, {X: -3, Y: -4.4}, {X: 0.5, Y: -4.9}, {X: 3, Y: -2.8}, {X: 6, Y: -2.6}, {X: 8, Y: -1}, {X: 12}}...)
		c.Polygon(shaded, []raster.Point{{X: -10}, {X: -2, Y: -0.9}, {X: 4, Y: -0.5}, {X: 12}, {X: 6, Y: 0.8}, {X: -6, Y: 0.8}}...)
		c.Pop()
	}
}
