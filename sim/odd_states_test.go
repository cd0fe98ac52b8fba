package sim_test

import (
	"fmt"
	"math/big"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tickshot/tickshot/sim"
)

type (
	position struct{ X, Y int }
	velocity struct{ X, Y int }
	stamp    time.Time
	gold     big.Int
)

// A bag hashes as a sorted copy of itself.
type bag []int

func (b bag) HashValue() any { return bag(slices.Sorted(slices.Values(b))) }

// A mirror hashes as itself.
type mirror struct {
	N    int
	Self *mirror
}

func (m *mirror) HashValue() any { return m }

func ringed(n int) *mirror {
	m := &mirror{N: n}
	m.Self = m
	return m
}

func TestOddStates(t *testing.T) {
	instant := time.Unix(1e9, 5)
	type guarded struct {
		sync.Mutex
		readers *sync.RWMutex
		Jobs    sync.WaitGroup
		V       int
	}
	locked := &guarded{V: 1, readers: new(sync.RWMutex)}
	locked.Lock()
	defer locked.Unlock()
	type moving struct {
		position
		velocity
	}
	type movingReordered struct {
		velocity
		position
	}
	for _, c := range []struct {
		name  string
		a, b  any
		equal bool
	}{
		{"locks", locked, boxed(1), true},
		{"embedded structs that clash", moving{position{1, 2}, velocity{3, 4}}, movingReordered{velocity{3, 4}, position{1, 2}}, true},
		{"a type defined as a time", boxed(stamp(instant.In(time.FixedZone("east", 3600)))), boxed(instant), true},
		{"big.Int", boxed(*new(big.Int).Lsh(big.NewInt(-1), 70)), boxed("-1180591620717411303424"), true},
		{"a type defined as a big.Int", boxed(gold(*big.NewInt(12))), boxed("12"), true},
		{"big.Rat", boxed(big.Rat{}), boxed(*big.NewRat(0, 5)), true},
		{"big.Float", boxed(*big.NewFloat(1.5)), boxed("0x.cp+1 in 53 bits, mode 0"), true},
		{"a copy as a stand-in", boxed(bag{2, 1}), boxed([]int{1, 2}), true},
		{"itself as a stand-in", ringed(1), ringed(2), false},
		{"itself as a stand-in, in a slice", []*mirror{ringed(1)}, []*mirror{ringed(2)}, false},
		{"type in an interface behind a pointer", boxed(new(any(position{}))), boxed(new(any(velocity{}))), false},
		{"type arguments", boxed[any](box[position]{}), boxed[any](box[velocity]{}), false},
	} {
		if got := hash(t, c.a).Hash == hash(t, c.b).Hash; got != c.equal {
			t.Errorf("%s: equal = %v, want %v", c.name, got, c.equal)
		}
	}
	if got, err := sim.Lookup(boxed(big.NewInt(12)), "v"); got != "12" {
		t.Errorf("a big.Int is looked up as %#v, %v", got, err)
	}
}

// An import path would make a game in package main hash differently under go test.
func TestTypeNamesHoldNoImportPath(t *testing.T) {
	type local struct{}
	for want, v := range map[string]any{
		"sim_test.position":                   position{},
		"sim_test.box[position]":              box[position]{},
		"*sim_test.box[local]":                &box[local]{},
		"sim_test.box[map[Time][]*box[boat]]": box[map[sim.Time][]*box[boat]]{},

		"struct { A sim_test.box[Time]; B map[sim.Time]int }": struct {
			A box[sim.Time]
			B map[sim.Time]int
		}{},
	} {
		if hash(t, boxed(v)).Fields[0] != hash(t, boxed(want)).Fields[0] {
			t.Errorf("%T is not hashed as %s", v, want)
		}
	}
}

func TestASharedSliceTakesNoMemoryForEachUse(t *testing.T) {
	uses := slices.Repeat([][]byte{make([]byte, 2000)}, 10_000) // 160 MB, once widened
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got := fmt.Sprintf("%016x", hash(t, uses).Hash)
	runtime.ReadMemStats(&after)
	if want := "4621def4f1b6226b"; got != want {
		t.Errorf("hash = %s, want %s", got, want)
	}
	if taken := after.TotalAlloc - before.TotalAlloc; taken > 8<<20 {
		t.Errorf("hashing took %d bytes", taken)
	}
}

// A system is a type of its own for each T.
type system[T any] struct{ A, B, C, D, E, F, G, H, I, J any }

func TestSystemsThatAllPointToOneAnotherAreRefused(t *testing.T) {
	all := []any{
		new(system[bool]), new(system[int]), new(system[int8]), new(system[int16]), new(system[int32]),
		new(system[int64]), new(system[uint]), new(system[uint8]), new(system[uint16]), new(system[uint32]),
	}
	for _, s := range all {
		for i, peer := range all {
			reflect.ValueOf(s).Elem().Field(i).Set(reflect.ValueOf(peer))
		}
	}
	if _, err := sim.Hash(all[0]); err == nil || !strings.Contains(err.Error(), "more than 100000 named fields, such as b.c.") {
		t.Errorf("error = %v", err)
	}
	if got := sim.Describe(all[0]); !strings.Contains(got, "and over 99") {
		t.Errorf("described as %s", got)
	}
}
