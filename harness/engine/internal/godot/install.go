package godot

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// ScriptFolder holds the adapter in a working copy. It is hidden, so that neither
// Godot's editor nor a game that lists its files comes across it.
const ScriptFolder = ".tickshot"

// WriteScripts puts the folder "scripts" of an adapter into a working copy.
func WriteScripts(dir string, adapter fs.FS) error {
	scripts, err := fs.Sub(adapter, "scripts")
	if err != nil {
		return err
	}
	if err := os.RemoveAll(filepath.Join(dir, ScriptFolder)); err != nil {
		return err
	}
	return os.CopyFS(filepath.Join(dir, ScriptFolder), scripts)
}

var firstSection = regexp.MustCompile(`(?m)^\[[\w/.-]+\]\s*$|\z`)

// Configure adds the adapter's autoloads, as lines of that section, and its other
// settings, which follow the game's own in override.cfg.
func Configure(dir, autoloads, overrides string) error {
	game, err := ReadProject(dir)
	if err != nil {
		return err
	}
	overrides += forEveryFeature(game, overrides)
	section := []byte("\n[autoload]\n" + autoloads + "\n")
	err = Edit(filepath.Join(dir, OverrideFile), func(own []byte) []byte { return slices.Concat(own, section, []byte(overrides)) })
	if err != nil {
		return err
	}
	// Autoloads start in the order of their first mention, and the seed must be set before any of the game's runs.
	return Edit(filepath.Join(dir, ProjectFile), func(project []byte) []byte {
		at := firstSection.FindIndex(project)[0]
		return slices.Concat(project[:at], section, project[at:], []byte(overrides)) // The project may turn override.cfg off.
	})
}

// forEveryFeature repeats some overrides for the game's settings such as
// run/disable_stderr.debug, which would beat them.
func forEveryFeature(game Settings, overrides string) (more string) {
	ours := Settings{}
	ours.Parse(overrides)
	for _, name := range slices.Sorted(maps.Keys(game)) {
		if plain, _, tagged := strings.Cut(name, "."); tagged && ours[plain] != "" {
			section, key, _ := strings.Cut(name, "/")
			more += fmt.Sprintf("\n[%s]\n%s=%s\n", section, key, ours[plain])
		}
	}
	return more
}

// Edit changes a file of a working copy, which need not exist. It replaces the
// file, so that another link to it keeps the old text.
func Edit(path string, change func([]byte) []byte) error {
	before, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	after := change(before)
	if bytes.Equal(after, before) {
		return nil
	}
	if err := os.RemoveAll(path); err != nil {
		return err
	}
	return os.WriteFile(path, after, 0o644)
}
