package godot3

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

//go:embed scripts
var scripts embed.FS

const (
	// scriptFolder is hidden, so that neither Godot's editor nor a game that lists its files comes across it.
	scriptFolder = ".tickshot"
	singleton    = "TickshotAdapter"
	autoload     = "[autoload]\n" + singleton + `="*res://` + scriptFolder + `/adapter.gd"` + "\n"
)

// overrides follow the game's own in override.cfg. They give every machine the
// same window, and take out whatever waits for a clock or runs on another thread.
const overrides = "\n" + autoload + `
[application]
run/low_processor_mode=false
run/frame_delay_msec=0
run/disable_stderr=false
boot_splash/image=""

[display]
window/size/test_width=0
window/size/test_height=0
window/size/fullscreen=false
window/size/resizable=false
window/vsync/use_vsync=false

[logging]
file_logging/enable_file_logging=false
file_logging/enable_file_logging.pc=false

[physics]
2d/thread_model=1

[rendering]
threads/thread_model=1

[tickshot]
has_state=%t
`

// install adds the adapter to a working copy of a game.
func install(dir string) error {
	hasState, err := adaptScripts(dir)
	if err != nil {
		return err
	}
	if err := writeScripts(dir); err != nil {
		return err
	}
	err = edit(filepath.Join(dir, overrideFile), func(own []byte) []byte { return fmt.Appendf(own, overrides, hasState) })
	if err != nil {
		return err
	}
	return edit(filepath.Join(dir, projectFile), loadFirst)
}

// writeScripts does nothing the second time.
func writeScripts(dir string) error {
	folder, err := fs.Sub(scripts, "scripts")
	if err != nil {
		return err
	}
	if err := os.CopyFS(filepath.Join(dir, scriptFolder), folder); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

var firstSection = regexp.MustCompile(`(?m)^\[[\w/.-]+\]\s*$|\z`)

// loadFirst names the adapter ahead of the game's autoloads, which start in the
// order of their first mention, so that the seed is set before any of them runs.
func loadFirst(project []byte) []byte {
	at := firstSection.FindIndex(project)[0]
	return slices.Concat(project[:at], []byte("\n"+autoload), project[at:])
}

// edit changes a file, which need not exist.
func edit(path string, change func([]byte) []byte) error {
	before, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if after := change(before); !bytes.Equal(after, before) {
		return os.WriteFile(path, after, 0o644)
	}
	return nil
}
