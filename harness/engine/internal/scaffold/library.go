package scaffold

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"

	"github.com/tickshot/tickshot/internal/paths"
)

// libraryPath is tickshot's module. No server answers for it, so a user's
// module gets it from wherever the command came from.
const libraryPath = "github.com/tickshot/tickshot"

// A Library is a copy of tickshot's module: a clone, or a version that Go has fetched.
type Library struct{ Clone, Version string }

var declaresLibrary = regexp.MustCompile(`(?m)^module ` + regexp.QuoteMeta(libraryPath) + `\s*$`)

// FindLibrary returns the clone that is named or, if none is, the copy that this
// program was built from.
func FindLibrary(clone string) (Library, error) {
	if clone != "" {
		if !isClone(clone) {
			return Library{}, fmt.Errorf("%s is not a clone of tickshot (give --library the folder that has tickshot's go.mod)", clone)
		}
		absolute, err := filepath.Abs(clone)
		return Library{Clone: absolute}, err
	}
	// Only a module that was fetched has a sum.
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Path == libraryPath && info.Main.Sum != "" {
		return Library{Version: info.Main.Version}, nil
	}
	if _, source, _, ok := runtime.Caller(0); ok && filepath.IsAbs(source) {
		if root, found := Above(filepath.Dir(source), "go.mod"); found && isClone(root) {
			return Library{Clone: root}, nil
		}
	}
	return Library{}, errors.New("cannot find the clone that this command was built from, and the game needs its library (name it with --library DIR)")
}

func isClone(dir string) bool {
	text, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	return err == nil && declaresLibrary.Match(text)
}

// Above returns the nearest folder, from an absolute one upwards, that holds name.
func Above(dir, name string) (string, bool) {
	for {
		if paths.Exists(dir, name) {
			return dir, true
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", false
		}
		dir = parent
	}
}
