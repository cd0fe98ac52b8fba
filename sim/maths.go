package sim

import (
	"math"

	"github.com/tickshot/tickshot/sim/internal/exact"
)

// Float is what the exact maths works on. The functions of package math differ
// in their last bits from one CPU to another; these give the same bits on all.
// They treat zeros, infinities and NaN as package math does.
type Float interface{ ~float32 | ~float64 }

// Sin returns the sine of x radians, however large x is.
func Sin[F Float](x F) F { return F(exact.Sin(float64(x))) }

// Cos returns the cosine of x radians, however large x is.
func Cos[F Float](x F) F { return F(exact.Cos(float64(x))) }

// Tan returns the tangent of x radians.
func Tan[F Float](x F) F { return F(exact.Sin(float64(x)) / exact.Cos(float64(x))) }

// Atan2 returns the angle of the point x, y, from -π to π.
func Atan2[F Float](y, x F) F { return F(exact.Atan2(float64(y), float64(x))) }

// Asin returns the angle whose sine is x, from -π/2 to π/2.
func Asin[F Float](x F) F { return F(exact.Atan2(float64(x), otherSide(float64(x)))) }

// Acos returns the angle whose cosine is x, from 0 to π.
func Acos[F Float](x F) F { return F(exact.Atan2(otherSide(float64(x)), float64(x))) }

func otherSide(x float64) float64 { return math.Sqrt((1 - x) * (1 + x)) }

// Exp returns e to the power x.
func Exp[F Float](x F) F { return F(exact.Exp(float64(x))) }

// Log returns the natural logarithm of x.
func Log[F Float](x F) F { return F(exact.Log(float64(x))) }

// Pow returns x to the power y, to about 12 significant digits or better.
func Pow[F Float](x, y F) F { return F(exact.Pow(float64(x), float64(y))) }

// Sqrt returns the square root of x.
func Sqrt[F Float](x F) F { return F(math.Sqrt(float64(x))) }

// Hypot returns the length of the vector x, y, without needless overflow.
func Hypot[F Float](x, y F) F { return F(exact.Hypot(float64(x), float64(y))) }

// Clamp returns x, kept between low and high. NaN becomes low, so the result
// is always safe to convert to an integer.
func Clamp[F Float](x, low, high F) F {
	if x > high {
		return high
	}
	if x >= low {
		return x
	}
	return low
}

// Lerp returns the point t of the way from a to b: exactly a at 0, and exactly
// b at 1. It does not clamp t.
func Lerp[F Float](a, b, t F) F {
	if t == 1 {
		return b
	}
	// Once this is inlined, a or b may be a product of the caller's.
	return F(a) + F((F(b)-F(a))*t) //nolint:unconvert // rounds, so it cannot be fused
}

// WrapAngle returns the angle from -π to π that points the same way as x.
// WrapAngle(to-from) is the shorter turn between two angles.
func WrapAngle[F Float](x F) F {
	if x >= -math.Pi && x <= math.Pi {
		return x
	}
	return F(exact.Atan2(exact.Sin(float64(x)), exact.Cos(float64(x))))
}
