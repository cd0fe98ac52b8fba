package tile

import (
	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// drawLayer draws a layer that is not opaque, triangle after triangle.
func (sh *shader) drawLayer(batches []*batch, tile int, layer display.Layer) {
	for _, b := range batches {
		for _, index := range b.reaching(tile, layer) {
			tri := &b.triangles[index]
			sh.cover(tri, &b.surfaces[tri.Value&kernel.SurfaceMask])
		}
	}
	sh.flush()
}

// cover puts a triangle's pixels in the streams.
func (sh *shader) cover(tri *kernel.Triangle, surface *kernel.Surface) {
	box := tri.Box.Within(sh.tile)
	flat := surface.Needs&kernel.Varying == 0 && sh.lampsOn(tri, surface, box) == 0
	if flat != sh.flat || !sh.suits(surface) {
		sh.flush()
	}
	for sh.flat = flat; !box.Empty(); {
		number, before := sh.run.end, sh.count
		value := uint32(number)
		if flat {
			value = surface.Color
		}
		if sh.count = kernel.Cover(sh.streams, sh.count, sh.tile, tri, value, &box); sh.count > before {
			sh.triangles[number], sh.surfaces[number] = tri, surface
			sh.run.add(surface, number)
		}
		if sh.count >= kernel.Full {
			sh.flush()
		}
	}
}

// flush shades the covered pixels and puts them on the tile.
func (sh *shader) flush() {
	n, s := sh.count, sh.streams
	if n == 0 {
		return
	}
	if !sh.flat {
		sh.prepare()
		sh.shade()
	}
	if sh.draws[sh.run.draw].Material.Layer == display.Cutout {
		kernel.Cut(sh.tile, s, n)
	} else {
		if sh.scene.foggy {
			kernel.Haze(s.Color[:n], s.Z[:n], &sh.scene.fog, false)
		}
		kernel.Blend(sh.tile, s, n)
	}
	sh.run.first, sh.run.end, sh.count = 0, 0, 0
}
