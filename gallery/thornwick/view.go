package thornwick

import (
	"math"

	"github.com/tickshot/tickshot/gallery/internal/kit/look"
	"github.com/tickshot/tickshot/gallery/internal/kit/lowpoly"
	"github.com/tickshot/tickshot/raster"
)

// autumn is a low, golden afternoon that turns to a violet night.
var autumn = look.Climate{
	{Hour: 5, Zenith: 0x120e34, Horizon: 0x44407c, Haze: 0x2c2c5c, Cloud: 0x3c386c, Ambient: 0x484c80, Directional: 0x303860},
	{Hour: 14, Zenith: 0x58a0c8, Horizon: 0xf8ecd0, Haze: 0xd8d8c0, Cloud: 0xfffaf0, Ambient: 0xa4a0ac, Directional: 0x807050},
	{Hour: 17.2, Zenith: 0x6494c4, Horizon: 0xffdca0, Haze: 0xf0cc9c, Cloud: 0xfff0d8, Ambient: 0xa898a4, Directional: 0xa88450},
	{Hour: 18.4, Zenith: 0x584c98, Horizon: 0xffa070, Haze: 0xc88484, Cloud: 0xffc0a0, Ambient: 0x907c9c, Directional: 0xb07044},
	{Hour: 19.4, Zenith: 0x241c5c, Horizon: 0xb05c84, Haze: 0x5c4078, Cloud: 0x6c4c88, Ambient: 0x585084, Directional: 0x383458},
	{Hour: 21, Zenith: 0x120e34, Horizon: 0x44407c, Haze: 0x2c2c5c, Cloud: 0x3c386c, Ambient: 0x484c80, Directional: 0x303860},
}

// worldView draws the village. Only the camera and the lights carry over from
// frame to frame, until they are settled.
type worldView struct {
	g       *game
	camera  look.Camera
	lights  *look.Pool
	alpha   float32
	sky     look.Sky
	models  *models
	sources []look.Source
}

func newWorldView(g *game) *worldView {
	return &worldView{g: g, camera: look.Camera{Lens: raster.Camera{FieldOfView: 0.72, Near: 1, Far: 400}, Ease: 0.1}, lights: look.NewPool(6)}
}

func (*worldView) Name() string { return "world" }

func level(_, _ float32) float32 { return 0 }

func (v *worldView) Present(alpha float32) {
	v.alpha, v.sky, v.models = alpha, autumn.At(v.g.Clock.Now()), theModels()
	if v.g.Phase == journal {
		v.alpha = 1 // nobody is moving
	}
	player, _ := v.g.Player.Shown(v.alpha, level)
	framing := v.framing(player)
	cut := v.camera.Present(framing, look.Moment{Tick: v.g.Now, Alpha: alpha, Subject: player})
	v.lights.Present(framing.Target, v.flames())
	if cut {
		v.Settle()
	}
}

func (v *worldView) Settle() {
	v.camera.Settle()
	v.lights.Settle()
}

// framing always looks north. Beside a panel, what matters stands to the right.
func (v *worldView) framing(player raster.Vec3) look.Framing {
	switch v.g.Phase {
	case title:
		return look.Behind(v3(-3, 4.2, -4), math.Pi+0.08, 27, 4.6)
	case talking:
		speaker := v.g.Folk[v.g.Talk.With].At
		return look.Behind(v3(speaker.X-3.5, 1.9, speaker.Z), math.Pi, 8.5, 1.1)
	case won:
		return look.Behind(v3(-3.6, 2.6, 1), math.Pi, 18, 3.4)
	case lost:
		return look.Behind(player.Add(v3(-2.4, 2, 0)), math.Pi, 10, 1.3)
	}
	return look.Behind(player.Add(v3(0, 2.2, -1)), math.Pi, 15, 3.6)
}

func (v *worldView) flames() []look.Source {
	v.sources = v.sources[:0]
	burn := func(id int, s spot, height, reach, strength float32) {
		strength *= (0.15 + v.sky.Dark) * look.Flicker(v.g.Now, id)
		v.sources = append(v.sources, look.Source{ID: id, Light: raster.Light{Position: v3(s.X, height, s.Z), Range: reach, Color: rgb(0xffa040), Strength: strength}})
	}
	for i, l := range lampposts {
		if v.g.Lit[i] {
			burn(i, l, lampHeight+0.3, 7, 1)
		}
	}
	if v.g.Phase == won {
		burn(-1, bonfire, 3, 12, 1.1)
	}
	if v.g.Taper > 0 {
		burn(-2, v.g.Player.Ahead(0.8), 1.8, 4, 0.6)
	}
	return v.sources
}

