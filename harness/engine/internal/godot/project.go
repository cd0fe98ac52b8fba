// Package godot holds what the adapters for Godot 3 and Godot 4 share: reading a
// project, finding the engine, and preparing the working copy of a game.
package godot

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tickshot/tickshot/harness/engine/internal/adapter"
)

// The files that hold a project's settings.
const (
	ProjectFile  = "project.godot"
	OverrideFile = "override.cfg"
)

// AllowAdvice follows an error that the settings can let pass.
const AllowAdvice = " (if that is expected, add a pattern for it to allow_errors in tickshot.toml)"

// Settings holds the first line of each value of a file in Godot's format, by
// its full name, such as application/config/name.
type Settings map[string]string

var (
	sectionLine = regexp.MustCompile(`^\[([\w/.-]+)\]$`)
	settingLine = regexp.MustCompile(`^("[^"]+"|[^\s="{}\[\],;]+)\s*=\s*(.*)$`)
)

// Parse adds the values of a file, over any that are there.
func (s Settings) Parse(text string) {
	section := ""
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		line = strings.TrimSpace(line)
		if m := sectionLine.FindStringSubmatch(line); m != nil {
			section = m[1] + "/"
		} else if m := settingLine.FindStringSubmatch(line); m != nil {
			s[section+strings.Trim(m[1], `"`)] = m[2]
		}
	}
}

// Text returns a value without its quotes.
func (s Settings) Text(name string) string {
	if text, err := strconv.Unquote(s[name]); err == nil {
		return text
	}
	return s[name]
}

// Number returns a value that is a positive whole number.
func (s Settings) Number(name string, otherwise int) int {
	if n, err := strconv.Atoi(s[name]); err == nil && n > 0 {
		return n
	}
	return otherwise
}

// Major is the major version of Godot that a project is for.
func (s Settings) Major() int {
	if s.Number("config_version", 0) > 4 { // Godot 3.1 to 3.6 write 4.
		return 4
	}
	return 3
}

// Size is that of the window which the game was made for.
func (s Settings) Size() (width, height int) {
	const size = "display/window/size/"
	if s.Major() == 3 {
		return s.Number(size+"width", 1024), s.Number(size+"height", 600)
	}
	return s.Number(size+"viewport_width", 1152), s.Number(size+"viewport_height", 648)
}

// DataFolder is where the editor keeps its work, given its usual name, such as .godot.
func (s Settings) DataFolder(hidden string) string {
	if s["application/config/use_hidden_project_data_directory"] == "false" {
		return hidden[1:]
	}
	return hidden
}

// Actions leaves out the ui_ ones, which every project has.
func (s Settings) Actions() []string {
	var actions []string
	for name := range s {
		if action, ok := strings.CutPrefix(name, "input/"); ok && !strings.HasPrefix(action, "ui_") {
			actions = append(actions, action)
		}
	}
	slices.Sort(actions)
	return actions
}

// ReadProject reads project.godot with the game's own override.cfg over it.
func ReadProject(dir string) (Settings, error) {
	text, err := os.ReadFile(filepath.Join(dir, ProjectFile))
	if err != nil {
		return nil, err
	}
	s := Settings{}
	s.Parse(string(text))
	text, err = os.ReadFile(filepath.Join(dir, OverrideFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	s.Parse(string(text))
	return s, nil
}

// Recognise is [adapter.Engine.Recognise] for one major version.
func Recognise(dir string, major int) (*adapter.Project, error) {
	s, err := ReadProject(dir)
	if errors.Is(err, fs.ErrNotExist) || err == nil && s.Major() != major {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	width, height := s.Size()
	return &adapter.Project{Title: s.Text("application/config/name"), Width: width, Height: height, Actions: s.Actions()}, nil
}

// ReadPlayable reads the project of a site, and refuses one that this major version cannot play.
func ReadPlayable(site adapter.Site, major int) (Settings, error) {
	s, err := ReadProject(site.Game)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s has no %s: set game in tickshot.toml to the folder that has", site.Game, ProjectFile)
	case err != nil:
		return nil, err
	case s.Major() != major:
		return nil, fmt.Errorf(`%s is a Godot %d project: set engine = "godot%[2]d" in tickshot.toml`, filepath.Join(site.Game, ProjectFile), s.Major())
	case s.Text("application/run/main_scene") == "" && len(site.Args) == 0:
		return nil, errors.New(`the project has no main scene: choose one in Godot's project settings, or put args = ["res://SCENE.tscn"] in tickshot.toml`)
	}
	return s, nil
}
