package state

import (
	"encoding/binary"
	"math"
	"reflect"
	"slices"
	"unsafe"
)

// chunkWords is how much of a long flat slice is written before it is folded
// into a digest, which keeps the buffer in the cache. Changing it changes hashes.
const chunkWords = 2048

// flatRun writes n flat values that follow one another in memory.
func (e *encoder) flatRun(first value, n int) {
	if len(first.words) == 0 {
		return
	}
	step := chunkWords / len(first.words)
	if n <= step {
		e.flat(first, n)
		return
	}
	for i := 0; i < n; i += step {
		outer := e.begin()
		e.flat(first.plus(i), min(step, n-i))
		e.word(e.end(outer))
	}
}

// flat writes n flat values, each word widened to 64 bits. It goes column by
// column, so that it chooses a loop once for a word and not once for a value.
func (e *encoder) flat(first value, n int) {
	if n == 0 {
		return
	}
	start, row := len(e.buf), 8*len(first.words)
	e.buf = slices.Grow(e.buf, n*row)[:start+n*row]
	for i, w := range first.words {
		c := column{e.buf[start+8*i:], row, unsafe.Add(first.at, w.offset), first.size, n}
		switch w.kind {
		case reflect.Bool, reflect.Uint8:
			integers[uint8](&c)
		case reflect.Uint16:
			integers[uint16](&c)
		case reflect.Uint32:
			integers[uint32](&c)
		case reflect.Uint:
			integers[uint](&c)
		case reflect.Int8:
			integers[int8](&c)
		case reflect.Int16:
			integers[int16](&c)
		case reflect.Int32:
			integers[int32](&c)
		case reflect.Int:
			integers[int](&c)
		case reflect.Float32:
			floats[float32](&c)
		case reflect.Float64:
			floats[float64](&c)
		default:
			integers[uint64](&c)
		}
	}
}

// A column is the same word of n values, and where to write it.
type column struct {
	to       []byte
	toStep   int
	from     unsafe.Pointer
	fromStep uintptr
	n        int
}

func integers[T int8 | int16 | int32 | int | uint8 | uint16 | uint32 | uint64 | uint](c *column) {
	to, toStep, from, fromStep := c.to, c.toStep, c.from, c.fromStep
	for i := range c.n {
		binary.LittleEndian.PutUint64(to[i*toStep:], uint64(*(*T)(unsafe.Add(from, uintptr(i)*fromStep))))
	}
}

// nanBits stands for every NaN, since CPUs disagree on a NaN's sign and payload.
const nanBits = 0x7ff8 << 48

func floats[T float32 | float64](c *column) {
	to, toStep, from, fromStep := c.to, c.toStep, c.from, c.fromStep
	for i := range c.n {
		x := float64(*(*T)(unsafe.Add(from, uintptr(i)*fromStep)))
		bits := math.Float64bits(x)
		if math.IsNaN(x) {
			bits = nanBits
		}
		binary.LittleEndian.PutUint64(to[i*toStep:], bits)
	}
}
