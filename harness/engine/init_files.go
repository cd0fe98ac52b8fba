package engine

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tickshot/tickshot/harness/internal/tour"
	"github.com/tickshot/tickshot/internal/outcome"
)

// tellGit keeps the goldens byte for byte, and the output out of commits.
func (s *setup) tellGit(goldens string) error {
	if err := s.addLines(".gitattributes", goldens+"/**/*.png binary", goldens+"/**/*.json text eol=lf"); err != nil {
		return err
	}
	return s.addLines(".gitignore", outcome.DefaultOut+"/")
}

// create writes a file, unless there is one.
func (s *setup) create(name, text string) error {
	name = filepath.Join(s.dir, filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	err := write(name, os.O_EXCL, text)
	if errors.Is(err, fs.ErrExist) {
		s.say("  kept     %s", name)
		return nil
	} else if err == nil {
		s.say("  wrote    %s", name)
	}
	return err
}

// addLines appends those lines that a file lacks, with its own line ends.
func (s *setup) addLines(name string, lines ...string) error {
	file := filepath.Join(s.dir, name)
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return s.create(name, strings.Join(lines, "\n")+"\n")
	} else if err != nil {
		return err
	}
	old, end := string(data), "\n"
	if strings.Contains(old, "\x00") {
		s.say("  kept     %s, which is not UTF-8: convert it, and add %s", file, strings.Join(lines, " and "))
		return nil
	} else if strings.Contains(old, "\r\n") {
		end = "\r\n"
	}
	for line := range strings.Lines(old) {
		lines = slices.DeleteFunc(lines, func(wanted string) bool { return wanted == tour.Fold(line) })
	}
	if len(lines) == 0 {
		return nil
	}
	text := strings.Join(lines, end) + end
	if old != "" && !strings.HasSuffix(old, "\n") {
		text = end + text
	}
	if err = write(file, os.O_APPEND, text); err == nil {
		s.say("  added to %s", file)
	}
	return err
}

func write(name string, how int, text string) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|how, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
