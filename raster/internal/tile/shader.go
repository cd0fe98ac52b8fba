package tile

import (
	"image"
	"math"

	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// A shader draws one scene on one tile. It settles what is visible first, so that
// each pixel is shaded once. Then those of one material go through the streams together.
type shader struct {
	tile    *kernel.Tile
	streams *kernel.Streams
	table   *kernel.Table // made for the first surface that needs it
	mip     *mipStreams   // made for the first mipmapped material

	scene *scene
	draws []display.Draw
	eye   kernel.Eye

	sampled *display.Material
	sampler kernel.Sampler

	// The triangles that wait to be shaded, by the number that their pixels hold.
	shown     [kernel.MostShown]uint32 // within their batch
	triangles [kernel.MostShown]*kernel.Triangle
	surfaces  [kernel.MostShown]*kernel.Surface
	batches   []shownBatch

	run   run
	count int  // of pixels in the streams
	flat  bool // they already have their colours
}

// A shownBatch is the batch that some of shown are from, up to an end.
type shownBatch struct {
	*batch
	end int
}

// A run is waiting triangles that share a material.
type run struct {
	first, end int
	draw       int32 // the latest
	needs      kernel.Needs
	lights     uint32
}

// suits reports whether a surface can join the run.
func (sh *shader) suits(s *kernel.Surface) bool {
	return s.Draw == sh.run.draw || sh.draws[s.Draw].Material == sh.draws[sh.run.draw].Material
}

func (r *run) add(s *kernel.Surface, number int) {
	if r.end == r.first {
		r.first, r.needs, r.lights = number, 0, 0
	}
	r.end, r.draw, r.needs, r.lights = number+1, s.Draw, r.needs|s.Needs, r.lights|s.Lights
}

func (sh *shader) drawScene(r *Renderer, s *scene, tile int, area image.Rectangle) {
	batches := r.batches[s.batches.First:s.batches.End]
	reached := false
	for _, b := range batches {
		reached = reached || b.starts[tile*int(display.Layers)] != b.starts[(tile+1)*int(display.Layers)]
	}
	if !reached {
		return
	}
	t := sh.tile
	sh.scene, sh.draws, sh.eye, sh.run = s, r.list.Draws, s.eye, run{draw: s.Draws.First}
	sh.eye.X, sh.eye.Y = float32(t.X-kernel.Guard), float32(t.Y-kernel.Guard)

	kernel.ClearDepth(t, boxOf(area), s.emptyZ)
	sh.drawOpaque(batches, tile)
	sh.drawLayer(batches, tile, display.Cutout)
	if s.foggy {
		from, to := area.Min.Y*kernel.Stride, area.Max.Y*kernel.Stride
		kernel.Haze(t.Color[from:to], t.Depth[from:to], &s.fog, true)
	}
	sh.drawLayer(batches, tile, display.Blended)
	sh.scene, sh.draws, sh.sampled = nil, nil, nil
}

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

func (sh *shader) prepare() {
	if sh.table == nil {
		sh.table = new(kernel.Table)
	}
	kernel.Prepare(sh.table, sh.tile, sh.surfaces[sh.run.first:sh.run.end], sh.draws, sh.run.needs)
}

// shade works out the colours of the pixels in the streams.
func (sh *shader) shade() {
	s, n, m := sh.streams, sh.count, &sh.draws[sh.run.draw].Material
	kernel.Interpolate(s, sh.table, sh.run.needs, n)
	if m.Mipmap {
		sh.sampleMipmap(m, n)
	} else if m.Texture != nil {
		if sh.sampled != m {
			sh.sampled, sh.sampler = m, materialSampler(m, m.Texture)
		}
		kernel.Sample(s, &sh.sampler, m.Texture.Texels, m.Bilinear, n)
	}
	if !m.Unlit {
		kernel.Light(s, &sh.scene.daylight, &sh.eye, sh.scene.lamps, sh.run.lights, n)
	}
	kernel.Finish(s, m, n)
}
