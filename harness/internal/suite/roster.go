package suite

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/tickshot/tickshot/golden"
)

const (
	rosterSuffix = ".suite.json"
	rosterFormat = 1
)

// A roster is a file in the golden folder that says what one test plays. A test
// cannot see the tests that run after it or in another process, and without
// their rosters would take their goldens for orphans.
type roster struct {
	Format  int      `json:"format"`
	Sources []Source `json:"sources"`
}

// A Source is one game's folder of tours.
type Source struct {
	Game string `json:"game"`
	// Tours is the folder. In a roster it is relative to the golden folder.
	Tours  string   `json:"tours"`
	Passes []string `json:"passes"`
}

func (s Source) key() string { return fmt.Sprint(s) }

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9_]+`)

// rosterName returns the file of a test in a package such as "./gallery". The
// hash keeps apart the names that would otherwise be spelt alike.
func rosterName(pkg, test string) string {
	return fmt.Sprintf("%.60s-%06x%s", unsafeInName.ReplaceAllString(test, "-"), xxh3.HashString(pkg+" "+test)>>40, rosterSuffix)
}

func readRoster(path string) ([]Source, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var r roster
	switch err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &r); {
	case r.Format > rosterFormat:
		return nil, fmt.Errorf("%s has format %d, and this tickshot knows format %d (upgrade tickshot)", path, r.Format, rosterFormat)
	case err != nil || r.Format < 1:
		return nil, fmt.Errorf("%s is damaged (restore it from version control, or delete it and update its test)", path)
	}
	return r.Sources, nil
}

// writeRoster leaves the file alone if it says the same already.
func writeRoster(store *golden.Store, name string, sources []Source) error {
	sources = slices.SortedFunc(slices.Values(sources), func(a, b Source) int { return strings.Compare(a.key(), b.key()) })
	sources = slices.CompactFunc(sources, func(a, b Source) bool { return a.key() == b.key() })
	text, err := json.MarshalIndent(roster{rosterFormat, sources}, "", "  ")
	if err != nil {
		return err
	}
	batch := store.Begin()
	row := batch.Document(name, append(text, '\n'), func(stored, text []byte) ([]golden.FieldChange, error) {
		if bytes.Equal(stored, text) {
			return nil, nil
		}
		return []golden.FieldChange{{Path: "sources"}}, nil
	})
	if _, err := batch.Commit(); err != nil || row.Status != golden.Error {
		return err
	}
	return errors.New(row.Error)
}
