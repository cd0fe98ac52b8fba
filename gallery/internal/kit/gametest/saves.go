package gametest

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/sim"
)

// A Saver is a sim that saves.
type Saver interface {
	sim.Sim
	sim.Saver
}

// Reload saves one game and loads it into another, which must then have the same hash.
func Reload(t testing.TB, from, into Saver) {
	t.Helper()
	data, err := from.Save()
	if err == nil {
		err = into.Load(data)
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, data)
	}
	if Hash(t, from) != Hash(t, into) {
		t.Fatalf("saved %s\nloaded %s", sim.Describe(from), sim.Describe(into))
	}
}

// RefusesEdits checks that a game refuses its own save, and is left as it was,
// when a text in the save is replaced. Edits has the replacement for each text.
func RefusesEdits(t testing.TB, game Saver, edits map[string]string) {
	t.Helper()
	Reload(t, game, game)
	good, _ := game.Save()
	before := Hash(t, game)
	for from, to := range edits {
		if !bytes.Contains(good, []byte(from)) {
			t.Fatalf("there is no %s in the save %s", from, good)
		}
		err := game.Load(bytes.Replace(good, []byte(from), []byte(to), 1))
		if err == nil || !strings.Contains(err.Error(), "does not hold") || Hash(t, game) != before {
			t.Fatalf("%s gave %v, want it refused as unplayable, and no change", to, err)
		}
	}
}

// Storage is a [harness.Storage] in memory.
type Storage map[string][]byte

// Read implements [harness.Storage].
func (s Storage) Read(slot string) ([]byte, bool) {
	data, ok := s[slot]
	return bytes.Clone(data), ok
}

// Write implements [harness.Storage].
func (s Storage) Write(slot string, data []byte) error {
	s[slot] = bytes.Clone(data)
	return nil
}

// Remove implements [harness.Storage].
func (s Storage) Remove(slot string) error {
	delete(s, slot)
	return nil
}

// Slots implements [harness.Storage].
func (s Storage) Slots() []string { return slices.Sorted(maps.Keys(s)) }
