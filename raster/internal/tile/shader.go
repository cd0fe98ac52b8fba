package tile

import (
	"image"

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
