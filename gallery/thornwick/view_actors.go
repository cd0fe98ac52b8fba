package thornwick

import (
	"math"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/gallery/internal/kit/look"
	"github.com/tickshot/tickshot/gallery/internal/kit/lowpoly"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// living keeps people and animals easy to make out after dark.
func (v *worldView) living() raster.Material {
	return raster.Material{Emissive: lowpoly.Shade(rgb(0x281c14), v.sky.Dark)}
}

func (v *worldView) drawPerson(c *raster.Canvas, figure *actors.Figure, a *actors.Actor) (hand raster.Vec3) {
	_, m := a.Shown(v.alpha, level)
	v.castShadow(c, v.models.pillar, m)
	return figure.Draw(c, m, a.Pose, v.living())
}

func (v *worldView) drawPeople(c *raster.Canvas) {
	g := v.g
	c.Subject("player", func() {
		hand := v.drawPerson(c, v.models.traveller, &g.Player)
		if g.Taper > 0 {
			c.Mesh(v.models.flame, lowpoly.Sized(raster.At(hand), 0.5*look.Flicker(g.Now, 9)), glowing(0xffd860))
		}
	})
	sight := look.SightOf(v.camera.Now(), c.Bounds())
	playerAhead, _ := sight.Place(v3(g.Player.At.X, 0, g.Player.At.Z))
	for i := range g.Folk {
		a, subject := &g.Folk[i], "villagers"
		p := v3(a.At.X, 0, a.At.Z)
		// A close-up leaves out whoever stands in front of it.
		if ahead, _ := sight.Place(p); !sight.Sees(p, 4) || (g.Phase == talking && i != g.Talk.With || g.Phase == lost) && ahead < playerAhead+0.8 {
			continue
		}
		if i < len(cast) {
			subject = cast[i].trade
		}
		c.Subject(subject, func() { v.drawPerson(c, v.models.folk[i], a) })
		if g.Phase == playing && g.wantsAWord(i) {
			v.drawMarker(c, a.At, 2.4)
		}
	}
}

// drawMarker hangs a gem over whatever the player should go to.
func (v *worldView) drawMarker(c *raster.Canvas, s spot, height float32) {
	m := at(s.X, height+float32(0.08*look.Wave(v.g.Now, 70)), s.Z).RotateY(look.Cycle(v.g.Now, 180) * (2 * math.Pi))
	c.Mesh(v.models.gem, m, raster.Material{Tint: rgb(0x907820), Emissive: rgb(0xb08010)})
}

func (v *worldView) drawAnimals(c *raster.Canvas) {
	g, coat := v.g, raster.Material{Emissive: rgb(0x201c18)}
	c.Subject("sheep", func() {
		for i := range g.Flock {
			s := &g.Flock[i]
			_, m := s.Shown(v.alpha, level)
			v.castShadow(c, v.models.sheep, m)
			c.Mesh(v.models.sheep, m, coat)
			swing := sim.Sin(s.Pose.Stride*2) * s.Pose.Gait * 0.5
			for _, leg := range [4]spot{xz(1, 1), xz(1, -1), xz(-1, 1), xz(-1, -1)} {
				c.Mesh(v.models.hoof, moved(m, leg.X*0.22, 0.5, leg.Z*0.36).RotateX(swing*leg.X*leg.Z), raster.Material{})
			}
			if g.Quests.Flock == begun && !s.Following && !s.Penned {
				v.drawMarker(c, s.At, 1.6)
			}
		}
	})
	c.Subject("geese", func() {
		for i := range g.Geese {
			goose := &g.Geese[i]
			_, m := goose.Shown(v.alpha, level)
			m = lowpoly.Sized(m, 1.15).RotateZ(sim.Sin(goose.Pose.Stride*4) * goose.Pose.Gait * 0.1)
			v.castShadow(c, v.models.goose, m)
			c.Mesh(v.models.goose, m, coat)
			if _, cross := goose.Memory.Recall(); !cross && goose.Pose.Action != actors.Strike {
				continue
			}
			flap := 0.9 + float32(0.35*look.Wave(g.Now+i*5, 16))
			for _, side := range [2]float32{-1, 1} {
				c.Mesh(v.models.wing, moved(m, side*0.2, 0.6, 0).RotateZ(-side*flap), coat)
			}
		}
	})
}

func (v *worldView) drawApples(c *raster.Canvas) {
	for i, s := range windfalls {
		if v.g.Picked[i] {
			continue
		}
		c.Mesh(v.models.ball, lowpoly.Sized(at(s.X, 0.2, s.Z), 0.23), raster.Material{Tint: rgb(0xe0302a), Emissive: rgb(0x280400)})
		if v.g.Quests.Apples == begun {
			v.drawMarker(c, s, 0.7)
		}
	}
}
