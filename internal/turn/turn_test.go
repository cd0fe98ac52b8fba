package turn

import (
	"context"
	"testing"
)

// isFree tries to take a turn, and gives up as soon as it would wait.
func isFree(t *testing.T, out string, job Job) bool {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	end, err := Take(ctx, out, job, func(string) { cancel() })
	if err == nil {
		end()
	}
	return err == nil
}

func TestATurnLastsUntilItsLastShareEnds(t *testing.T) {
	out := t.TempDir()
	for _, end := range []func(){Share(out, Tours(""), nil), Share(out+"/.", Tours(""), nil)} {
		if isFree(t, out, Tours("")) {
			t.Error("the turn was taken twice")
		}
		for _, other := range []Job{Tours("menu-0a1b2c"), Asserts(""), Report} {
			if !isFree(t, out, other) {
				t.Errorf("%s had to wait", other)
			}
		}
		end()
	}
	if !isFree(t, out, Tours("")) {
		t.Error("the turn did not end")
	}
}
