package exact

import "math"

// ln 2 in two parts. The first has 32 bits, so its product with an exponent is exact.
const (
	ln2High = 0x1.62e42feep-1
	ln2Low  = math.Ln2 - ln2High
)

var (
	// expSeries is the Taylor series of (exp(x) - 1 - x) / x.
	expSeries = []float64{
		1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320,
		1.0 / 362880, 1.0 / 3628800, 1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800,
	}
	// atanhSeries is that of atanh(x)/x - 1, in x².
	atanhSeries = []float64{1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9, 1.0 / 11, 1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21}
)

// Exp returns e to the power x.
func Exp(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return math.NaN()
	case x > 710:
		return math.Inf(1)
	case x < -746:
		return 0
	}
	k := math.Floor(float64(x*math.Log2E) + 0.5)
	r := x - float64(k*ln2High) - float64(k*ln2Low)
	return math.Ldexp(1+(r+float64(r*series(r, expSeries))), int(k))
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	switch {
	case math.IsNaN(x) || x < 0:
		return math.NaN()
	case x == 0:
		return math.Inf(-1)
	case math.IsInf(x, 1):
		return x
	}
	m, exponent := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, exponent = float64(m*2), exponent-1
	}
	// log m = 2 atanh s.
	s := (m - 1) / (m + 1)
	twice, k := float64(2*s), float64(exponent)
	small := float64(twice*series(s*s, atanhSeries)) + float64(k*ln2Low)
	return float64(k*ln2High) + (twice + small)
}

// Pow returns x to the power y.
func Pow(x, y float64) float64 {
	whole := y == math.Floor(y)
	switch {
	case y == 0 || x == 1 || x == -1 && math.IsInf(y, 0):
		return 1
	case math.IsNaN(x) || math.IsNaN(y) || x < 0 && !whole && !math.IsInf(x, 0):
		return math.NaN()
	}
	size := powOfPositive(math.Abs(x), y, whole)
	if odd := whole && math.Abs(y) < 1<<53 && int64(y)&1 == 1; odd && math.Signbit(x) {
		return -size
	}
	return size
}

func powOfPositive(x, y float64, whole bool) float64 {
	if y == 0.5 {
		return math.Sqrt(x)
	}
	if whole && math.Abs(y) <= 1024 {
		// Multiplying keeps the likes of 2^10 and 10^3 exact.
		p := 1.0
		for n, square := int(math.Abs(y)), x; n > 0; n, square = n>>1, square*square {
			if n&1 == 1 {
				p *= square
			}
		}
		if y > 0 {
			return p
		}
		if p >= 0x1p-1022 && !math.IsInf(p, 0) {
			return 1 / p
		}
	}
	return Exp(float64(y * Log(x)))
}
