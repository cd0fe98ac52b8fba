package godot3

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
)

const (
	projectFile  = "project.godot"
	overrideFile = "override.cfg"
	// newestConfig is the config_version that Godot 3.1 and later write. Godot 4 writes 5.
	newestConfig = 4
)

// settings holds the first line of each value of a file in Godot's format, by
// its full name, such as application/config/name.
type settings map[string]string

var (
	sectionLine = regexp.MustCompile(`^\[([\w/.-]+)\]$`)
	settingLine = regexp.MustCompile(`^("[^"]+"|[^\s="{}\[\],;]+)\s*=\s*(.*)$`)
)

func (s settings) parse(text string) {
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

func (s settings) text(name string) string {
	if text, err := strconv.Unquote(s[name]); err == nil {
		return text
	}
	return s[name]
}

func (s settings) number(name string, otherwise int) int {
	if n, err := strconv.Atoi(s[name]); err == nil && n > 0 {
		return n
	}
	return otherwise
}

// size is that of the window which the game was made for.
func (s settings) size() (width, height int) {
	return s.number("display/window/size/width", 1024), s.number("display/window/size/height", 600)
}

// actions leaves out the ui_ ones, which every project has.
func (s settings) actions() []string {
	var actions []string
	for name := range s {
		if action, ok := strings.CutPrefix(name, "input/"); ok && !strings.HasPrefix(action, "ui_") {
			actions = append(actions, action)
		}
	}
	slices.Sort(actions)
	return actions
}

// readProject reads project.godot with the game's own override.cfg over it, and
// refuses a project that cannot be played.
func readProject(dir string) (settings, error) {
	path := filepath.Join(dir, projectFile)
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	s := settings{}
	s.parse(string(text))
	if s.number("config_version", 0) > newestConfig {
		return nil, fmt.Errorf("%s is a Godot 4 project, and Godot 4 is not supported: tickshot plays Godot 3 games only", path)
	}
	text, err = os.ReadFile(filepath.Join(dir, overrideFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	s.parse(string(text))
	return s, nil
}
