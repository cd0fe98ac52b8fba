package kernel

import "github.com/tickshot/tickshot/internal/display"

// A Setup is a face made ready to be drawn. Its Value is one of those below.
type Setup struct {
	Triangle
	Shares Shares
}

// What became of a face.
const (
	Culled        = iota // it faces away, or covers no pixel's centre
	Anticlockwise        // on the screen
	Clockwise
	LeftToDo // it is to be clipped, or is too large for SetUp
)

// SetUpReach is the greatest distance between corners, in 1/256 pixels, at which an area fits 32 bits.
const SetUpReach = 1<<15 - 1

// A View is what setting up a draw's faces depends on.
type View struct {
	Left, Top, Right, Bottom int32 // the pixels to draw, plus Guard
	Culled                   int32 // the sign of the areas that are culled, or 0
	Shares                   bool  // whether they are needed
	Orthographic             bool
}

// Held is how much of a face's second and third vertices each corner of a triangle holds.
type Held [3][2]float32

// WholeFace is held by a face that was not clipped.
var WholeFace = Held{{0, 0}, {1, 0}, {0, 1}}

// SetUp sets up faces. Both slices must have room for whole vectors.
func SetUp(out []Setup, points *Points, corners [][3]uint8, v *View) {
	if n := len(corners); display.SIMD {
		setUpSIMD(reach(out, 0, n, 1), points, reach(corners, 0, n, 1), v, n)
		return
	}
	for i, at := range corners {
		p, q, r := &points[at[0]], &points[at[1]], &points[at[2]]
		x1, y1, x2, y2 := q.X-p.X, q.Y-p.Y, r.X-p.X, r.Y-p.Y
		if p.X|q.X|r.X < 0 || max(x1, y1, x2, y2, -x1, -y1, -x2, -y2) > SetUpReach {
			out[i].Value = LeftToDo
		} else {
			out[i].Set(p, q, r, &WholeFace, v)
		}
	}
}

// Set sets up one triangle, of any size.
func (s *Setup) Set(p, q, r *Point, held *Held, v *View) {
	area := int64(q.X-p.X)*int64(r.Y-p.Y) - int64(r.X-p.X)*int64(q.Y-p.Y)
	if s.Value = Culled; area == 0 || area*int64(v.Culled) > 0 {
		return
	}
	left, right := max((min(p.X, q.X, r.X)+127)>>8, v.Left), min((max(p.X, q.X, r.X)+127)>>8, v.Right)
	top, bottom := max((min(p.Y, q.Y, r.Y)+127)>>8, v.Top), min((max(p.Y, q.Y, r.Y)+127)>>8, v.Bottom)
	if left >= right || top >= bottom {
		return
	}
	s.Value, s.X[0], s.X[1], s.X[2], s.Y[0], s.Y[1], s.Y[2] = Clockwise, p.X, q.X, r.X, p.Y, q.Y, r.Y
	if area < 0 {
		s.Value, s.X[1], s.X[2], s.Y[1], s.Y[2] = Anticlockwise, r.X, q.X, r.Y, q.Y
	}
	s.Box.Left, s.Box.Top, s.Box.Right, s.Box.Bottom = int16(left), int16(top), int16(right), int16(bottom)
	g, scale := gradients{float32(q.X - p.X), float32(q.Y - p.Y), float32(r.X - p.X), float32(r.Y - p.Y)}, 256/float32(area)
	s.Z = g.plane(scale, p.Z, q.Z, r.Z)
	if !v.Shares {
		return
	}
	pz, qz, rz := p.Z, q.Z, r.Z
	if v.Orthographic {
		pz, qz, rz = 1, 1, 1
	}
	s.Shares.Origin[0], s.Shares.Origin[1] = float32(128-p.X)/256, float32(128-p.Y)/256
	for k := range s.Shares.Weights {
		s.Shares.Weights[k] = g.plane(scale, float32(held[0][k]*pz), float32(held[1][k]*qz), float32(held[2][k]*rz))
	}
}

// gradients find how a value changes across a triangle.
type gradients struct{ x1, y1, x2, y2 float32 }

func (g gradients) plane(scale, v0, v1, v2 float32) Plane {
	d1, d2 := v1-v0, v2-v0
	return Plane{
		At: v0,
		DX: (float32(d1*g.y2) - float32(d2*g.y1)) * scale,
		DY: (float32(d2*g.x1) - float32(d1*g.x2)) * scale,
	}
}
