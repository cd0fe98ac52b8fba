package nightcoast

import (
	"image/color"
	"math"

	"github.com/tickshot/tickshot/gallery/internal/kit/look"
	"github.com/tickshot/tickshot/gallery/internal/kit/lowpoly"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

var (
	paints = [...]uint32{0xe0402e, 0xf0b038, 0xd03830, 0x3c98b0, 0xe85a38}
	unlit  = raster.Material{Unlit: true}
)

// glow is the material of light in the air.
func glow(hex uint32, opacity float32) raster.Material {
	return raster.Material{Tint: raster.Alpha(rgb(hex), opacity), Unlit: true, Surface: raster.SurfaceAdditive}
}

func (v *worldView) drawHalo(c *raster.Canvas, p raster.Vec3, radius float32, hex uint32) {
	facing, material := raster.At(p).RotateY(cameraYaw-math.Pi), glow(hex, 0.15*v.sky.Dark)
	c.Mesh(v.models.halo, lowpoly.Sized(facing, radius), material)
	c.Mesh(v.models.halo, lowpoly.Sized(facing, radius*0.62), material)
}

func (v *worldView) drawHouses(c *raster.Canvas) {
	for i, cold := range v.g.Cold {
		p := above(houseSpot(i), 0)
		if !v.sight.Sees(p, 7) {
			continue
		}
		place, paint, pane := raster.At(p).RotateY(lowpoly.Between(-0.2, 0.25, 8, i, 0)), rgb(paints[i%len(paints)]), rgb(0xffd470)
		warmth := lowpoly.Shade(paint, 0.2)
		if cold {
			paint, pane, warmth = rgb(0x8cb4d8), rgb(0x0c1630), color.NRGBA{}
		}
		c.Mesh(v.models.walls, place, raster.Material{Tint: paint, Emissive: warmth})
		c.Mesh(v.models.roof, place, raster.Material{})
		c.Mesh(v.models.windows, place, raster.Material{Tint: pane, Unlit: true})
		if cold {
			v.drawRime(c, place, i)
		} else {
			v.drawSmoke(c, place, i)
		}
	}
	for h := range hamlets {
		c.Mesh(v.models.store, raster.At(above(storeSpot(h), 0)), raster.Material{Emissive: rgb(0x201408)})
	}
}

func (v *worldView) drawSmoke(c *raster.Canvas, house raster.Matrix, id int) {
	for n := range 4 {
		age := look.Cycle(v.g.Now+n*60+id*23, 240)
		puff := house.Translate(v3(mad(age, -1.8, 0.9), mad(age, 3, 6.1), -1))
		smoke := raster.Material{Tint: raster.Alpha(rgb(0xc8d4ec), (1-age)*0.4), Unlit: true, Surface: raster.SurfaceBlended}
		c.Mesh(v.models.puff, lowpoly.Sized(puff, mad(age, 0.6, 0.25)), smoke)
	}
}

// drawRime grows shards of ice round a house whose hearth is out.
func (v *worldView) drawRime(c *raster.Canvas, house raster.Matrix, id int) {
	for n := range 9 {
		shard := house.Translate(lowpoly.Around(n+12, 16).Scale(3.2)).RotateZ(lowpoly.Between(-0.4, 0.4, 9, id, n))
		c.Mesh(v.models.puff, shard.Scale(v3(0.4, lowpoly.Between(1, 2.8, 10, id, n), 0.4)), raster.Material{Emissive: rgb(0x2070a0)})
	}
}

func (v *worldView) drawWarden(c *raster.Canvas) {
	a := &v.g.Warden.Actor
	_, place := a.Shown(v.alpha, footing)
	place = lowpoly.Sized(place, 1.2)
	material := raster.Material{Emissive: rgb(0x281c08)}
	c.Mesh(v.models.skis, place, material)
	hand := v.models.warden.Draw(c, place, a.Pose, material)
	c.Mesh(v.models.lantern, raster.At(hand), unlit)
	v.drawHalo(c, hand.Add(v3(0, -0.25, 0)), 0.7, 0xffb050)
}

func (v *worldView) drawWraiths(c *raster.Canvas) {
	for i := range v.g.Wraiths {
		w := &v.g.Wraiths[i]
		_, place := w.Actor.Shown(v.alpha, footing)
		size, ice := float32(1.1), float32(wraithIce)
		if w.Giant {
			size, ice = 1.8, giantIce
		}
		hover := mad(0.12, look.Wave(v.g.Now+int(w.Actor.Memory.Home.X*17), 90), 0.25)
		place = lowpoly.Sized(place.Translate(v3(0, hover, 0)), size*mad(0.4, float32(w.Ice)/ice, 0.6))
		c.Mesh(v.models.wraith, place, raster.Material{Emissive: rgb(0x1c6c94)})
		c.Mesh(v.models.eyes, place, unlit)
		v.drawHalo(c, place.Apply(v3(0, 1.9, 0)), size, 0x30b0ff)
	}
}

func (v *worldView) drawWaymarks(c *raster.Canvas) {
	for i, lit := range v.g.Marks {
		p := above(waymarkSpot(i), 0)
		if !v.sight.Sees(p, 3) {
			continue
		}
		lamp, glass := p.Add(v3(0.7, 3.25, 0)), raster.Material{Tint: rgb(0x8090b0)}
		if lit {
			glass = unlit
			v.drawHalo(c, lamp.Add(v3(0, -0.35, 0)), 1.1, 0xffb050)
		}
		c.Mesh(v.models.post, raster.At(p), raster.Material{})
		c.Mesh(v.models.lantern, lowpoly.Sized(raster.At(lamp), 1.4), glass)
	}
}

func (v *worldView) drawBraziers(c *raster.Canvas) {
	for i, fuel := range v.g.Braziers {
		p := above(brazierSpot(i), 0)
		if !v.sight.Sees(p, 3) {
			continue
		}
		c.Mesh(v.models.brazier, raster.At(p), raster.Material{})
		if fuel == 0 {
			continue
		}
		size := mad(0.55, float32(fuel)/fullBrazier, 0.5)
		flame := raster.At(p.Add(v3(0, 1.3, 0))).Scale(v3(size, size*look.Flicker(v.g.Now, i), size))
		c.Mesh(v.models.flame, look.Lean(flame, float32(0.2*look.Wind(v.g.Now, p))), unlit)
		v.drawHalo(c, p.Add(v3(0, 1.9, 0)), size*1.6, 0xff8030)
	}
}

// drawFlare draws the ring of fire that spreads from the warden's lantern.
func (v *worldView) drawFlare(c *raster.Canvas) {
	if v.g.Warden.Flare == 0 {
		return
	}
	left := float32(v.g.Warden.Flare) / flareTicks
	radius := float32(flareReach * sim.EaseOut(min(1, mad(left, -2.5, 2.55))))
	centre, fire := raster.At(v.warden.Add(v3(0, 0.8, 0))), glow(0xffb028, min(1, left+left))
	fire.DoubleSided, fire.Surface = true, raster.SurfaceBlended
	c.Mesh(v.models.hoop, lowpoly.Sized(centre, radius), fire)
	c.Mesh(v.models.hoop, lowpoly.Sized(centre.RotateY(0.2), radius*0.6), fire)
}
