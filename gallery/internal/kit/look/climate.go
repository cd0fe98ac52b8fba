package look

import (
	"image/color"
	"math"

	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// A Palette is the colours of one hour, each written as 0xRRGGBB.
type Palette struct {
	Hour                 float32
	Zenith, Horizon      uint32
	Haze, Cloud          uint32
	Ambient, Directional uint32
}

// A Climate is a day's palettes in order of their hours. The last runs on into the first.
type Climate []Palette

// Fair is a clear day with a golden evening and a moonlit night.
func Fair() Climate {
	return Climate{
		{4.5, 0x070d2b, 0x27407a, 0x1b2f60, 0x2b3b6c, 0x334273, 0x3c4c78},
		{6.2, 0x5568b4, 0xffc2a0, 0xc9a2b4, 0xffd9cf, 0x8b83a8, 0xb08460},
		{7, 0x4a9ae4, 0xf2f0dc, 0xa9d2e2, 0xffffff, 0xa0a6bc, 0x9c8458},
		{10, 0x2f8be4, 0xc9edf7, 0x95cdea, 0xffffff, 0x9ca6bc, 0x726848},
		{15, 0x2f8be4, 0xc9edf7, 0x95cdea, 0xffffff, 0x9ca6bc, 0x766a4a},
		{17.2, 0x4f92ea, 0xffeecb, 0xe8cdb0, 0xfff4e0, 0x9a96b4, 0xb88c50},
		{18.2, 0x4c4a9c, 0xffa565, 0xc9808a, 0xffb9a0, 0x86749e, 0xd07c48},
		{19.3, 0x1b2160, 0xb8607e, 0x5a4380, 0x6d5190, 0x4d4c80, 0x484068},
		{20.5, 0x070d2b, 0x27407a, 0x1b2f60, 0x2b3b6c, 0x334273, 0x3c4c78},
	}
}

// The sun rises along x, passes over z at noon, and sets along -x.
const (
	sunrise = 5.6
	sunset  = 18.7
)

// A Sky is the light of one moment.
type Sky struct {
	Zenith, Horizon color.NRGBA
	Haze, Cloud     color.NRGBA // Haze is the colour to give fog
	Ambient         color.NRGBA
	Light           raster.Sun  // the sun by day and the moon by night, never very low
	Sun, Moon       raster.Vec3 // the directions of their discs
	Dark            float32     // 0 by day and 1 by night
}

// At returns the sky at a world time.
func (c Climate) At(t sim.Time) Sky {
	hour := float32(t.OfDay().Hours())
	from, to := c[len(c)-1], c[0]
	for i, p := range c {
		if p.Hour <= hour {
			from, to = p, c[(i+1)%len(c)]
		}
	}
	part := hoursFrom(from.Hour, hour) / hoursFrom(from.Hour, to.Hour)
	mix := func(a, b uint32) color.NRGBA { return raster.Mix(raster.RGB(a), raster.RGB(b), part) }

	day := (hour - sunrise) / (sunset - sunrise)
	night := (hoursFrom(12, hour) - (sunset - 12)) / hoursFrom(sunset, sunrise)
	s := Sky{
		Zenith: mix(from.Zenith, to.Zenith), Horizon: mix(from.Horizon, to.Horizon),
		Haze: mix(from.Haze, to.Haze), Cloud: mix(from.Cloud, to.Cloud), Ambient: mix(from.Ambient, to.Ambient),
		Sun: arc(day, 0.75, 0.8), Moon: arc(night, 0.22, 1.5),
		Dark: sim.Smoothstep(max(sunrise+0.4-hour, hour-sunset+0.4) / 1.5),
	}
	// The light swings from the sun to the moon through the twilight.
	s.Light = raster.Sun{From: s.Sun.Lerp(s.Moon, s.Dark), Color: mix(from.Directional, to.Directional)}
	s.Light.From.Y = max(s.Light.From.Y, 0) + 0.6
	s.Light.From = s.Light.From.Unit()
	return s
}

func hoursFrom(from, to float32) float32 {
	if to < from {
		return to + 24 - from
	}
	return to - from
}

// arc returns the direction of a body that rises at 0 and sets at 1.
func arc(part, height, south float32) raster.Vec3 {
	angle := sim.Clamp(part, -0.2, 1.2) * math.Pi
	return raster.V3(sim.Cos(angle), sim.Sin(angle)*height, sim.Sin(angle)*south).Unit()
}

// Scene returns a scene lit by the sky, in bands, with haze between two depths.
func (s Sky) Scene(cam raster.Camera, hazeNear, hazeFar float32) raster.Scene {
	return raster.Scene{
		Camera: cam, Ambient: s.Ambient, Sun: s.Light, Bands: 10,
		Fog: raster.Fog{Color: s.Haze, Near: hazeNear, Far: hazeFar, Bands: 10},
	}
}
