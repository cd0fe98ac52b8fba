package acornrooftops

import (
	"math"

	"github.com/tickshot/tickshot/gallery/internal/kit/platformer"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/raster"
)

// town is the view of the street and all that is behind it.
type town struct {
	game  *game
	pass  harness.Pass
	alpha float32
}

func (*town) Name() string { return "town" }

func (t *town) Layout(pass harness.Pass) { t.pass = pass }

func (t *town) Present(alpha float32) { t.alpha = alpha }

// zoom is the number of pixels in a texel: as many as fill the screen.
func (t *town) zoom() float32 {
	return max(float32(t.pass.Width)/viewWidth, float32(t.pass.Height)/viewHeight)
}

// snap rounds to a whole pixel. Things move by less than a texel, and stay crisp.
func (t *town) snap(texels float32) float32 {
	return float32(math.Round(float64(float32(texels*t.zoom())))) / t.zoom()
}

func (t *town) Draw(c *raster.Canvas) {
	g := t.game
	b := brush{c, g.street().light}
	c.Push()
	defer c.Pop()
	c.Scale(t.zoom()/t.pass.Scale, t.zoom()/t.pass.Scale)
	c.Translate(t.snap(float32((float32(t.pass.Width)/t.zoom()-viewWidth)/2)), t.snap(float32((float32(t.pass.Height)/t.zoom()-viewHeight)/2)))
	x, y := g.Camera.Between(t.alpha)
	b.sky(g.Now)
	for _, l := range layers {
		along := float32((x+float32(g.Street*streetLength))*l.speed) + float32((float32(g.Now)+t.alpha)*l.drift)
		c.Push()
		c.Translate(-t.snap(along), -t.snap(float32((y-50)*l.speed)))
		for n := int(along)/l.pitch - 1; n <= (int(along)+viewWidth)/l.pitch+1; n++ {
			l.draw(b, n*l.pitch, n)
		}
		c.Pop()
	}
	c.Translate(-t.snap(x), -t.snap(y))
	t.drawStreet(b, int(x))
	t.drawAnimals(c)
	c.Subject("squirrel", func() { t.drawSquirrel(c) })
}

func (t *town) drawStreet(b brush, left int) {
	g, s := t.game, t.game.street()
	shows := func(x, w int) bool { return x+w+24 > left && x-24 < left+viewWidth }
	for _, l := range s.lines {
		b.washing(l, g.Now)
	}
	for _, a := range s.awnings {
		b.awning(a)
	}
	for i, h := range s.houses {
		if shows(h.x, h.w) {
			b.house(h, i+2*g.Street)
		}
	}
	for _, c := range s.chimneys {
		if !shows(c.x, chimneyWidth) {
			continue
		}
		if c.steams {
			b.Subject("steam", func() { b.steam(c, g.Now) })
		}
		b.chimney(c)
	}
	if shows(oakX-40, 80) {
		b.Subject("oak", func() { b.oak(s.oak(), g.Acorns >= toll) })
	}
	b.Subject("acorns", func() {
		for i, a := range s.acorns {
			if g.Dash.Taken>>i&1 == 0 {
				bob := abs((g.Now/10+i)%4 - 2)
				art().acorn.draw(b.Canvas, float32(a.X), float32(a.Y+4+bob), false)
			}
		}
	})
}

func (t *town) drawAnimals(c *raster.Canvas) {
	g, alpha := t.game, t.alpha
	if g.Phase != playing || g.Since == g.Now {
		alpha = 1 // the dash's clock stood still
	}
	now := g.Dash.Time
	draw := func(subject string, animals []patrol, frames [2]sprite) {
		c.Subject(subject, func() {
			for _, p := range animals {
				track := platformer.Track{Pos: p.at(now), Was: p.at(max(0, now-1))}
				x, y := track.Between(alpha)
				frames[now/9%2].draw(c, t.snap(x), t.snap(y), track.Pos.X < track.Was.X)
			}
		})
	}
	draw("cats", g.street().cats, art().cat)
	draw("pigeons", g.street().pigeons, art().pigeon)
}

func (t *town) drawSquirrel(c *raster.Canvas) {
	g, q := t.game, &t.game.Dash.Squirrel
	pose := art().sit
	switch {
	case g.Phase == cleared || g.Phase == won:
	case q.Gliding && !q.Grounded:
		pose = art().glide
	case !q.Grounded:
		pose = art().leap
	case q.Vel.X != 0:
		pose = art().run[g.Dash.Time/6%2]
	}
	if (g.Phase == hurt || q.Safe > stompTicks) && g.Now/5%2 == 0 {
		c.Fade(0.45)
	}
	x, y := q.Between(t.alpha)
	pose.draw(c, t.snap(x), t.snap(y), q.FacingLeft)
}
