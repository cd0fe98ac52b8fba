package actors

import "github.com/tickshot/tickshot/sim"

// A Spot is a place on the ground, or a step across it.
type Spot struct{ X, Z float32 }

// To returns the step from s to another spot.
func (s Spot) To(other Spot) Spot { return Spot{other.X - s.X, other.Z - s.Z} }

// Plus returns s moved by so many of a step.
func (s Spot) Plus(step Spot, times float32) Spot {
	return Spot{s.X + float32(step.X*times), s.Z + float32(step.Z*times)}
}

// Length returns the length of a step.
func (s Spot) Length() float32 { return sim.Sqrt(float32(s.X*s.X) + float32(s.Z*s.Z)) }

// Within reports whether another spot is no further away than reach.
func (s Spot) Within(reach float32, other Spot) bool { return s.To(other).Length() <= reach }

// Capped returns a step shortened, if need be, to a length.
func (s Spot) Capped(length float32) Spot {
	if l := s.Length(); l > length {
		return Spot{}.Plus(s, length/l)
	}
	return s
}

// Outside returns s pushed to the edge of a circle, if it is within it.
func (s Spot) Outside(centre Spot, radius float32) Spot {
	away := centre.To(s)
	if d := away.Length(); d < radius && d > 0 {
		return centre.Plus(away, radius/d)
	}
	return s
}
