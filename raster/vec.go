package raster

import "math"

// A Vec3 is a position or direction in 3D. Its methods give the same bits on
// every CPU, so a sim may use them too. It never gains a field.
type Vec3 struct{ X, Y, Z float32 }

// V3 returns Vec3{x, y, z}.
func V3(x, y, z float32) Vec3 { return Vec3{x, y, z} }

// What a caller passes may be a product, which inlining would let some CPUs fuse
// with a sum of ours. So this package rounds each such term with float32().

// Add returns v + w.
func (v Vec3) Add(w Vec3) Vec3 {
	return Vec3{float32(v.X) + float32(w.X), float32(v.Y) + float32(w.Y), float32(v.Z) + float32(w.Z)}
}

// Sub returns v - w.
func (v Vec3) Sub(w Vec3) Vec3 {
	return Vec3{float32(v.X) - float32(w.X), float32(v.Y) - float32(w.Y), float32(v.Z) - float32(w.Z)}
}

// Scale returns v times s.
func (v Vec3) Scale(s float32) Vec3 {
	return Vec3{float32(v.X * s), float32(v.Y * s), float32(v.Z * s)}
}

// Dot returns the dot product.
func (v Vec3) Dot(w Vec3) float32 { return float32(v.X*w.X) + float32(v.Y*w.Y) + float32(v.Z*w.Z) }

// Cross returns the cross product.
func (v Vec3) Cross(w Vec3) Vec3 {
	return Vec3{
		float32(v.Y*w.Z) - float32(v.Z*w.Y),
		float32(v.Z*w.X) - float32(v.X*w.Z),
		float32(v.X*w.Y) - float32(v.Y*w.X),
	}
}

// Length returns the length of v.
func (v Vec3) Length() float32 { return float32(math.Sqrt(float64(v.Dot(v)))) }

// Unit returns v at length 1, or the zero vector if v has no direction.
func (v Vec3) Unit() Vec3 {
	length := v.Length()
	if !(length > 0) || !finite(length) {
		return Vec3{}
	}
	return Vec3{v.X / length, v.Y / length, v.Z / length}
}

// Lerp returns the point a fraction t of the way from v to w.
func (v Vec3) Lerp(w Vec3, t float32) Vec3 { return v.Add(w.Sub(v).Scale(t)) }

func (v Vec3) array() [3]float32 { return [3]float32{v.X, v.Y, v.Z} }
