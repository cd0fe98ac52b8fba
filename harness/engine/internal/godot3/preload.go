package godot3

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/tickshot/tickshot/harness/engine/internal/adapter"
	"github.com/tickshot/tickshot/harness/engine/internal/godot"
)

//go:embed native/preload.c
var preloadSource []byte

// preloadFile is relative to the working copy, since LD_PRELOAD cannot hold a path with a space.
const preloadFile = "./" + godot.ScriptFolder + "/preload.so"

// preload puts native/preload.c, compiled, into a working copy, and returns the
// variables that load it. Most games repeat without it, so where it cannot be
// built they are still played. An update refuses a run that does not repeat.
func preload(ctx context.Context, site adapter.Site, dir string) (env []string, err error) {
	if runtime.GOOS != "linux" {
		return nil, nil
	}
	built := filepath.Join(site.Cache, filepath.Base(preloadFile))
	if err := site.Once("preload", string(preloadSource), func() error { return compile(ctx, built) }); err != nil {
		if site.Say != nil && ctx.Err() == nil {
			site.Say(fmt.Sprintf("Piles of rigid bodies, auto exposure and videos will not repeat until a C compiler is installed "+
				"(on Debian and Ubuntu: apt install gcc libc6-dev): %v\n", err))
		}
		return nil, ctx.Err()
	}
	library, err := os.ReadFile(built)
	if err != nil {
		return nil, err
	}
	return []string{"LD_PRELOAD=" + preloadFile}, os.WriteFile(filepath.Join(dir, preloadFile), library, 0o644)
}

func compile(ctx context.Context, library string) error {
	cc := exec.CommandContext(ctx, "cc", "-shared", "-fPIC", "-O2", "-fno-builtin", "-pthread", "-o", library, "-x", "c", "-", "-ldl")
	cc.Stdin = bytes.NewReader(preloadSource)
	if log, err := cc.CombinedOutput(); err != nil {
		return fmt.Errorf("%w %s", err, bytes.TrimSpace(log))
	}
	return nil
}
