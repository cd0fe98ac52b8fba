package reports

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/tickshot/tickshot/internal/goldenstore"
)

// lockPoll is how often a process that waits for a lock tries it.
const lockPoll = 20 * time.Millisecond

// TakeTurn waits until no other check is using a scope of the output folder, and
// keeps others out until end is called or the process dies. A check's pictures
// have the same names every time, so two at once would replace and remove each
// other's. If it has to wait, it says so. Its only error is the context's.
func TakeTurn(ctx context.Context, out, scope string, say func(line string)) (end func(), err error) {
	name := ".check.lock"
	if scope != "" {
		name = ".check-" + scope + ".lock"
	}
	return lock(ctx, out, name, func() {
		say(fmt.Sprintf("waiting for another check to finish with %s (to run both at once, give each its own TICKSHOT_OUT)\n", out))
	})
}

// lock goes on without one where there can be none: some network drives and wasm
// have no locks, and a folder that cannot be written is reported by what writes there.
// The file stays, since whoever is waiting may have it open.
func lock(ctx context.Context, out, name string, waiting func()) (unlock func(), err error) {
	if os.MkdirAll(out, 0o777) != nil || goldenstore.IgnoreInGit(out) != nil {
		return func() {}, nil
	}
	file := flock.New(filepath.Join(out, name), flock.SetPermissions(0o666))
	if locked, err := file.TryLock(); !locked && err == nil {
		waiting()
		if locked, _ = file.TryLockContext(ctx, lockPoll); !locked && ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return func() { _ = file.Unlock() }, nil // at worst it lasts until the process ends
}
