package tile

import (
	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// A flatQueue shades faces that have one colour. Each goes through the kernels
// as if it were a pixel, so it gets just what each of its pixels would.
type flatQueue struct {
	streams  *kernel.Streams // Index says whose each entry is
	material *display.Material
	count    int
}

// forSurface marks an index as being of a surface, and not of a triangle.
const forSurface = 1 << 31

func (b *batch) queueFlat(index uint32, face *display.Face, back bool) {
	s, i, draw := b.flats.streams, b.flats.count, b.current.Draw
	s.Index[i] = index
	s.Normal[0][i], s.Normal[1][i], s.Normal[2][i] = kernel.ViewNormal(draw, face.Normal[0], face.Normal[1], face.Normal[2], back)
	s.Albedo[0][i], s.Albedo[1][i], s.Albedo[2][i], s.Albedo[3][i] = kernel.FaceAlbedo(draw, face)
	if b.flats.count++; b.flats.count == kernel.Full {
		b.shadeFlats()
	}
}

// useMaterial must come before a draw's faces are queued.
func (b *batch) useMaterial(m *display.Material) {
	if b.flats.count > 0 && *m != *b.flats.material {
		b.shadeFlats()
	}
	b.flats.material = m
}

func (b *batch) shadeFlats() {
	s, n := b.flats.streams, b.flats.count
	if n == 0 {
		return
	}
	kernel.Light(s, &b.scene.daylight, &b.scene.eye, nil, 0, n)
	kernel.Finish(s, b.flats.material, n)
	for i, index := range s.Index[:n] {
		if index&forSurface == 0 {
			b.triangles[index].Value = s.Color[i]
			continue
		}
		surface := &b.surfaces[index&^forSurface]
		if surface.Color = s.Color[i]; b.flats.material.Layer == display.Opaque {
			surface.Face = uint32(len(b.litFaces))
			lit := extend(&b.litFaces)
			for c := range 3 {
				lit.Normal[c], lit.Light[c], lit.Albedo[c], lit.Emissive[c] = s.Normal[c][i], s.Light[c][i], s.Albedo[c][i], b.flats.material.Emissive[c]
			}
		}
	}
	b.flats.count = 0
}
