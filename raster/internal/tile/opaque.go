package tile

import (
	"math"

	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/raster/internal/kernel"
)

func (sh *shader) drawOpaque(batches []*batch, tile int) {
	shown := sh.shown[:0]
	for _, b := range batches {
		for listed := b.reaching(tile, display.Opaque); len(listed) > 0; {
			// What is shaded early may yet be drawn over, which only costs time.
			if len(shown) > kernel.MostShown*7/8 {
				sh.shadeShown()
				shown = shown[:0]
			}
			n := min(len(listed), kernel.MostShown-len(shown))
			shown, listed = kernel.Visibility(sh.tile, b.triangles, b.surfaces, listed[:n], shown), listed[n:]
			sh.batches = append(sh.batches, shownBatch{b, len(shown)})
		}
	}
	sh.shadeShown()
}

// shadeShown turns every number in the tile into a colour.
func (sh *shader) shadeShown() {
	nowhere := kernel.Box{Left: math.MaxInt16, Top: math.MaxInt16}
	number, reach := 0, nowhere
	for _, b := range sh.batches {
		for ; number < b.end; number++ {
			tri := &b.triangles[sh.shown[number]]
			surface := &b.surfaces[tri.Value&kernel.SurfaceMask]
			sh.triangles[number], sh.surfaces[number] = tri, surface
			if surface.Needs&kernel.NeedColor == 0 {
				sh.shadeFlat(tri, surface, &b.litFaces[surface.Face], uint32(number))
				continue
			}
			if !sh.suits(surface) {
				sh.shadeRun(reach)
				reach = nowhere
			}
			sh.run.add(surface, number)
			reach = reach.Union(tri.Box)
		}
	}
	sh.shadeRun(reach)
	sh.batches = sh.batches[:0]
}

// shadeFlat lights a face that has one normal and one colour, in place.
func (sh *shader) shadeFlat(tri *kernel.Triangle, surface *kernel.Surface, face *kernel.LitFace, number uint32) {
	box := tri.Box.Within(sh.tile)
	if lights := sh.lampsOn(tri, surface, box); lights == 0 {
		kernel.Replace(sh.tile, number, surface.Color, box)
	} else {
		kernel.LightFace(sh.tile, face, &sh.eye, sh.scene.lamps, number, lights, box)
	}
}

// worthCulling is the number of pixels that cost more to light than to cull lamps for.
const worthCulling = 256

// lampsOn returns the lamps that may reach a flat face within a box of the tile.
func (sh *shader) lampsOn(tri *kernel.Triangle, surface *kernel.Surface, box kernel.Box) uint32 {
	if surface.Lights != 0 && box.Pixels() >= worthCulling && 2*box.Pixels() < tri.Box.Pixels() {
		return sh.scene.lampsOnPart(surface.Lights, sh.tile, tri, box)
	}
	return surface.Lights
}

// shadeRun shades the run's opaque pixels, which lie within a box of the frame.
func (sh *shader) shadeRun(reach kernel.Box) {
	r := &sh.run
	if r.end == r.first {
		return
	}
	sh.prepare()
	for box := reach.Within(sh.tile); !box.Empty(); {
		if sh.count = kernel.Collect(sh.streams, 0, sh.tile, uint32(r.first), uint32(r.end-r.first), &box); sh.count > 0 {
			sh.shade()
			kernel.Scatter(sh.tile, sh.streams, sh.count)
		}
	}
	r.first, r.end, sh.count = 0, 0, 0
}
