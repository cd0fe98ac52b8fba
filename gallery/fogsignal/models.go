package fogsignal

import (
	"sync"

	"github.com/tickshot/tickshot/gallery/internal/kit/lowpoly"
	"github.com/tickshot/tickshot/raster"
)

var (
	rgb  = raster.RGB
	v3   = raster.V3
	at   = lowpoly.At
	ring = lowpoly.R

	lampColor = rgb(0xffd98a)
	lantern   = v3(0, 19.2, 0)
)

// models are made once, and shared by every run.
type models struct {
	sea, coast, windows, rocks, surf *raster.Mesh
	tower, glass                     *raster.Mesh
	boats                            [len(fleet)]*raster.Mesh
	wake, disc, ring, cone, ball     *raster.Mesh
}

var theModels = sync.OnceValue(func() *models {
	white := rgb(0xffffff)
	var b, glow lowpoly.Builder
	made := func(build func(*lowpoly.Builder)) *raster.Mesh {
		build(&b)
		return b.Mesh()
	}
	m := &models{sea: made(buildSea), rocks: made(buildRocks), surf: made(buildSurf), tower: made(buildTower)}
	buildCoast(&b, &glow)
	m.coast, m.windows = b.Mesh(), glow.Mesh()
	for i, p := range fleet {
		buildBoat(&b, p)
		m.boats[i] = b.Mesh()
	}
	lathed := func(sides int, rings ...lowpoly.Ring) *raster.Mesh {
		b.Lathe(raster.Identity(), sides, white, rings...)
		return b.Mesh()
	}
	m.glass = lathed(10, ring(-1.1, 1.3), ring(1.1, 1.3))
	m.disc = lathed(36, ring(0, 1), ring(0, 0))
	m.ring = lathed(64, ring(0, 1), ring(0, 0.98))
	m.cone = lathed(20, ring(0, 0.06), ring(1, 1))
	m.ball = lathed(8, ring(-1, 0), ring(-0.6, 0.8), ring(0, 1), ring(0.6, 0.8), ring(1, 0))
	b.Sheet(white, spot(0, 2.9), spot(2.6, -6), spot(1.2, -2))
	b.Sheet(white, spot(0, 2.9), spot(-2.6, -6), spot(-1.2, -2))
	b.Sheet(white, spot(0.7, -2), spot(0, -7.5), spot(-0.7, -2))
	m.wake = b.Mesh()
	return m
})

func buildTower(b *lowpoly.Builder) {
	const sides, stripes, foot, top = 12, 5, 4, 17.5
	o, iron := raster.Identity(), rgb(0x2a323e)
	b.Lathe(o, sides, rgb(0x9a9c98), ring(2, 3.6), ring(foot+0.6, 3.4), ring(foot+0.6, 0))
	level := func(i int) lowpoly.Ring {
		p := v3(2.9, foot, 0).Lerp(v3(1.7, top, 0), float32(i)/stripes)
		return ring(p.Y, p.X)
	}
	for i := range stripes {
		b.Lathe(o, sides, rgb([]uint32{0xfaf4e6, 0xe2463a}[i%2]), level(i), level(i+1))
		if i%2 == 0 {
			b.Box(o.RotateY(0.26).Translate(v3(0, level(i).Y+0.8, level(i).Radius-0.5)), 0.7, 1.2, 0.8, iron)
		}
	}
	b.Lathe(o, sides, iron, ring(top-0.7, 1.7), ring(top, 2.7), ring(top+0.3, 2.7), ring(top+0.3, 1.4), ring(top+0.6, 1.4))
	for i := range sides {
		post, next := lowpoly.Around(i, sides).Scale(2.6), lowpoly.Around(i+1, sides).Scale(2.6)
		b.Limb(post.Add(v3(0, top, 0)), post.Add(v3(0, top+1.2, 0)), 0.06, 0.06, 3, iron)
		b.Limb(post.Add(v3(0, top+1.2, 0)), next.Add(v3(0, top+1.2, 0)), 0.06, 0.06, 3, iron)
	}
	b.Lathe(at(0, lantern.Y+1.1, 0), sides, rgb(0xc43a32), ring(0, 0), ring(0, 1.9), ring(1.1, 0.9), ring(1.6, 0.15), ring(2.8, 0))
}

// buildBoat makes a boat whose bow points along z.
func buildBoat(b *lowpoly.Builder, p passage) {
	paint, cream, spar := rgb(p.paint), rgb(0xf7efdc), rgb(0x5a3f2c)
	gunwale := []raster.Vec3{v3(0, 1.35, 3), v3(0.95, 1.05, 1.4), v3(1.1, 0.95, -0.6), v3(0.8, 1.05, -2.4), v3(-0.8, 1.05, -2.4), v3(-1.1, 0.95, -0.6), v3(-0.95, 1.05, 1.4)}
	keel := func(g raster.Vec3) raster.Vec3 { return raster.Identity().Scale(v3(0.55, -0.5, 0.78)).Apply(g) }
	for i, from := range gunwale {
		to := gunwale[(i+1)%len(gunwale)]
		fromStrake, toStrake := from.Lerp(keel(from), 0.15), to.Lerp(keel(to), 0.15)
		b.Polygon(paint, keel(from), keel(to), toStrake, fromStrake)
		b.Sheet(cream, fromStrake, toStrake, to, from)
		b.Triangle(v3(0, 0.8, 0), fromStrake, toStrake, rgb(0xb98d5c))
	}
	if p.rig == steamer {
		b.Box(at(0, 0.8, 0.3), 1.3, 1.4, 1.5, cream)
		b.Box(at(0, 1.55, 0.35), 1.34, 0.4, 1.46, rgb(0x27384a))
		b.Box(at(0, 2.2, 0.3), 1.6, 0.15, 1.8, paint)
		b.Lathe(at(0, 0.8, -1.1), 8, rgb(0xe9b04a), ring(0, 0.42), ring(2, 0.38))
		b.Lathe(at(0, 2.8, -1.1), 8, rgb(0x22262e), ring(0, 0.4), ring(0.5, 0.4), ring(0.5, 0))
		b.Limb(v3(0, 2.2, 0.8), masthead(p.rig), 0.07, 0.05, 4, spar)
		return
	}
	b.Limb(v3(0, 0.8, 0.8), masthead(p.rig), 0.1, 0.06, 4, spar)
	b.Limb(v3(0, 1.2, 2.6), v3(0, 1.6, 4), 0.07, 0.05, 4, spar)
	b.Limb(v3(0, 1.7, 0.8), v3(-0.9, 1.8, -2.5), 0.07, 0.06, 4, spar)
	b.Sheet(cream, v3(0, 1.8, 0.7), v3(-0.9, 1.9, -2.4), v3(-0.8, 5.7, -1.4), v3(0, 4.7, 0.7))
	b.Sheet(raster.Mix(paint, cream, 0.25), v3(0, 1.6, 3.9), v3(-0.5, 1.7, 1.1), v3(0, 5.4, 0.9))
	b.Box(at(0, 0.8, -1.2), 1, 0.55, 1.1, paint)
}

// masthead returns where a boat carries its riding light.
func masthead(of rig) raster.Vec3 {
	if of == steamer {
		return v3(0, 4.2, 0.8)
	}
	return v3(0, 6, 0.8)
}
