package kernel

import "github.com/tickshot/tickshot/internal/display"

// Interpolate sets W, and what needs asks for of Normal, Albedo and UV, from Place and Z.
// Color must hold each pixel's place in the table, as Collect and Cover leave it.
func Interpolate(s *Streams, table *Table, needs Needs, n int) {
	if display.SIMD {
		interpolateSIMD(s, table, needs, n)
		return
	}
	// The shares wait in streams that nothing has written yet.
	p := pixelShares{s.Color[:n], s.Light[0][:n], s.Light[1][:n]}
	for i, place := range s.Place[:n] {
		k, w := p.surfaces[i]%MostShown, float32(1)
		if needs&Orthographic == 0 {
			w = 1 / s.Z[i]
		}
		dx, dy := float32(uint8(place))+table.Offset[0][k], float32(uint8(place>>8))+table.Offset[1][k]
		a, b := &table.Weights[0], &table.Weights[1]
		s.W[i], p.second[i], p.third[i] = w, Plane{a.At[k], a.DX[k], a.DY[k]}.at(dx, dy)*w, Plane{b.At[k], b.DX[k], b.DY[k]}.at(dx, dy)*w
	}
	if needs&NeedNormal != 0 {
		p.spread(s.Normal[:], table.Normal[:], needs&VaryingNormal != 0)
	}
	p.spread(s.Albedo[:3], table.Albedo[:], needs&VaryingColor != 0)
	if needs&NeedAlpha != 0 {
		p.spread(s.Albedo[3:], table.Albedo[3:], needs&VaryingColor != 0)
	}
	if needs&NeedUV != 0 {
		p.spread(s.UV[:], table.UV[:], true)
	}
}

// pixelShares are how much each pixel holds of its face's second and third vertices.
type pixelShares struct {
	surfaces      []uint32
	second, third []float32
}

func (p *pixelShares) spread(streams [][StreamSize]float32, attributes []Attribute, varies bool) {
	n := len(p.surfaces)
	for c := range streams {
		to, a, second, third := streams[c][:n], &attributes[c], p.second[:n], p.third[:n]
		for i, k := range p.surfaces {
			v := a.First[k%MostShown]
			if varies {
				v = v + float32(a.ToSecond[k%MostShown]*second[i]) + float32(a.ToThird[k%MostShown]*third[i])
			}
			to[i] = v
		}
	}
}
