package state

import (
	"slices"
	"strings"
	"testing"
)

type branch struct{ Twigs []branch }

// Each state takes little memory, and more steps than it is given.
func TestRunningOutOfSteps(t *testing.T) {
	const steps = 1 << 20
	var tree branch
	for range 60 {
		tree = branch{[]branch{tree, tree}}
	}
	counts := map[int]int{}
	for i := range steps / lookupSteps {
		counts[i] = i
	}
	half := make([]byte, steps/2)
	for field, v := range map[string]any{
		"twigs.0.twigs.0": tree,
		"rows.":           struct{ Rows [][]byte }{slices.Repeat([][]byte{make([]byte, 2000)}, 1000)},
		"lines.":          struct{ Lines []string }{slices.Repeat([]string{strings.Repeat("a", 1<<16)}, 1000)},
		"counts:":         struct{ Counts map[int]int }{counts},
		"keys.(key)":      struct{ Keys map[*branch]int }{map[*branch]int{&tree: 1}},
		"b:":              struct{ A, B []byte }{half, half},
	} {
		_, _, err := hashWithin(v, steps)
		if err == nil || !strings.Contains(err.Error(), "field "+field) || !strings.Contains(err.Error(), "too large") {
			t.Errorf("error = %v, want too large at %s", err, field)
		}
		if _, _, err := hashWithin(half, steps); err != nil {
			t.Errorf("the next hash has no steps of its own: %v", err)
		}
	}
}
