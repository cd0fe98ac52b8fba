package tideline

import (
	"cmp"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/gallery/internal/kit/look"
	"github.com/tickshot/tickshot/gallery/internal/kit/lowpoly"
	"github.com/tickshot/tickshot/gallery/internal/kit/worldtiles"
	"github.com/tickshot/tickshot/raster"
)

const (
	fineWithin   = 42 // metres ahead in which trees have all their triangles
	shadowWithin = 40
	treesWithin  = 180
)

// A batch is the props of one kind that are in sight.
type batch struct{ near, far, shadows []raster.Instance }

// shade is the material of cast shadows, which fade as the night comes on.
func (v *worldView) shade() raster.Material {
	return raster.Material{Tint: raster.Alpha(rgb(0x101c48), 0.22-float32(0.06*v.sky.Dark)), Unlit: true, Surface: raster.SurfaceBlended}
}

func (v *worldView) shadow(m raster.Matrix) raster.Matrix {
	slopeX, slopeZ := v.g.isle.ground.Slope(m[0][3], m[2][3])
	return look.Shadow(m, v.sky.Light.From, slopeX, slopeZ)
}

func (v *worldView) drawProps(c *raster.Canvas) {
	for k := range v.batches {
		b := &v.batches[k]
		b.near, b.far, b.shadows = b.near[:0], b.far[:0], b.shadows[:0]
	}
	playerAhead, _ := v.sight.Place(v.player)
	for _, ch := range v.chunks.Chunks() {
		for i := range ch.props {
			p := &ch.props[i]
			model, b := &v.models.props[p.kind], &v.batches[p.kind]
			ahead, aside := v.sight.Place(p.at)
			if ahead > model.within || !v.sight.Sees(p.at, model.radius) || p.kind.gatherable() && v.g.used(p.id) {
				continue
			}
			// A tree between the camera and the player is left out.
			if model.radius > 2 && ahead < playerAhead-0.5 && aside < model.radius+2.5 {
				continue
			}
			instance := p.instance
			if ahead > fineWithin && model.far != nil {
				b.far = append(b.far, instance)
				continue
			}
			if model.sway > 0 {
				instance.Matrix = look.Lean(instance.Matrix, float32(model.sway*look.Wind(v.g.Now, p.at)))
			}
			b.near = append(b.near, instance)
			if model.casts && v.sky.Dark < 0.8 && ahead < shadowWithin && p.at.Y > tideRange {
				b.shadows = append(b.shadows, raster.Instance{Matrix: v.shadow(instance.Matrix)})
			}
		}
	}
	for k, b := range v.batches {
		model, material := &v.models.props[k], raster.Material{}
		if kind(k) == glowcap {
			material.Emissive = lowpoly.Shade(rgb(0x40d8e0), v.sky.Dark)
		}
		c.Subject(kindNames[k], func() {
			v.instances(c, model.near, b.near, material)
			v.instances(c, model.far, b.far, material)
			v.instances(c, cmp.Or(model.far, model.near), b.shadows, v.shade())
		})
	}
}

func (v *worldView) instances(c *raster.Canvas, mesh *raster.Mesh, instances []raster.Instance, material raster.Material) {
	if len(instances) > 0 {
		c.Instances(mesh, instances, material)
		v.triangles += mesh.Triangles() * len(instances)
	}
}

func (v *worldView) drawIsland(c *raster.Canvas) {
	level := seaLevel(v.g.Clock.Now()) + float32(0.025*look.Wave(v.g.Now, 200))
	// The water takes a little colour from the sky.
	water := raster.Material{Emissive: lowpoly.Shade(v.sky.Horizon, 0.1)}
	inSight := func(where worldtiles.Coord) bool {
		return v.sight.Sees(v3(float32(where.X*chunkSize+chunkSize/2), 0, float32(where.Z*chunkSize+chunkSize/2)), chunkSize*0.72)
	}
	mesh := func(mesh *raster.Mesh, m raster.Matrix, material raster.Material) {
		v.instances(c, mesh, []raster.Instance{{Matrix: m}}, material)
	}
	draw := func(p patch) {
		mesh(p.land, raster.Identity(), raster.Material{})
		if ahead, _ := v.sight.Place(p.middle); p.trees != nil && ahead < treesWithin {
			mesh(p.trees, raster.Identity(), raster.Material{})
		}
		for _, s := range p.shallows {
			if s.low < level {
				water.Tint = waterColor(level - float32((s.low+s.high)/2))
				mesh(s.mesh, at(0, level, 0), water)
			}
		}
	}
	for _, ch := range v.chunks.Chunks() {
		for _, p := range ch.patches {
			if v.sight.Sees(p.middle, p.radius) {
				draw(p)
			}
		}
	}
	for n := range worldChunks * worldChunks {
		if where := (worldtiles.Coord{X: n % worldChunks, Z: n / worldChunks}); !v.chunks.Has(where) && inSight(where) {
			draw(farPatch(where))
		}
	}
	water.Tint = waterColor(100)
	c.Mesh(v.models.ocean, at(worldSize/2, -tideRange-0.3, worldSize/2), water)
}

// drawGlints draws the crests of small waves, which come and go.
func (v *worldView) drawGlints(c *raster.Canvas) {
	const spacing, across = 4, 44
	level, right := seaLevel(v.g.Clock.Now()), v.sight.Right
	centre := v.sight.Eye.Add(v.sight.Forward.Scale(spacing * across / 2))
	v.scratch = v.scratch[:0]
	for n := range across * across {
		i, j := int(centre.X/spacing)+n%across-across/2, int(centre.Z/spacing)+n/across-across/2
		spot := actors.Spot{}.Plus(actors.Spot{X: float32(i) + lowpoly.Random(13, i, j), Z: float32(j) + lowpoly.Random(14, i, j)}, spacing)
		p := v3(spot.X, level+0.06, spot.Z)
		if !v.sight.Sees(p, 1) || level-v.g.isle.ground.At(p.X, p.Z) < 0.3 {
			continue
		}
		if size := look.Wave(v.g.Now+int(lowpoly.Random(15, i, j)*240), 240); size > 0.2 {
			m := raster.Matrix{{right.X, 0, -right.Z, p.X}, {0, 1, 0, p.Y}, {right.Z, 0, right.X, p.Z}}
			v.scratch = append(v.scratch, raster.Instance{Matrix: lowpoly.Sized(m, size*0.8)})
		}
	}
	v.instances(c, v.models.glint, v.scratch, raster.Material{Tint: raster.Mix(v.sky.Horizon, v.sky.Cloud, 0.5), Unlit: true})
}
