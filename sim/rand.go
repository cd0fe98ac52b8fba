package sim

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math/bits"
	"strconv"
)

// Rand is a seeded source of random numbers (SplitMix64) that gives the same
// ones on every machine and in every release. Keep it by value in the state,
// where it is hashed, and saved by encoding/json or encoding/gob. Give its field a
// name: embedded, it would be saved in place of the whole struct. A copy goes on
// to give the same numbers. The zero Rand is NewRand(0).
//
// A *Rand is also a math/rand/v2 Source. It is not for cryptography.
type Rand struct{ state uint64 }

// NewRand returns the generator for a seed.
func NewRand(seed uint64) Rand { return Rand{scramble(seed)} }

func scramble(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Uint64 returns 64 random bits.
func (r *Rand) Uint64() uint64 {
	r.state += 0x9e3779b97f4a7c15
	return scramble(r.state)
}

// IntN returns an integer from 0 to n-1, each as likely as any other.
// It panics if n is not positive.
func (r *Rand) IntN(n int) int {
	if n <= 0 {
		panic(fmt.Sprintf("sim: Rand.IntN(%d): n must be positive", n))
	}
	bound := uint64(n)
	for {
		// The few products with a small low half would favour some results.
		if high, low := bits.Mul64(r.Uint64(), bound); low >= bound || low >= -bound%bound {
			return int(high)
		}
	}
}

// Float64 returns a number that is at least 0 and less than 1.
func (r *Rand) Float64() float64 { return float64(float64(r.Uint64()>>11) * 0x1p-53) }

// Float32 returns a number that is at least 0 and less than 1.
func (r *Rand) Float32() float32 { return float32(float32(r.Uint64()>>40) * 0x1p-24) }

// Range returns a number between low and high.
func (r *Rand) Range(low, high float32) float32 { return Lerp(low, high, r.Float32()) }

// Chance returns true with the probability p.
func (r *Rand) Chance(p float64) bool { return r.Float64() < p }

// Shuffle puts n things in a random order, by swapping pairs of them.
func (r *Rand) Shuffle(n int, swap func(i, j int)) {
	for i := n - 1; i > 0; i-- {
		swap(i, r.IntN(i+1))
	}
}

// Fork returns a separate generator, seeded from this one. Give one to each
// system, and an extra draw in one does not disturb the others.
func (r *Rand) Fork() Rand { return NewRand(r.Uint64()) }

// savedRand holds the state as text, because many readers of JSON would round
// a 64-bit number.
type savedRand struct {
	Format int    `json:"format"`
	State  string `json:"state"`
}

// MarshalJSON saves the generator exactly.
func (r Rand) MarshalJSON() ([]byte, error) {
	return json.Marshal(savedRand{saveFormat, fmt.Sprintf("%016x", r.state)})
}

// UnmarshalJSON loads what MarshalJSON saved.
func (r *Rand) UnmarshalJSON(data []byte) error {
	var s savedRand
	if ok, err := readJSON("random generator", data, &s); !ok {
		return err
	}
	state, err := strconv.ParseUint(s.State, 16, 64)
	if err != nil {
		return fmt.Errorf("the saved random generator is damaged: its state %q is not 16 hexadecimal digits", s.State)
	}
	r.state = state
	return nil
}

// MarshalBinary saves the generator exactly.
func (r Rand) MarshalBinary() ([]byte, error) {
	return binary.LittleEndian.AppendUint64([]byte{saveFormat}, r.state), nil
}

// UnmarshalBinary loads what MarshalBinary saved.
func (r *Rand) UnmarshalBinary(data []byte) error {
	return readBinary("random generator", data, &r.state)
}
