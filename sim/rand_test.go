package sim_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/sim"
)

func TestRandIsFrozen(t *testing.T) {
	var zero sim.Rand
	if got := zero.Uint64(); got != 0xe220a8397b1dcdaf {
		t.Errorf("the zero Rand gives %#x, not SplitMix64's first number", got)
	}
	r := sim.NewRand(7)
	order := []int{0, 1, 2, 3, 4}
	r.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	fork := r.Fork()
	got := fmt.Sprint(order, r.IntN(1000), r.Float64(), r.Float32(), r.Range(-5, 5), fork.Uint64())
	if want := "[0 3 4 1 2] 344 0.3984769575874325 0.6046974 3.1140041 15348368237729297131"; got != want {
		t.Errorf("seed 7 gives %s, want %s", got, want)
	}
}

func TestRandIsEven(t *testing.T) {
	r := sim.NewRand(1)
	var faces [6]int
	hits := 0
	for range 60_000 {
		faces[r.IntN(6)]++
		if r.Chance(1.0 / 6) {
			hits++
		}
		if x := r.Float32(); x < 0 || x >= 1 {
			t.Fatalf("Float32 = %v", x)
		}
	}
	for _, n := range append(faces[:], hits) {
		if n < 9600 || n > 10_400 { // over four standard deviations
			t.Errorf("%d in 60,000 for a chance of one in six", n)
		}
	}
}

// reload saves v and loads it into a fresh value, by JSON or by gob.
func reload[T any](t *testing.T, v T, byJSON bool) (loaded T) {
	t.Helper()
	var buf bytes.Buffer
	encode, decode := gob.NewEncoder(&buf).Encode, gob.NewDecoder(&buf).Decode
	if byJSON {
		encode, decode = json.NewEncoder(&buf).Encode, json.NewDecoder(&buf).Decode
	}
	if err := encode(v); err != nil {
		t.Fatal(err)
	}
	if err := decode(&loaded); err != nil {
		t.Fatal(err)
	}
	return loaded
}

func TestRandSavesAndLoads(t *testing.T) {
	kept, saved := sim.NewRand(99), sim.NewRand(99)
	for i := range 200 {
		saved = reload(t, saved, i%2 == 0)
		if a, b := kept.Uint64(), saved.Uint64(); a != b {
			t.Fatalf("after %d loads: %x, want %x", i+1, b, a)
		}
	}
}

func TestBadSavesAreRefused(t *testing.T) {
	r, c := sim.NewRand(3), sim.NewClock(sim.ClockOptions{Start: sim.Hour})
	wantRand, wantClock := r, c
	for _, bad := range []struct {
		load       func([]byte) error
		data, want string
	}{
		{r.UnmarshalJSON, `{"format":2,"state":[1]}`, "upgrade"},
		{r.UnmarshalJSON, `{"state":"00"}`, "no format number"},
		{r.UnmarshalJSON, `{"format":1,"state":"xyz"}`, "hexadecimal"},
		{r.UnmarshalJSON, `{"format":1`, "damaged"},
		{r.UnmarshalBinary, "\x01abc", "4 bytes, not 9"},
		{r.UnmarshalBinary, "", "no format number"},
		{c.UnmarshalBinary, "\x02", "upgrade"},
		{c.UnmarshalJSON, `{"format":1,"now":1.5,"rate":60}`, "damaged"},
		{c.UnmarshalJSON, `{"format":1,"now":1,"rate":0}`, "damaged"},
		{c.UnmarshalJSON, `{"format":1,"now":1,"rate":60,"carry":60}`, "damaged"},
	} {
		if err := bad.load([]byte(bad.data)); err == nil || !strings.Contains(err.Error(), bad.want) {
			t.Errorf("loading %q: error = %v, want %q", bad.data, err, bad.want)
		}
		if r != wantRand || c != wantClock {
			t.Fatalf("loading %q failed, and changed the value", bad.data)
		}
	}
}
