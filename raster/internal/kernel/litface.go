package kernel

import (
	"math/bits"

	"github.com/tickshot/tickshot/internal/display"
)

// A LitFace is an opaque face with one normal and one colour, near a lamp.
type LitFace struct {
	Normal, Light [3]float32 // as Light leaves them, with no lamp
	Albedo        [3]float32
	Emissive      [3]float32
}

// LightFace shades a face in place, wherever a box holds its value, under the
// lamps whose bits are set in shining. It gives what the streams would.
func LightFace(t *Tile, face *LitFace, e *Eye, lamps []Lamp, value, shining uint32, box Box) {
	if display.SIMD {
		lightFaceSIMD(t, face, e, &lamps[:bits.Len32(shining)][0], value, shining, int(box.Left), int(box.Top), int(box.Right), int(box.Bottom))
		return
	}
	// In banded light, neighbours mostly get the same.
	seenR, seenG, seenB := float32(-1), float32(-1), float32(-1)
	var color uint32
	for y := int(box.Top); y < int(box.Bottom); y++ {
		row, up := t.Color[y*Stride:][box.Left:box.Right], e.CenterY-(float32(y)+e.Y)
		depths := t.Depth[y*Stride+int(box.Left):][:len(row)]
		for i, held := range row {
			if held != value {
				continue
			}
			depth := 1 / depths[i]
			spread := float32(depth * e.Spread)
			if e.Orthographic {
				depth, spread = e.Far-depths[i], e.Spread
			}
			px, py := float32((float32(int(box.Left)+i)+e.X-e.CenterX)*spread), float32(up*spread)
			r, g, b := face.Light[0], face.Light[1], face.Light[2]
			for rest := shining; rest != 0; rest &= rest - 1 {
				l := &lamps[bits.TrailingZeros32(rest)]
				x, y, z := l.Position[0]-px, l.Position[1]-py, l.Position[2]-depth
				square := float32(x*x) + float32(y*y) + float32(z*z)
				if left := 1 - float32(square*l.Falloff); left > 0 {
					k := l.strength(float32(x*face.Normal[0])+float32(y*face.Normal[1])+float32(z*face.Normal[2]), square, left)
					r, g, b = r+float32(l.Color[0]*k), g+float32(l.Color[1]*k), b+float32(l.Color[2]*k)
				}
			}
			if r != seenR || g != seenG || b != seenB {
				seenR, seenG, seenB = r, g, b
				color = level(float32(face.Albedo[0]*r)+face.Emissive[0]) | level(float32(face.Albedo[1]*g)+face.Emissive[1])<<8 |
					level(float32(face.Albedo[2]*b)+face.Emissive[2])<<16 | Shaded
			}
			row[i] = color
		}
	}
}
