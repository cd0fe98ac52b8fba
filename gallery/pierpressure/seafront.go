package pierpressure

import (
	"image/color"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

const horizon = 214

// seafront draws the world from the sim alone, and keeps nothing between frames.
type seafront struct {
	game          *game
	width, height float32 // of the screen, in points
}

func (*seafront) Name() string { return "seafront" }

func (s *seafront) Layout(pass harness.Pass) { s.width, s.height = pass.Points() }

// Locate implements [harness.Locator]. The world fills the screen.
func (s *seafront) Locate(x, y float32) (worldX, worldY float32, ok bool) {
	return x * worldW / s.width, y * worldH / s.height, true
}

// A mood is the colours of a time of day.
type mood struct{ zenith, haze, shallows, deep, light color.NRGBA }

func newMood(zenith, haze, shallows, deep, light uint32) mood {
	return mood{raster.RGB(zenith), raster.RGB(haze), raster.RGB(shallows), raster.RGB(deep), raster.RGB(light)}
}

var (
	fine    = newMood(0x38b6d8, 0xe6f7e4, 0x4fd0c8, 0x14709a, white)
	drizzle = newMood(0x55657f, 0xb9c6cc, 0x6f9ba3, 0x2f566b, 0xc8d2e0)
	sunset  = newMood(0x5b4a9e, 0xffb060, 0xe8907a, 0x4a3f86, 0xffcdb4)
	night   = newMood(0x0b1038, 0x3d3580, 0x27306e, 0x0b1238, 0x5860a0)
)

func (m mood) towards(n mood, part, whole int) mood {
	t := sim.Clamp(float32(part)/float32(whole), 0, 1)
	return mood{
		raster.Mix(m.zenith, n.zenith, t), raster.Mix(m.haze, n.haze, t), raster.Mix(m.shallows, n.shallows, t),
		raster.Mix(m.deep, n.deep, t), raster.Mix(m.light, n.light, t),
	}
}

// showpiece is the pier in full swing, which stands behind the title.
var showpiece = func() *game {
	g := newGame(3)
	for i := range g.Stalls {
		g.Stalls[i] = stall{Trade: trade(i + 1), Stock: shelfSize - i}
	}
	for i := range 20 {
		g.Visitors = append(g.Visitors, visitor{X: 100 + i*25 + scatter(i, 16), Heading: 1 - i%2*2, Look: scatter(i, 840), Bought: trade(i % 6)})
	}
	g.Clock.Skip(8 * sim.Hour)
	return g
}()

func (s *seafront) Draw(c *raster.Canvas) {
	g := s.game
	if g.Phase <= naming {
		g = showpiece
	}
	minute := int((g.Clock.Now() - sim.At(g.Day, 0, 0)) / sim.Minute)
	m := fine.towards(sunset, minute-17*60, 120)
	if g.today().wet {
		m = drizzle
	}
	m = m.towards(night, minute-20*60, 75)
	b := brush{Canvas: c, light: m.light, step: stepAt(g.Clock.Now()), dark: minute >= 21*60}

	c.Push()
	c.Scale(c.Bounds().W/worldW, c.Bounds().H/worldH)
	b.sky(m, minute, g.today().wet)
	if g.Phase == won {
		c.Subject("fireworks", func() { b.fireworks(g.Now) })
	}
	b.sea(m)
	b.headland()
	c.Subject("wheel", b.wheel)
	b.pier()
	c.Subject("illuminations", b.festoons)
	b.gate()
	b.helterSkelter()
	for i, st := range g.Stalls {
		c.Subject(plotIDs[i], func() { b.at(plotX(i), deckY, 1, func() { b.lit(0.7).stall(st) }) })
		if g.Phase == playing {
			c.Control(plotIDs[i], box(plotX(i)-plotWidth/2+2, roofY, plotWidth-4, deckY-roofY))
		}
	}
	c.Subject("crowd", func() { b.lit(0.55).crowd(g.Visitors, g.today().wet) })
	c.Subject("porter", func() { b.at(g.Porter.X, deckY+25, g.Porter.Heading, func() { b.lit(0.8).porter(g.Porter) }) })
	if g.today().wet {
		b.rain()
	}
	c.Pop()
}

func (b brush) wash(top, bottom, bands int, from, to color.NRGBA) {
	fade := raster.Linear(point(0, top), point(0, bottom), raster.Stop{At: 0, Color: from}, raster.Stop{At: 1, Color: to})
	b.FillBox(box(0, top, worldW, bottom-top), fade.Banded(bands))
}

func (b brush) sky(m mood, minute int, wet bool) {
	b.wash(0, horizon, 11, m.zenith, m.haze)
	switch {
	case b.dark && !wet:
		for i := range 60 {
			b.lit(0.8).rect(white, scatter(i, worldW), scatter(i+99, 160), 1, 1)
		}
		b.lamp(cream, 236, 84, 9)
	case !b.dark && !wet:
		x, y := 200+(minute-540)/2, 70+(minute-840)*(minute-840)/1700
		b.Subject("sun", func() {
			b.Circle(float32(x), float32(y), 30, raster.Solid(raster.Alpha(raster.RGB(bulb), 0.3)))
			b.Circle(float32(x), float32(y), 20, raster.Solid(raster.RGB(bulb)))
		})
	}
	clouds, tone := 5, uint32(white)
	if wet {
		clouds, tone = 11, 0xaab4c4
	}
	if b.dark {
		tone = 0x8880b0
	}
	for i := range clouds {
		x, y := (i*157+b.step/12)%(worldW+120)-100, 52+scatter(i+7, 80)
		b.pill(tone, x, y, 84, 13)
		b.pill(tone, x+12, y-9, 36, 20)
		b.pill(tone, x+34, y-15, 30, 26)
	}
}

func (b brush) sea(m mood) {
	b.wash(horizon, worldH, 8, m.shallows, m.deep)
	foam := raster.Solid(raster.Mix(m.shallows, m.haze, 0.35))
	for i := range 46 {
		y := horizon + 6 + scatter(i, 138)
		b.RoundBox(box((scatter(i+50, 700)+b.step/8)%700-40, y, 8+(y-horizon)/6, 2), 1, foam)
	}
	b.at((b.step/6+260)%720-40, 338, 1, func() {
		b.poly(red, -20, 0, 22, 0, 14, 8, -15, 8)
		b.poly(cream, 1, -32, 19, -3, 1, -3)
		b.poly(gold, -1, -26, -1, -3, -16, -3)
	})
}

func (b brush) headland() {
	b.poly(0xf1ead8, 0, 160, 150, 178, 196, 190, 212, horizon+2, 0, horizon+2)
	b.poly(0x6fb86a, 0, 132, 60, 138, 130, 160, 196, 190, 120, 184, 0, 190)
	for i := range 7 {
		x, y := 4+i*17, 136+i*i*2/3
		b.rect(brights[(i+3)%len(brights)], x, y, 13, 13)
		b.poly(oak, x-1, y, x+6, y-6, x+14, y)
		b.lit(1).rect(bulb, x+5, y+4, 3, 4)
	}
}

func (b brush) fireworks(now int) {
	for i := range 5 {
		x, y, r := 330+i*64, 36+scatter(i+3, 60), 16+(now/3+i*7)%20
		for ray := range 15 {
			x0, y0 := polar(r/2, ray*24)
			x1, y1 := polar(r, ray*24)
			b.lit(1).line(brights[i], 1.2, x+x0, y+y0, x+x1, y+y1)
			b.lit(1).disc(bulb, x+x1, y+y1, 1)
		}
	}
}

func (b brush) rain() {
	for i := range 110 {
		x, y := scatter(i, worldW), (scatter(i+200, worldH)+b.step*5)%worldH
		b.line(0xe4f0ff, 0.6, x, y, x-2, y+9)
	}
}
