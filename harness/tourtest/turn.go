package tourtest

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/tickshot/tickshot/internal/reports"
	"github.com/tickshot/tickshot/internal/settings"
)

// turns holds a *turn for each folder of pictures that this process has used.
var turns sync.Map

// A turn is this process's sole use of an output folder, shared by its tests.
type turn struct {
	mu    sync.Mutex
	users int
	end   func()
}

// startOut is the output folder before any test could move or set its own.
var startOut, _ = filepath.Abs(cmp.Or(os.Getenv("TICKSHOT_OUT"), "tickshot-out"))

// takeTurn waits for any other check of this package. Call it before registering
// the cleanup that writes the report.
func takeTurn(t *testing.T, user settings.Settings) {
	out, err := filepath.Abs(user.Out)
	if err != nil {
		t.Fatal(err)
	}
	stored, _ := turns.LoadOrStore(filepath.Join(out, user.Scope), &turn{})
	shared := stored.(*turn)
	shared.mu.Lock()
	defer shared.mu.Unlock()
	if shared.users == 0 {
		if shared.end, err = reports.TakeTurn(context.Background(), out, user.Scope, func(line string) { fmt.Print(line) }); err != nil {
			t.Fatal(err)
		}
	}
	shared.users++
	// A later test writes this one's runs into the report again, so the turn lasts
	// as long as the process. But Windows could not then remove a test's own folder.
	if out == startOut {
		return
	}
	t.Cleanup(func() {
		shared.mu.Lock()
		defer shared.mu.Unlock()
		if shared.users--; shared.users == 0 {
			shared.end()
		}
	})
}
