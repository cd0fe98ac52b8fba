// Package outdated lets golden.Assert keep the report of a test binary's tours
// true, without importing what writes reports.
package outdated

import (
	"sync"
	"sync/atomic"

	"github.com/tickshot/tickshot/internal/paths"
)

// Rewrite writes an output folder's reports again. Package tourtest sets it.
var Rewrite func(out string) error

// everyOne is how many tests each have the report rewritten. After those, only
// each doubling does, since all would take quadratic time.
const everyOne = 32

var (
	marked sync.Map // the tests that are yet to end
	ended  atomic.Int64
)

// A Test is part of [testing.TB].
type Test interface {
	Name() string
	Cleanup(func())
	Errorf(format string, args ...any)
}

// Mark has the reports in out rewritten when the test ends.
func Mark(t Test, out string) {
	if Rewrite == nil {
		return
	}
	out = paths.Absolute(out) // the test may move
	key := [2]string{t.Name(), out}
	if _, again := marked.LoadOrStore(key, true); again {
		return
	}
	t.Cleanup(func() {
		marked.Delete(key)
		if n := ended.Add(1); n <= everyOne || n&(n-1) == 0 {
			if err := Rewrite(out); err != nil {
				t.Errorf("cannot write the report: %v", err)
			}
		}
	})
}
