package fogsignal

import (
	"github.com/tickshot/tickshot/gallery/internal/kit/look"
	"github.com/tickshot/tickshot/gallery/internal/kit/lowpoly"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

const fogBands = 10

// seaView draws the world. Only its camera carries over from frame to frame.
type seaView struct {
	g      *game
	camera look.Camera
	alpha  float32
	lamp   lamp
	models *models
}

func newSeaView(g *game) *seaView {
	return &seaView{g: g, camera: look.Camera{Lens: raster.Camera{FieldOfView: 0.78, Near: 1, Far: 600}, Ease: 0.16}}
}

func (*seaView) Name() string { return "sea" }

func (v *seaView) Present(alpha float32) {
	g, at := v.g, look.Moment{Tick: v.g.Now, Alpha: alpha}
	if g.Phase == paused { // the game's time stands still
		at.Alpha = 1
	}
	if g.Phase != playing {
		alpha = 1
	}
	v.alpha, v.models = alpha, theModels()
	v.lamp = lamp{sim.Lerp(g.Was.Bearing, g.Lamp.Bearing, alpha), sim.Lerp(g.Was.Reach, g.Lamp.Reach, alpha)}
	v.camera.Present(v.framing(), at)
}

func (v *seaView) Settle() { v.camera.Settle() }

func (v *seaView) framing() look.Framing {
	g := v.g
	switch g.Phase {
	case title:
		sway := spot(3, 0).Scale(look.Wave(g.Now, 1500))
		return look.Framing{Eye: v3(-13, 6, 39).Add(sway), Target: v3(13, 11, 0)}
	case won:
		return look.Framing{Eye: v3(41, 14, 31), Target: v3(23.5, 8, -10)}
	case lost:
		wreck := g.Boats[g.LastLost].At
		return look.Framing{Eye: wreck.Add(v3(7, 5, 19)), Target: wreck.Add(v3(2, 4.5, -4))}
	}
	// From seaward and to one side, so that the beam crosses the picture. The horn lifts the camera.
	pool := v.lamp.pool()
	lift := sim.Smoothstep(float32(min(g.Blast, blastTicks-g.Blast)) / 70)
	eye := pool.Add(look.Heading(v.lamp.Bearing - 0.62).Scale(sim.Lerp(34, 44, lift)))
	eye.Y = sim.Lerp(12, 20, lift)
	return look.Framing{Eye: eye, Target: pool.Scale(sim.Lerp(0.76, 0.9, lift)).Add(v3(0, 5.5, 0))}
}

// weather returns the sky and the fog: dusk, deepening to night as the fog thickens, and dawn for a win.
func (v *seaView) weather() (look.Sky, raster.Fog) {
	thick := v.g.fog()
	sky := look.Sky{
		Zenith: raster.Mix(rgb(0x242c58), rgb(0x16283c), thick), Haze: raster.Mix(rgb(0x7f86a8), rgb(0x5c7f8a), thick),
		Ambient: raster.Mix(rgb(0x7a7e9e), rgb(0x72849a), thick),
		Light:   raster.Sun{From: v3(-0.7, 0.55, 0.45), Color: raster.Mix(rgb(0x8a7068), rgb(0x485a68), thick)},
		Sun:     v3(0, -1, 0), Moon: v3(0.62, 0.42, -0.66), Dark: sim.Lerp(1, 0.5, thick),
	}
	far := sim.Lerp(128, 100, thick)
	if v.g.Phase == won {
		sky.Zenith, sky.Haze, sky.Ambient, sky.Dark, far = rgb(0x6c94c4), rgb(0xf6cdb0), rgb(0xa8a4b8), 0, 190
		sky.Light, sky.Moon = raster.Sun{From: v3(0.6, 0.45, 0.6), Color: rgb(0xa88a60)}, v3(0, -1, 0)
	}
	sky.Horizon, sky.Cloud = sky.Haze, raster.Mix(sky.Haze, sky.Zenith, 0.2)
	return sky, raster.Fog{Color: sky.Haze, Near: 20, Far: far, Bands: fogBands}
}

func (v *seaView) Draw(c *raster.Canvas) {
	g, m, cam, origin := v.g, v.models, v.camera.Now(), raster.Identity()
	sky, fog := v.weather()
	sky.Draw(c, cam, g.Now)
	c.Scene(raster.Scene{Camera: cam, Ambient: sky.Ambient, Sun: sky.Light, Fog: fog}, func() {
		c.Subject("lighthouse", func() {
			c.Mesh(m.tower, origin, raster.Material{Emissive: rgb(0x201810)})
			c.Mesh(m.glass, raster.At(lantern), raster.Material{Unlit: true, Tint: rgb(0xfff4c8)})
		})
		c.Subject("fleet", func() { v.drawBoats(c) })
		c.Subject("rocks", func() { c.Mesh(m.rocks, origin, raster.Material{}) })
		c.Mesh(m.coast, origin, raster.Material{})
		c.Mesh(m.windows, origin, raster.Material{Unlit: true})
		swell := spot(0.8, 0.5).Scale(look.Wave(g.Now, 260))
		c.Mesh(m.sea, raster.At(swell), raster.Material{})
		c.Mesh(m.surf, raster.At(v3(0, 0.31, 0).Add(swell.Scale(0.3))), veil(rgb(0xb4d0d8), 0.4))
		v.drawWakes(c)
		if g.Phase != won {
			v.drawMist(c, fog.Color)
			c.Subject("horn", func() { v.drawHorn(c) })
			c.Subject("beam", func() { v.drawBeam(c) })
		}
	})
	if g.Phase != won {
		v.drawHalos(c, cam)
	}
}

// pose places a boat: rolling on the swell, or slewed round on the rocks.
func (v *seaView) pose(i int) raster.Matrix {
	b, tick := &v.g.Boats[i], v.g.Now+50*i
	m := lowpoly.Sized(raster.At(b.At.Add(b.velocity().Scale(v.alpha-1))).RotateY(b.Heading), 1.15)
	if b.Voyage == wrecked {
		return m.Translate(v3(0, 0.4, 0.3)).RotateY(-2).RotateX(-0.4).RotateZ(0.25)
	}
	return m.RotateZ(0.08 * look.Wave(tick, 170)).RotateX(0.05 * look.Wave(tick, 115))
}

func (b *boat) inSight() bool { return b.Voyage != expected && b.Voyage != strayed }

func (v *seaView) drawBoats(c *raster.Canvas) {
	for i, b := range v.g.Boats {
		if !b.inSight() {
			continue
		}
		var material raster.Material
		if b.Led || b.Voyage == wrecked {
			material.Emissive = rgb(0x382810)
		}
		name := "boat"
		if b.Voyage == wrecked {
			name = "wreck"
		}
		c.Subject(name, func() { c.Mesh(v.models.boats[i], v.pose(i), material) })
	}
}
