package state

import (
	"fmt"
	"math/big"
	"reflect"
	"sync"
	"time"
)

// An opaque is a struct of the standard library that is one value, and whose
// fields depend on the machine: on its time zone, or the size of its words.
type opaque uint8

const (
	notOpaque opaque = iota
	instant
	bigInt
	bigRat
	bigFloat
)

var opaqueTypes = [...]reflect.Type{
	instant: reflect.TypeFor[time.Time](), bigInt: reflect.TypeFor[big.Int](),
	bigRat: reflect.TypeFor[big.Rat](), bigFloat: reflect.TypeFor[big.Float](),
}

// opaqueOf also knows a type that is defined as one, as in type Gold big.Int.
func opaqueOf(t reflect.Type) opaque {
	for o := instant; o <= bigFloat; o++ {
		if t.Kind() == reflect.Struct && t.ConvertibleTo(opaqueTypes[o]) {
			return o
		}
	}
	return notOpaque
}

// opaqueText returns an opaque value exactly.
func (v value) opaqueText() string {
	switch v.opaque {
	case bigInt:
		return (*big.Int)(v.at).String()
	case bigRat:
		return (*big.Rat)(v.at).RatString()
	case bigFloat:
		x := (*big.Float)(v.at)
		return fmt.Sprintf("%s in %d bits, mode %d", x.Text('p', 0), x.Prec(), x.Mode())
	default:
		return (*time.Time)(v.at).UTC().Format(time.RFC3339Nano)
	}
}

// isLock reports whether t is, or points to, something that only orders
// goroutines. It holds no game's state, and its fields change between Go releases.
func isLock(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t == reflect.TypeFor[sync.Mutex]() || t == reflect.TypeFor[sync.RWMutex]() || t == reflect.TypeFor[sync.WaitGroup]()
}
