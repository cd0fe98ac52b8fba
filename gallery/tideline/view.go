package tideline

import (
	"github.com/tickshot/tickshot/gallery/internal/kit/look"
	"github.com/tickshot/tickshot/gallery/internal/kit/worldtiles"
	"github.com/tickshot/tickshot/raster"
)

const (
	poolLights = 8
	glowRange  = 40 // glowcaps further from the player than this ask for no light
)

var climate = look.Fair()

// worldView draws the island. The camera, the chunks and the lights carry over
// from frame to frame until they are settled; the rest is worked out afresh.
type worldView struct {
	g      *game
	camera look.Camera
	chunks *worldtiles.Streamer[chunk]
	lights *look.Pool

	alpha   float32
	sky     look.Sky
	sight   look.Sight
	player  raster.Vec3
	models  *models
	sources []look.Source
	batches [kinds]batch
	scratch []raster.Instance

	// triangles counts those of the land, sea and props that the latest frame drew.
	triangles int
}

func newWorldView(g *game) *worldView {
	return &worldView{
		g:      g,
		camera: look.Camera{Lens: raster.Camera{FieldOfView: 0.8, Near: 0.5, Far: 2500}, Ease: 0.12},
		chunks: worldtiles.NewStreamer(nearChunk),
		lights: look.NewPool(poolLights),
	}
}

func (*worldView) Name() string { return "world" }

func (v *worldView) Present(alpha float32) {
	g := v.g
	v.alpha, v.sky, v.models = alpha, climate.At(g.Clock.Now()), theModels()
	if g.Phase != playing {
		v.alpha = 1 // nobody is moving
	}
	v.player, _ = g.Player.Actor.Shown(v.alpha, g.isle.ground.At)
	cut := v.camera.Present(v.framing(), look.Moment{Tick: g.Now, Alpha: alpha, Subject: v.player})
	focus := v.player.Add(look.Heading(g.Yaw).Scale(28))
	v.chunks.Present(worldtiles.ChunkAt(focus.X, focus.Z, tileSize))
	v.lights.Present(v.player, v.lightSources())
	if cut { // or the land and the lights would pop in
		v.Settle()
	}
}

func (v *worldView) Settle() {
	v.camera.Settle()
	v.chunks.Settle()
	v.lights.Settle()
}

func (v *worldView) framing() look.Framing {
	g := v.g
	ahead := look.Heading(g.Yaw)
	// Beside a panel, the player stands to the right.
	aside := v.player.Add(v3(ahead.Z, 0, -ahead.X).Scale(2.2))
	var f look.Framing
	switch {
	case g.Phase == title:
		f = look.Behind(aside.Add(v3(0, 2.4, 0)), g.Yaw, 13, 1.2)
	case g.Phase == dead:
		f = look.Behind(aside.Add(v3(0, 0.9, 0)), g.Yaw, 8, 2.9)
	case g.Phase != playing:
		f = look.Behind(aside.Add(v3(0, 2.4, 0)), g.Yaw, 12, 1.6)
	case g.Wide:
		f = look.Behind(v.player.Add(v3(0, 4.8, 0)), g.Yaw, 21, 2.2)
	default:
		f = look.Behind(v.player.Add(v3(0, 1.7, 0)), g.Yaw, 10.5, 2.1)
	}
	f.Eye.Y = max(f.Eye.Y, g.isle.ground.At(f.Eye.X, f.Eye.Z)+2)
	return f
}

// lightSources lists what glows. Glowcaps have their props' ids, and flames negative ones.
func (v *worldView) lightSources() []look.Source {
	g := v.g
	v.sources = v.sources[:0]
	flame := func(id int, at raster.Vec3, reach float32) {
		strength := (0.2 + float32(1.25*v.sky.Dark)) * look.Flicker(g.Now, id)
		v.sources = append(v.sources, look.Source{ID: id, Light: raster.Light{Position: at, Range: reach, Color: rgb(0xff8a34), Strength: strength}})
	}
	if g.Signal > 0 {
		flame(-1, g.isle.on(g.isle.beacon).Add(v3(0, beaconHeight+1.5, 0)), 14)
	}
	for i, f := range g.Fires {
		flame(-2-i, g.isle.on(f.At).Add(v3(0, 1.9, 0)), 11)
	}
	if v.sky.Dark == 0 {
		return v.sources
	}
	taken := func(id int32) bool {
		for _, s := range v.sources {
			if s.ID == int(id) {
				return true
			}
		}
		return false
	}
	for range poolLights {
		e, ok := g.isle.index[glowcap].Nearest(v.player.X, v.player.Z, glowRange, taken)
		if !ok {
			break
		}
		glow := raster.Light{Position: g.isle.props[e.ID].at.Add(v3(0, 1, 0)), Range: 3.6, Color: rgb(0x50e8ff), Strength: 0.8 * v.sky.Dark}
		v.sources = append(v.sources, look.Source{ID: int(e.ID), Light: glow})
	}
	return v.sources
}

func (v *worldView) Draw(c *raster.Canvas) {
	cam := v.camera.Now()
	v.sight, v.triangles = look.SightOf(cam, c.Bounds()), 0
	v.sky.Draw(c, cam, v.g.Now)
	scene := v.sky.Scene(cam, 35, 400)
	scene.Lights = v.lights.Lights()
	c.Scene(scene, func() {
		v.drawCastaway(c)
		v.drawCrabs(c)
		v.drawProps(c)
		v.drawLandmarks(c)
		v.drawIsland(c)
		v.drawGlints(c)
		v.drawGulls(c)
		v.drawFires(c)
	})
}
