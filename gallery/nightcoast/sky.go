package nightcoast

import (
	"image/color"

	"github.com/tickshot/tickshot/gallery/internal/kit/look"
	"github.com/tickshot/tickshot/gallery/internal/kit/lowpoly"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

var climate = look.Climate{
	{Hour: 0, Zenith: 0x060a22, Horizon: 0x14385a, Haze: 0x1a3a5e, Ambient: 0x2a3a68, Directional: 0x34587a},
	{Hour: 7, Zenith: 0x0a0a2c, Horizon: 0x26306a, Haze: 0x26366a, Ambient: 0x2e3868, Directional: 0x384c7c},
	{Hour: 8, Zenith: 0x5a78c0, Horizon: 0xffc8a8, Haze: 0xe8bcc0, Ambient: 0x7c84b4, Directional: 0xb08860},
	{Hour: 20, Zenith: 0x141648, Horizon: 0x80508c, Haze: 0x504478, Ambient: 0x3c4074, Directional: 0x4c4c78},
	{Hour: 23, Zenith: 0x060a22, Horizon: 0x14385a, Haze: 0x1a3a5e, Ambient: 0x2a3a68, Directional: 0x34587a},
}

// skyAt is the polar sky, where the moon circles low and the sun barely clears the peaks.
func skyAt(hour float32) look.Sky {
	s := climate.At(sim.Time(hour*60) * sim.Minute)
	s.Dark = sim.Clamp(32-hour, 0, 1)
	s.Light.From = v3(-0.7, 0.65, 0.35).Unit()
	s.Moon = v3(0.85, 0.3, -0.85).Unit()
	s.Sun = v3(0.75, mad(s.Dark, -0.6, 0.17), -0.8).Unit()
	return s
}

func (v *worldView) drawSky(c *raster.Canvas, cam raster.Camera) {
	cloudless := v.sky
	cloudless.Cloud, cloudless.Haze = color.NRGBA{}, color.NRGBA{}
	cloudless.Draw(c, cam, v.g.Now)
	if v.sky.Dark > 0 {
		c.Subject("aurora", func() { drawAurora(c, v.g.Now, v.sky.Dark) })
	}
}

// drawAurora hangs curtains of upright rays, each in a few flat steps of colour.
func drawAurora(c *raster.Canvas, tick int, strength float32) {
	const rays = 96
	frame := c.Bounds()
	steps := [...]struct {
		hex     uint32
		opacity float32
	}{{0x8cffc4, 0.62}, {0x3cf0a8, 0.44}, {0x28d0b4, 0.3}, {0x4c8cdc, 0.2}, {0x9a5ce0, 0.14}}
	for curtain := range 2 {
		for i := range rays {
			sway := mad(0.055, look.Wave(i*19+curtain*520+tick/2, 1300), float32(0.018*look.Wave(i*31+tick+curtain*90, 560)))
			hem := mad(float32(curtain), -0.085, 0.215) + sway
			glow := mad(0.3, lowpoly.Noise(uint32(curtain), float32(i), float32(tick%36000)/30, 2.5), 0.75)
			tall := float32(glow * 0.034)
			left, right := float32(frame.W*float32(i)/rays), float32(frame.W*float32(i+1)/rays)
			for n, step := range steps {
				top, bottom := float32(mad(float32(-n-1), tall, hem)*frame.H), float32(mad(float32(-n), tall, hem)*frame.H)
				c.Rect(left, top, right-left, bottom-top, raster.Alpha(rgb(step.hex), step.opacity*glow*strength/float32(1+curtain)))
			}
		}
	}
}

// drawSnowfall draws flakes that slide past as the camera moves.
func drawSnowfall(c *raster.Canvas, tick int, eye raster.Vec3) {
	frame := c.Bounds()
	for i := range 90 {
		near := lowpoly.Between(0.4, 1, 20, i, 0)
		x := look.Cycle(i*7919+tick+int((1000-eye.X)*60*near), 2400)
		y := look.Cycle(int(lowpoly.Random(21, i, 0)*900)+int(float32(tick%90000)*near), 900)
		c.Circle(float32(x*frame.W), float32(y*frame.H), float32(near*frame.H/330), raster.Solid(raster.Alpha(snow, 0.6)))
	}
}
