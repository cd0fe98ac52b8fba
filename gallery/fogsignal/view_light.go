package fogsignal

import (
	"image/color"

	"github.com/tickshot/tickshot/gallery/internal/kit/look"
	"github.com/tickshot/tickshot/gallery/internal/kit/lowpoly"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// waterline is just above the highest swell, for what lies flat on the sea.
const waterline = 0.34

func veil(col color.NRGBA, opacity float32) raster.Material {
	return raster.Material{Tint: raster.Alpha(col, opacity), Unlit: true, Surface: raster.SurfaceBlended}
}

func shine(col color.NRGBA, opacity float32) raster.Material {
	return raster.Material{Tint: raster.Alpha(col, opacity), Unlit: true, Surface: raster.SurfaceAdditive}
}

func afloat(p raster.Vec3, radius float32) raster.Matrix {
	return lowpoly.Sized(at(p.X, waterline, p.Z), radius)
}

// drawBeam nests cones of light, so that the beam brightens in bands towards its core.
func (v *seaView) drawBeam(c *raster.Canvas) {
	m, pool, sight := v.models, v.lamp.pool(), v.g.sight()
	if v.g.Phase == title {
		// Before the watch, the lamp sweeps the horizon both ways.
		ray := look.Heading(1.25 + float32(0.3*look.Wave(v.g.Now, 900))).Scale(75)
		for _, end := range []raster.Vec3{lantern.Add(ray), lantern.Sub(ray)} {
			v.drawCones(c, end, 9)
		}
		return
	}
	c.Mesh(m.ring, afloat(pool, sight), shine(lampColor, 0.2))
	for _, part := range [...]float32{0.66, 0.48, 0.28} {
		c.Mesh(m.disc, afloat(pool, part*sight), shine(rgb(0xffb050), 0.17))
	}
	// The cones run on under the water, which cuts them off.
	v.drawCones(c, lantern.Lerp(pool, 1.2), 0.28*sight)
}

func (v *seaView) drawCones(c *raster.Canvas, end raster.Vec3, radius float32) {
	for _, part := range [...]float32{1, 0.66, 0.32} {
		width := part * radius
		c.Mesh(v.models.cone, lowpoly.Along(lantern, end).Scale(v3(width, 1, width)), shine(rgb(0xffc868), 0.2))
	}
}

// drawHorn spreads rings of sound over the water.
func (v *seaView) drawHorn(c *raster.Canvas) {
	if v.g.Blast == 0 {
		return
	}
	for i := range 5 {
		if age := blastTicks - v.g.Blast - 26*i; age > 0 && age < 190 {
			t := float32(age) / 190
			c.Mesh(v.models.ring, afloat(raster.Vec3{}, sim.Lerp(stackRadius, chartRadius, t)), veil(rgb(0xdff6ff), sim.Lerp(0.8, 0, t)))
		}
	}
}

func (v *seaView) drawWakes(c *raster.Canvas) {
	for _, b := range v.g.Boats {
		if b.inSight() && b.Speed > 0.01 {
			c.Mesh(v.models.wake, afloat(b.At, 1.15).RotateY(b.Heading), veil(rgb(0xdff0f0), 5*b.Speed))
		}
	}
}

// drawMist drifts thin banks of fog along the coast. They share one colour, so their order hardly shows.
func (v *seaView) drawMist(c *raster.Canvas, haze color.NRGBA) {
	const banks, lap = 14, 14_000
	material := veil(raster.Mix(haze, rgb(0xffffff), 0.22), sim.Lerp(0.12, 0.2, v.g.fog()))
	for i := range banks {
		x := sim.Lerp(-110, 130, look.Cycle(v.g.Now+i*lap/banks, lap))
		size := v3(lowpoly.Between(14, 26, 20, i, 0), lowpoly.Between(0.9, 1.6, 20, i, 1), 4)
		c.Mesh(v.models.ball, at(x, lowpoly.Between(1, 5, 20, i, 2), lowpoly.Between(-16, 26, 20, i, 3)).Scale(size), material)
	}
}

// drawHalos puts a glow round each light. It is drawn over the scene, because lights carry through fog.
func (v *seaView) drawHalos(c *raster.Canvas, cam raster.Camera) {
	frame := c.Bounds()
	halo := func(light raster.Vec3, radius float32, col color.NRGBA) {
		p, ok := cam.Project(light, frame)
		if !ok {
			return
		}
		size := radius * frame.H / max(20, distance(light, cam.Eye))
		for _, step := range [...][2]float32{{1, 0.1}, {0.62, 0.18}, {0.3, 0.7}} {
			c.Circle(p.X, p.Y, float32(size*step[0]), raster.Solid(raster.Alpha(col, step[1])))
		}
	}
	c.Push()
	defer c.Pop()
	c.SetBlend(raster.BlendAdd)
	c.Subject("lighthouse", func() { halo(lantern, 5.5, lampColor) })
	for i, head := range moleHeads {
		halo(head, 2, rgb(moleLights[i]))
	}
	for i, b := range v.g.Boats {
		if !b.inSight() {
			continue
		}
		col := lampColor
		if b.Voyage == wrecked {
			col = rgb(0xff4030)
		}
		halo(v.pose(i).Apply(masthead(fleet[i].rig)), 1.2, col)
	}
}
