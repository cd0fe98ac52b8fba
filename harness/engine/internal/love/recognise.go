package love

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/tickshot/tickshot/harness/engine/internal/adapter"
)

// conf.lua is a program, which Recognise must not run. These find its plain assignments.
var (
	comment = regexp.MustCompile(`(?ms)--\[\[.*?\]\]|^[ \t]*--[^\n]*`)
	title   = regexp.MustCompile(`\.title\s*=\s*(?:"([^"\\\n]*)"|'([^'\\\n]*)')`)
	version = regexp.MustCompile(`\.version\s*=\s*["'](\d+\.[\d.]+)["']`)
	width   = regexp.MustCompile(`(?m)\.window\.width\b(?:\s*=\s*(\d+)\s*(?:$|;|--))?`)
	height  = regexp.MustCompile(`(?m)\.window\.height\b(?:\s*=\s*(\d+)\s*(?:$|;|--))?`)
)

// Recognise implements [adapter.Engine].
func (Engine) Recognise(dir string) (*adapter.Project, error) {
	if info, err := os.Stat(filepath.Join(dir, mainFile)); err != nil || info.IsDir() {
		return nil, nil
	}
	source, err := os.ReadFile(filepath.Join(dir, confFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	conf := comment.ReplaceAllString(string(source), "")
	if m := version.FindStringSubmatch(conf); m != nil && !strings.HasPrefix(m[1], "11.") {
		return nil, fmt.Errorf("%s is for LÖVE %s, and tickshot plays LÖVE 11: if the game runs on that, change its t.version", confFile, m[1])
	}
	project := &adapter.Project{}
	if m := title.FindStringSubmatch(conf); m != nil {
		project.Title = cmp.Or(m[1], m[2])
	}
	if w, h := side(conf, width, 800), side(conf, height, 600); w > 0 && h > 0 {
		project.Width, project.Height = w, h
	}
	return project, nil
}

// side returns a side of the window, or zero if conf.lua computes it.
func side(conf string, setting *regexp.Regexp, standard int) int {
	m := setting.FindStringSubmatch(conf)
	if m == nil {
		return standard
	}
	n, err := strconv.Atoi(m[1])
	if err != nil {
		return 0
	}
	return n
}
