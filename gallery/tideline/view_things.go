package tideline

import (
	"math"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/gallery/internal/kit/look"
	"github.com/tickshot/tickshot/gallery/internal/kit/lowpoly"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// figureGlow keeps the living easy to make out in the dark.
func (v *worldView) figureGlow() raster.Material {
	return raster.Material{Emissive: lowpoly.Shade(rgb(0x30201a), v.sky.Dark)}
}

func (v *worldView) drawCastaway(c *raster.Canvas) {
	a := &v.g.Player.Actor
	_, m := a.Shown(v.alpha, v.g.isle.ground.At)
	c.Subject("player", func() {
		v.models.castaway.Draw(c, m, a.Pose, v.figureGlow())
		// Limbs overlap in the shadow, so each is faint.
		shade := v.shade()
		shade.Tint = raster.Alpha(shade.Tint, 0.6)
		v.models.castaway.Draw(c, v.shadow(m), a.Pose, shade)
	})
}

func (v *worldView) drawCrabs(c *raster.Canvas) {
	c.Subject("crabs", func() {
		for i := range v.g.Crabs {
			crab := &v.g.Crabs[i]
			p, m := crab.Shown(v.alpha, v.g.isle.ground.At)
			if !v.sight.Sees(p, 1.5) {
				continue
			}
			m = lowpoly.Sized(m, 0.85)
			c.Mesh(v.models.crab, v.shadow(m), v.shade())
			m = m.RotateZ(sim.Sin(crab.Pose.Stride*4) * crab.Pose.Gait * 0.07)
			c.Mesh(v.models.crab, m, v.figureGlow())
			eyes, raised := raster.Material{}, float32(0.1)
			if _, hunting := crab.Memory.Recall(); hunting {
				eyes.Emissive, raised = rgb(0xffe040), 0.75
			}
			if crab.Pose.Action == actors.Strike {
				raised = 1.2 * look.Cycle(crab.Pose.Age, pinchTicks)
			}
			c.Mesh(v.models.crabEyes, m, eyes)
			for _, side := range [2]float32{-1, 1} {
				c.Mesh(v.models.claw, m.Translate(v3(side*0.36, 0.32, 0.2)).RotateY(side*0.3).RotateX(-raised), v.figureGlow())
			}
		}
	})
}

func (v *worldView) drawLandmarks(c *raster.Canvas) {
	g := v.g
	c.Subject("wreck", func() {
		c.Mesh(v.models.wreck, raster.At(g.isle.on(g.isle.wreck)), raster.Material{Emissive: lowpoly.Shade(rgb(0x181008), 1-v.sky.Dark)})
	})
	c.Subject("beacon", func() {
		m := raster.At(g.isle.on(g.isle.beacon))
		c.Mesh(v.models.beacon, m, raster.Material{})
		c.Mesh(v.models.beacon, v.shadow(m), v.shade())
	})
	if !g.shipInSight() {
		return
	}
	// The ship lies off the bay until it sees the beacon, and then stands in.
	offing, anchorage := v3(250, 0, 368), v3(194, 0, 342)
	p := offing.Lerp(anchorage, sim.Smoothstep(float32(g.Signal)/sailTicks))
	p.Y = seaLevel(g.Clock.Now())
	m := raster.At(p).RotateY(-1.5).RotateZ(0.04 * look.Wave(g.Now, 230))
	c.Subject("ship", func() { c.Mesh(v.models.ship, lowpoly.Sized(m, 1.7), raster.Material{Emissive: rgb(0x30281c)}) })
}

func (v *worldView) drawGulls(c *raster.Canvas) {
	if v.sky.Dark > 0.5 {
		return
	}
	v.scratch = v.scratch[:0]
	for i := range 5 {
		tick := v.g.Now + i*370
		centre := v.g.isle.on(v.g.isle.wreck).Add(v3(float32(i*3-14), float32(7+i%3), float32(i)))
		m := raster.At(centre).RotateY(look.Cycle(tick, 900+i*60) * (2 * math.Pi)).Translate(v3(float32(-6-i), 0, 0)).RotateZ(-0.25)
		v.scratch = append(v.scratch, raster.Instance{Matrix: m.Scale(v3(0.8, 1+float32(0.6*look.Wave(tick, 50)), 0.8))})
	}
	v.instances(c, v.models.gull, v.scratch, raster.Material{Emissive: rgb(0x505050)})
}

func (v *worldView) drawFires(c *raster.Canvas) {
	g := v.g
	for i, f := range g.Fires {
		c.Subject("campfire", func() {
			m := raster.At(g.isle.on(f.At))
			c.Mesh(v.models.hearth, m, raster.Material{Emissive: rgb(0x241004)})
			v.drawFlames(c, m.Translate(v3(0, 0.12, 0)), i, false)
		})
	}
	if g.Signal > 0 {
		c.Subject("beacon", func() {
			v.drawFlames(c, lowpoly.Sized(raster.At(g.isle.on(g.isle.beacon).Add(v3(0, beaconHeight-0.2, 0))), 1.9), -1, true)
		})
	}
}

func (v *worldView) drawFlames(c *raster.Canvas, m raster.Matrix, id int, smoky bool) {
	now := v.g.Now
	wind := look.Wind(now, m.Apply(raster.Vec3{}))
	glowing := func(hex uint32) raster.Material { return raster.Material{Tint: rgb(hex), Unlit: true} }
	tongue := func(n int, offset raster.Vec3, width, height float32, hex uint32) {
		flicker := look.Flicker(now, id*16+n)
		shape := m.Translate(offset).Scale(v3(width, height*flicker*flicker, width))
		c.Mesh(v.models.flame, look.Lean(shape, float32(0.12*wind)), glowing(hex))
	}
	tongue(0, raster.Vec3{}, 1.1, 1.35, 0xff7a24)
	for n := range 5 {
		tongue(1+n, lowpoly.Around(n, 5).Scale(0.17), 0.8, 0.85, 0xffab30)
		tongue(6+n, lowpoly.Around(2*n+1, 10).Scale(0.27), 0.55, 0.5, 0xffe680)
	}
	for n := range 7 {
		life := look.Cycle(now+n*13, 91)
		drift := v3(lowpoly.Between(-0.5, 0.5, 16, n, 0), 1.7, lowpoly.Between(-0.5, 0.5, 16, n, 1))
		c.Mesh(v.models.puff, lowpoly.Sized(m.Translate(drift.Scale(life).Add(v3(0, 0.9, 0))), 0.04*(1.3-life)), glowing(0xffd060))
	}
	if !smoky {
		return
	}
	for n := range 8 {
		life := look.Cycle(now+n*25, 200)
		puff := m.Translate(v3(life*life, 2.3*life, 2.6*life*life).Add(v3(lowpoly.Between(-0.15, 0.15, 17, n, 0), 1.3, 0))).RotateY(float32(n))
		c.Mesh(v.models.puff, lowpoly.Sized(puff, 0.14+float32(0.42*sim.Sin(life*2.9))), raster.Material{Tint: raster.Mix(rgb(0x6a6670), rgb(0xe8e4e4), life), Emissive: rgb(0x202020)})
	}
}
