// Package exact computes elementary functions from operations that IEEE 754
// defines to the bit. Every product is converted before it is added, which
// forbids the compiler to fuse the two.
package exact

import "math"

// Taylor series in x², after the leading term. Each is cut where the next term
// is below 2^-56 of the result over the reduced range.
var (
	sinSeries = []float64{
		-1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800,
		1.0 / 6227020800, -1.0 / 1307674368000, 1.0 / 355687428096000,
	}
	cosSeries = []float64{
		-1.0 / 2, 1.0 / 24, -1.0 / 720, 1.0 / 40320, -1.0 / 3628800,
		1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000,
	}
	atanSeries = []float64{-1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9, -1.0 / 11, 1.0 / 13, -1.0 / 15, 1.0 / 17}
)

// series returns c[0]·x + c[1]·x² + c[2]·x³ and so on.
func series(x float64, c []float64) float64 {
	sum := 0.0
	for i := len(c) - 1; i >= 0; i-- {
		sum = float64((sum + c[i]) * x)
	}
	return sum
}

// Sin returns the sine of x.
func Sin(x float64) float64 {
	if x == 0 {
		return x
	}
	s := sine(math.Abs(x), 0)
	if x < 0 {
		return -s
	}
	return s
}

// Cos returns the cosine of x.
func Cos(x float64) float64 { return sine(math.Abs(x), 1) }

// sine returns the sine of x, which is not negative, plus some quarter turns.
func sine(x float64, quarters int) float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return math.NaN()
	}
	q, r := reduce(x)
	q += quarters
	var y float64
	if q&1 == 0 {
		y = r + float64(r*series(r*r, sinSeries))
	} else {
		y = 1 + series(r*r, cosSeries)
	}
	if q&2 != 0 {
		return -y
	}
	return y
}

// atanOfQuarters holds the arctangents of 0, 1/4, 1/2, 3/4 and 1.
var atanOfQuarters = [...]float64{0, 0.24497866312686415417, 0.46364760900080611621, 0.64350110879328438680, math.Pi / 4}

// atanUnit returns the arctangent of t, from 0 to 1, as the nearest known
// angle and a small turn from there.
func atanUnit(t float64) float64 {
	k := int(float64(t*4) + 0.5)
	known := float64(float64(k) / 4)
	u := (t - known) / (1 + float64(t*known))
	return atanOfQuarters[k] + (u + float64(u*series(u*u, atanSeries)))
}

// Atan2 returns the angle of the point x, y.
func Atan2(y, x float64) float64 {
	ax, ay := math.Abs(x), math.Abs(y)
	var angle float64
	switch {
	case math.IsNaN(x) || math.IsNaN(y):
		return math.NaN()
	case ay == 0:
		angle = 0
	case ax == ay: // two infinities as well
		angle = math.Pi / 4
	case ay < ax:
		angle = atanUnit(ay / ax)
	default:
		angle = math.Pi/2 - atanUnit(ax/ay)
	}
	if math.Signbit(x) {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}

// Hypot returns the length of the vector x, y.
func Hypot(x, y float64) float64 {
	switch {
	case math.IsInf(x, 0) || math.IsInf(y, 0):
		return math.Inf(1)
	case math.IsNaN(x) || math.IsNaN(y):
		return math.NaN()
	}
	// Scaling by a power of two loses nothing, so 3 and 4 give exactly 5.
	scale := 1.0
	if longer := max(math.Abs(x), math.Abs(y)); longer > 0x1p500 {
		scale = 0x1p-600
	} else if longer < 0x1p-500 {
		scale = 0x1p600
	}
	x, y = x*scale, y*scale
	return math.Sqrt(float64(x*x)+float64(y*y)) / scale
}
