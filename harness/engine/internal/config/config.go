// Package config reads tickshot.toml, which docs/engines.md describes.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/harness/internal/tour"
	"github.com/tickshot/tickshot/harness/internal/usertext"
	"github.com/tickshot/tickshot/internal/settings"
	"github.com/tickshot/tickshot/internal/store"
)

const (
	// File is the name of a project's settings.
	File = settings.ProjectFile
	// Format is the newest version of the file. Adding a key does not raise it.
	Format = 1
	// Custom is the engine of a game that brings its own adapter.
	Custom = "custom"
	// DefaultTours is the folder of tours.
	DefaultTours = "playtests"
	// DefaultGoldens is the folder of goldens, within that of the tours.
	DefaultGoldens = "golden"
)

// Config is a project's settings, checked and with their defaults. Its paths
// are absolute, or as seen from the working folder.
type Config struct {
	// Dir is the folder that holds the file.
	Dir          string
	Name, Engine string
	// Command starts the adapter of a [Custom] engine.
	Command []string
	Game    string
	// Package is the folder of an Ebitengine game's main package, within Game, or empty.
	Package string
	// Neighbours are copied with the game. They are as seen from its folder, with slashes.
	Neighbours []string
	// Program is a bare name to look for in PATH, or else an absolute path.
	Program        string
	Args           []string
	Tours, Goldens string
	// Rate is the ticks in a second, or zero to leave it to the game.
	Rate int
	// AllowErrors match the errors that a Godot game may log without failing.
	AllowErrors []*regexp.Regexp
	// Boot is how long the game may take to start, and Reply to answer.
	Boot, Reply time.Duration
	// Actions maps a name for tours to an action or key of the game.
	Actions map[string]string
	// Gamepads is how many are plugged in at boot.
	Gamepads int
	// Hash names fields of the game that are added to its state.
	Hash      []string
	Enums     tour.Enums
	Passes    []harness.Pass
	Limits    harness.Limits
	Tolerance store.Tolerance
}

// Load reads the settings in a folder. Engines are the names that they may
// choose from, besides [Custom]. The error has a line for each mistake.
func Load(dir string, engines []string) (*Config, error) {
	path := filepath.Join(dir, File)
	data, err := usertext.Read(os.DirFS(filepath.Dir(path)), File, maxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no %s (run `tickshot init` in the game's folder, or name that folder with -C)", path)
	} else if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	doc, err := decode(path, data)
	if err != nil {
		return nil, err
	}
	return doc.resolve(dir, engines)
}
