package tile

import (
	"image"
	"math"

	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// A scene is a display.Scene made ready for the kernels.
type scene struct {
	*display.Scene
	area     image.Rectangle
	emptyZ   float32 // the Z of the far plane
	daylight kernel.Daylight
	eye      kernel.Eye
	fog      kernel.Fog
	foggy    bool
	lamps    []kernel.Lamp
	batches  display.Range
}

func boxOf(r image.Rectangle) kernel.Box {
	return kernel.Box{Left: int16(r.Min.X), Top: int16(r.Min.Y), Right: int16(r.Max.X), Bottom: int16(r.Max.Y)}
}

// z returns the value that stands for a depth in a tile.
func (s *scene) z(depth float32) float32 {
	switch {
	case s.Lens.Orthographic:
		return s.Lens.Far - depth
	case depth > 0:
		return 1 / depth
	}
	return math.MaxFloat32
}

// planScenes prepares each scene that shows, and cuts its draws into batches.
func (r *Renderer) planScenes(threads int) {
	r.batchesUsed = 0
	if len(r.list.Scenes) == 0 {
		return
	}
	for len(r.scenes) < len(r.list.Scenes) {
		r.scenes = append(r.scenes, scene{})
	}
	for i := range r.list.Ops {
		if op := &r.list.Ops[i]; op.Shape == display.Solid3D && op.Bounds.Overlaps(r.job.Area) && !r.job.hides(op.Owner) {
			s := &r.scenes[op.Range.First]
			s.prepare(r.list, &r.list.Scenes[op.Range.First], op.Bounds.Intersect(r.job.Area))
			r.planBatches(s, threads)
		}
	}
}

func (s *scene) prepare(list *display.List, from *display.Scene, area image.Rectangle) {
	lens, bands := &from.Lens, kernel.NewBands(from.Bands)
	*s = scene{
		Scene: from, area: area, lamps: s.lamps[:0],
		daylight: kernel.Daylight{Ambient: from.Ambient, Sun: from.Sun, ToSun: from.ToSun, Bands: bands},
		eye: kernel.Eye{
			CenterX: lens.CenterX - 0.5, CenterY: lens.CenterY - 0.5, Spread: 1 / lens.Focal,
			Far: lens.Far, Orthographic: lens.Orthographic,
		},
	}
	s.emptyZ = s.z(lens.Far)
	if s.foggy = from.Fog.Far > from.Fog.Near; s.foggy {
		steps := float32(256)
		if from.Fog.Bands > 0 {
			steps = float32(from.Fog.Bands)
		}
		s.fog = kernel.Fog{
			Color: from.Fog.Color, Empty: s.emptyZ, Clear: min(s.z(from.Fog.Near), math.MaxFloat32),
			Near: from.Fog.Near, Scale: steps / (from.Fog.Far - from.Fog.Near), Steps: steps, Step: 256 / steps,
			Far: lens.Far, Orthographic: lens.Orthographic,
		}
	}
	for i := from.Lights.First; i < from.Lights.End; i++ {
		s.lamps = append(s.lamps, newLamp(&list.Lights[i], from.Bands))
	}
}

// maxBatches is what fits in the top byte of a tile's value, below kernel.Shaded.
const maxBatches = 254

// maxBatchFaces leaves room, in the other three bytes, for what clipping adds.
const maxBatchFaces = 1 << 21

// MaxTriangles is the most that a scene may have, so that they fit in its batches.
const MaxTriangles = 500_000_000

const _ uint = (maxBatches-1)*maxBatchFaces - MaxTriangles

func (r *Renderer) shows(s *scene, draw *display.Draw) bool {
	return !r.job.hides(draw.Owner) && r.draws(draw.Bounds.Intersect(s.area))
}

func (r *Renderer) planBatches(s *scene, threads int) {
	faces := 0
	for i := s.Draws.First; i < s.Draws.End; i++ {
		if draw := &r.list.Draws[i]; r.shows(s, draw) {
			faces += len(draw.Mesh.Faces)
		}
	}
	// Several batches a thread even out the work, but each costs every tile a visit.
	const perThread, fewestFaces = 6, 1024
	want := 1
	if threads > 1 {
		want = min(perThread*threads, maxBatches/2)
	}
	size := max(fewestFaces, min(faces/want+1, maxBatchFaces))

	s.batches.First = int32(r.batchesUsed)
	from, held := cursor{draw: s.Draws.First}, 0
	cut := func(to cursor) {
		if r.batchesUsed == len(r.batches) {
			r.batches = append(r.batches, new(batch))
		}
		b := r.batches[r.batchesUsed]
		b.scene, b.from, b.to, b.tag = s, from, to, uint32(r.batchesUsed-int(s.batches.First))<<24
		r.batchesUsed++
		from, held = to, 0
	}
	for i := s.Draws.First; i < s.Draws.End; i++ {
		draw := &r.list.Draws[i]
		if !r.shows(s, draw) {
			continue
		}
		if held+len(draw.Mesh.Faces) < size {
			held += len(draw.Mesh.Faces)
			continue
		}
		for c := range draw.Mesh.Clusters {
			run := draw.Mesh.Clusters[c].Faces
			if held += int(run.End - run.First); held >= size {
				cut(cursor{i, int32(c + 1)})
			}
		}
	}
	if held > 0 {
		cut(cursor{draw: s.Draws.End})
	}
	s.batches.End = int32(r.batchesUsed)
}
