package outcome

import (
	"fmt"
	"strings"
)

// Forgiven counts the changed pixels that a tolerance let pass. Each pixel is
// counted once, under the first of these that applies.
type Forgiven struct {
	// Masked pixels lie in a mask.
	Masked int `json:"masked"`
	// Faint pixels moved by no more than the tolerance's level.
	Faint int `json:"faint"`
	// Stray pixels are the rest, if there are no more than the tolerance allows.
	Stray int `json:"stray"`
}

// Pixels returns the number forgiven in all.
func (f Forgiven) Pixels() int { return f.Masked + f.Faint + f.Stray }

// Summary says what was forgiven, and by which part of the tolerance.
func (f Forgiven) Summary() string {
	var parts []string
	add := func(n int, how string) {
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, how))
		}
	}
	add(f.Masked, "masked")
	add(f.Faint, "within its level")
	add(f.Stray, "within its number of pixels")
	return fmt.Sprintf("the tolerance forgave %s (%s)", Count(f.Pixels(), "pixel"), strings.Join(parts, ", "))
}
