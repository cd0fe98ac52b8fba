package nightcoast

import (
	"math"

	"github.com/tickshot/tickshot/gallery/internal/kit/look"
	"github.com/tickshot/tickshot/gallery/internal/kit/worldtiles"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

const (
	poolLights = 10
	// cameraYaw looks in from the sea, and a little along the coast.
	cameraYaw = math.Pi - 0.42
)

// Each kind of light source has its own range of ids.
const (
	lanternID = iota * 100
	brazierID
	houseID
	waymarkID
	wraithID
)

// worldView draws the coast. Only the camera, the chunks and the lights carry
// over from frame to frame, until they are settled.
type worldView struct {
	g      *game
	camera look.Camera
	chunks *worldtiles.Streamer[chunk]
	lights *look.Pool

	alpha   float32
	sky     look.Sky
	sight   look.Sight
	warden  raster.Vec3
	models  *models
	sources []look.Source
}

func newWorldView(g *game) *worldView {
	return &worldView{
		g:      g,
		camera: look.Camera{Lens: raster.Camera{FieldOfView: 0.86, Near: 1, Far: 1500}, Ease: 0.08},
		chunks: worldtiles.NewStreamer(nearChunk),
		lights: look.NewPool(poolLights),
	}
}

func (*worldView) Name() string { return "world" }

func (v *worldView) Present(alpha float32) {
	v.alpha, v.sky, v.models = alpha, skyAt(v.g.hour()), theModels()
	if v.g.Phase != playing {
		v.alpha = 1
	}
	v.warden, _ = v.g.Warden.Actor.Shown(v.alpha, footing)
	cut := v.camera.Present(v.framing(), look.Moment{Tick: v.g.Now, Alpha: alpha, Subject: v.warden})
	v.chunks.Present(worldtiles.ChunkAt(v.warden.X+20, v.warden.Z, tileSize))
	v.lights.Present(v.warden.Add(v3(3, 0, -3)), v.lightSources())
	if cut { // or the land and the lights would pop in
		v.Settle()
	}
}

func (v *worldView) Settle() {
	v.camera.Settle()
	v.chunks.Settle()
	v.lights.Settle()
}

// framing runs the camera along a rail over the ice. It stands back during a raid.
func (v *worldView) framing() look.Framing {
	target := v3(v.warden.X, 4.4, sim.Lerp(shoreline(v.warden.X)-brazierInland, v.warden.Z, 0.6))
	switch {
	case v.g.Phase != playing && v.g.Phase != paused: // clear of the panel
		return look.Behind(target.Add(v3(5, 0.4, 0)), cameraYaw, 22, 2.2)
	case len(v.g.Wraiths) > 0:
		return look.Behind(target.Add(v3(0, 0.4, 0)), cameraYaw, 22, 3)
	}
	return look.Behind(target, cameraYaw, 18, 2)
}

// lightSources lists all that shines, which is many more than the pool has lights.
func (v *worldView) lightSources() []look.Source {
	g := v.g
	v.sources = v.sources[:0]
	shine := func(id int, at raster.Vec3, reach float32, hex uint32, strength float32) {
		strength *= mad(0.8, v.sky.Dark, 0.2)
		v.sources = append(v.sources, look.Source{ID: id, Light: raster.Light{Position: at, Range: reach, Color: rgb(hex), Strength: strength}})
	}
	flare := float32(g.Warden.Flare) / flareTicks
	shine(lanternID, v.warden.Add(v3(-0.4, 2, 1.3)), mad(flare, 7, 4.5), 0xff9c30, mad(flare, -0.2, 0.75))
	for i, fuel := range g.Braziers {
		if fuel > 0 {
			shine(brazierID+i, above(brazierSpot(i), 2.6), 6.5, 0xff7a0c, look.Flicker(g.Now, i))
		}
	}
	for i, cold := range g.Cold {
		if !cold {
			shine(houseID+i, above(houseSpot(i), 2.4).Add(v3(-0.9, 0, 5)), 6, 0xff9420, 0.9)
		}
	}
	for i, lit := range g.Marks {
		if lit {
			shine(waymarkID+i, above(waymarkSpot(i), 2.8).Add(v3(0.7, 0, 0.4)), 7, 0xff8c18, 0.9)
		}
	}
	for i, w := range g.Wraiths {
		if w.Giant {
			shine(wraithID+i, above(w.Actor.At, 2), 6, 0x30c8ff, 0.9)
		}
	}
	return v.sources
}

func (v *worldView) Draw(c *raster.Canvas) {
	cam := v.camera.Now()
	v.sight = look.SightOf(cam, c.Bounds())
	v.drawSky(c, cam)
	scene := v.sky.Scene(cam, 30, 520)
	scene.Lights = v.lights.Lights()
	c.Scene(scene, func() {
		v.drawCoast(c)
		c.Subject("houses", func() { v.drawHouses(c) })
		c.Subject("warden", func() { v.drawWarden(c) })
		c.Subject("wraiths", func() { v.drawWraiths(c) })
		c.Subject("waymarks", func() { v.drawWaymarks(c) })
		c.Subject("braziers", func() { v.drawBraziers(c) })
		c.Subject("flare", func() { v.drawFlare(c) })
	})
	drawSnowfall(c, v.g.Now, cam.Eye)
}

func (v *worldView) drawCoast(c *raster.Canvas) {
	mesh := func(m *raster.Mesh) { c.Mesh(m, raster.Identity(), raster.Material{}) }
	draw := func(ch chunk) {
		if ch.land != nil {
			mesh(ch.land)
		}
		for _, p := range ch.patches {
			if v.sight.Sees(p.middle, patchSize) {
				mesh(p.mesh)
			}
		}
	}
	for _, ch := range v.chunks.Chunks() {
		draw(ch)
	}
	for n := range worldChunks * shoreChunk {
		where := worldtiles.Coord{X: n / shoreChunk, Z: 1 + n%shoreChunk}
		middle := v3(float32(where.X*chunkSize+chunkSize/2), 0, float32(where.Z*chunkSize+chunkSize/2))
		if !v.chunks.Has(where) && v.sight.Sees(middle, chunkSize*0.72) {
			draw(farChunk(where))
		}
	}
	mesh(v.models.sea)
	mesh(v.models.peaks)
}