func (v *worldView) Draw(c *raster.Canvas) {
	cam, m := v.camera.Now(), v.models
	v.sky.Draw(c, cam, v.g.Now)
	scene := v.sky.Scene(cam, 35, 230)
	scene.Lights = v.lights.Lights()
	c.Scene(scene, func() {
		c.Mesh(m.village, raster.Identity(), raster.Material{})
		c.Mesh(m.panes, raster.Identity(), raster.Material{Tint: raster.Mix(rgb(0x7ca4bc), rgb(0xffd068), v.sky.Dark), Unlit: true})
		c.Mesh(m.ground, raster.Identity(), raster.Material{})
		v.castShadow(c, m.casters, raster.Identity())
		c.Subject("windmill", func() {
			c.Mesh(m.mill, m.millAt, raster.Material{})
			c.Mesh(m.sails, moved(m.millAt, 0, 8.8, 2.9).RotateZ(look.Cycle(v.g.Now+60, 720)*(2*math.Pi)), raster.Material{})
		})
		v.drawPeople(c)
		v.drawAnimals(c)
		v.drawApples(c)
		v.drawLamps(c)
		v.drawBonfire(c)
		v.drawSmoke(c)
	})
}

func (v *worldView) castShadow(c *raster.Canvas, mesh *raster.Mesh, m raster.Matrix) {
	shade := raster.Material{Tint: raster.Alpha(rgb(0x301c48), 0.26-float32(0.12*v.sky.Dark)), Unlit: true, Surface: raster.SurfaceBlended}
	c.Mesh(mesh, look.Shadow(m, v.sky.Light.From, 0, 0), shade)
}

func glowing(hex uint32) raster.Material { return raster.Material{Tint: rgb(hex), Unlit: true} }

func (v *worldView) drawLamps(c *raster.Canvas) {
	c.Subject("lamps", func() {
		for i, l := range lampposts {
			glass := raster.Material{Tint: rgb(0x98b0c0)}
			if v.g.Lit[i] {
				glass = glowing(0xffe890)
			}
			c.Mesh(v.models.glass, moved(on(l), 0, lampHeight, 0), glass)
		}
	})
}

func (v *worldView) drawBonfire(c *raster.Canvas) {
	now := v.g.Now
	c.Subject("bonfire", func() {
		c.Mesh(v.models.pyre, on(bonfire), raster.Material{})
		if v.g.Phase != won {
			return
		}
		for tier, hex := range []uint32{0xff6c20, 0xffa42c, 0xffe070} {
			for n := range 6 {
				foot := on(bonfire).Translate(lowpoly.Around(2*n+tier, 12).Scale(float32(tier+1) * 0.3))
				c.Mesh(v.models.flame, foot.Scale(v3(float32(4-tier)*0.7, float32(3-tier)*1.4*look.Flicker(now, tier*6+n), float32(4-tier)*0.7)), glowing(hex))
			}
		}
		// Paper lanterns drift up from the dance.
		for n := range 36 {
			p := v3(lowpoly.Between(-11, 10, 20, n, 0), 3.5, lowpoly.Between(-14, 2, 20, n, 1)).Add(v3(2, 9, 0).Scale(look.Cycle(now+n*137, 900)))
			c.Mesh(v.models.glass, lowpoly.Sized(raster.At(p), 0.8), glowing([]uint32{0xffd068, 0xffa848, 0xffe8a0}[n%3]))
		}
	})
}

func (v *worldView) drawSmoke(c *raster.Canvas) {
	for i, h := range houses {
		for n := range 4 {
			life := look.Cycle(v.g.Now+n*70+i*31, 280)
			puff := moved(h.chimney(), 1.5*life*life, 2.1+float32(2.6*life), 0)
			c.Mesh(v.models.ball, lowpoly.Sized(puff, 1.9*life*(1-life)), raster.Material{Tint: rgb(0xe8e0dc)})
		}
	}
}
