package outcome

import (
	"fmt"
	"strings"
)

// A Tally counts rows as they go by.
type Tally struct {
	Files, Same, Changed, Resized, New, Missing, Errors int
	// ForgivenPixels is the number that a tolerance let pass, in ForgivenFiles files.
	ForgivenPixels int64
	ForgivenFiles  int
}

// Add counts one row.
func (t *Tally) Add(f File) {
	t.Files++
	switch f.Status {
	case Same:
		t.Same++
	case Changed:
		t.Changed++
	case Resized:
		t.Resized++
	case New:
		t.New++
	case Missing:
		t.Missing++
	case Error:
		t.Errors++
	}
	if f.Forgiven != nil {
		t.ForgivenFiles++
		t.ForgivenPixels += int64(f.Forgiven.Pixels())
	}
}

// Failed reports whether any row was other than the same.
func (t Tally) Failed() bool { return t.Same < t.Files }

// Summary gives the counts in one line: "12 files: 1 changed, 11 same".
func (t Tally) Summary() string {
	var parts []string
	add := func(n int, word string) {
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, word))
		}
	}
	add(t.Changed, "changed")
	add(t.Resized, "resized")
	add(t.New, "new")
	add(t.Missing, "missing")
	add(t.Errors, "unreadable")
	add(t.Same, "same")
	line := Count(t.Files, "file") + ": " + strings.Join(parts, ", ")
	if t.ForgivenFiles > 0 {
		line += fmt.Sprintf("; the tolerance forgave %s in %s", Count(t.ForgivenPixels, "pixel"), Count(t.ForgivenFiles, "file"))
	}
	return line
}

// PlainSummary is [File.Summary] for two pictures of which neither is a golden.
func (f File) PlainSummary() string {
	switch f.Status {
	case New:
		return fmt.Sprintf("new (%v)", f.Size)
	case Missing:
		return fmt.Sprintf("missing (it was %v)", f.Size)
	default:
		return f.Summary()
	}
}
