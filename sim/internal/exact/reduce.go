package exact

import (
	"math"
	"math/big"
	"sync"
)

// π/2 in parts. All but the last have 33 bits at most, so that their products
// with a count of quarter turns below 2^20 are exact.
const (
	quarter1 = 0x1.921fb544p0
	quarter2 = 0x1.0b4611a6p-34
	quarter3 = 0x1.3198a2ep-69
	quarter4 = math.Pi/2 - quarter1 - quarter2 - quarter3
)

// reduce splits a finite x that is not negative into quarter turns and a
// remainder between about -π/4 and π/4.
func reduce(x float64) (quarters int, rest float64) {
	if x >= 1<<20 {
		return reduceHuge(x)
	}
	quarters = int(float64(x*(2/math.Pi)) + 0.5)
	k := float64(quarters)
	return quarters, x - float64(k*quarter1) - float64(k*quarter2) - float64(k*quarter3) - float64(k*quarter4)
}

// fractionBits is the precision of π/2 for huge arguments: 1024 bits for the
// largest exponent, and plenty left over for the remainder.
const fractionBits = 1280

// reduceHuge divides in fixed point. It is slow, and games seldom need it.
func reduceHuge(x float64) (quarters int, rest float64) {
	fraction, exponent := math.Frexp(x)
	n := big.NewInt(int64(fraction * (1 << 53)))
	n.Lsh(n, uint(exponent-53+fractionBits))
	quarter := bigQuarter()
	q, r := new(big.Int).QuoRem(n, quarter, new(big.Int))
	quarters = int(q.Bit(0) + 2*q.Bit(1))
	if new(big.Int).Lsh(r, 1).Cmp(quarter) > 0 {
		quarters++
		r.Sub(r, quarter)
	}
	f := new(big.Float).SetInt(r)
	rest, _ = f.SetMantExp(f, -fractionBits).Float64()
	return quarters, rest
}

// bigQuarter is π/2 in fixed point, by Machin's formula.
var bigQuarter = sync.OnceValue(func() *big.Int {
	a, b := bigAtanOfInverse(5), bigAtanOfInverse(239)
	return a.Sub(a.Lsh(a, 3), b.Lsh(b, 1))
})

func bigAtanOfInverse(n int64) *big.Int {
	sum, power := new(big.Int), new(big.Int).Lsh(big.NewInt(1), fractionBits)
	power.Quo(power, big.NewInt(n))
	for k := int64(1); power.Sign() != 0; k += 2 {
		sum.Add(sum, new(big.Int).Quo(power, big.NewInt(k)))
		power.Quo(power, big.NewInt(-n*n))
	}
	return sum
}
