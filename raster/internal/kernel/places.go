package kernel

import "github.com/tickshot/tickshot/internal/display"

// Full is enough pixels to be worth a trip through the kernels. Collect and Cover
// stop soon after the streams hold so many, and take what they have done off their box.
//
// Their assembly keeps each vector a run of neighbours, and marks the extra ones Dead.
const Full = 256

const _ uint = StreamSize - (Full + Lanes*Height)

// Empty reports whether the box has no pixel.
func (b Box) Empty() bool { return b.Left >= b.Right || b.Top >= b.Bottom }

// Collect adds to the n pixels in the streams those of a box that hold one of count
// values from first on, and returns the new n. It sets Place, Z, and Color to the
// value less first. Those values must be nowhere else in the box's rows.
func Collect(s *Streams, n int, t *Tile, first, count uint32, box *Box) int {
	if display.SIMD {
		n, left := collectSIMD(s, len(s.Place[:n:Full-1]), t, first, count, int(box.Left), int(box.Top), int(box.Right), int(box.Bottom))
		box.Left = int16(left)
		return n
	}
	for ; box.Top < box.Bottom && n < Full; box.Top++ {
		for x := int(box.Left); x < int(box.Right); x++ {
			if at := int(box.Top)*Stride + x; t.Color[at]-first < count {
				s.Place[n], s.Z[n], s.Color[n] = PlaceOf(x, int(box.Top)), t.Depth[at], t.Color[at]-first
				n++
			}
		}
	}
	return n
}

// Cover is Collect for the pixels where a triangle is nearer than what the tile
// holds. It sets their Color to a value.
func Cover(s *Streams, n int, t *Tile, tri *Triangle, value uint32, box *Box) int {
	if display.SIMD {
		n, left := coverSIMD(s, len(s.Place[:n:Full-1]), t, tri, value, int(box.Left), int(box.Top), int(box.Right), int(box.Bottom))
		box.Left = int16(left)
		return n
	}
	var rows spans
	rows.start(t, tri, *box)
	offsetX, offsetY := tri.offset(t)
	for ; box.Top < box.Bottom && n < Full; box.Top++ {
		from, to := rows.next()
		for x, y := int(box.Left)+from, int(box.Top); x < int(box.Left)+to; x++ {
			if z := tri.Z.at(float32(x)+offsetX, float32(y)+offsetY); z > t.Depth[y*Stride+x] {
				s.Place[n], s.Z[n], s.Color[n] = PlaceOf(x, y), z, value
				n++
			}
		}
	}
	return n
}
