package reports

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/tickshot/tickshot/internal/atomicfile"
	"github.com/tickshot/tickshot/internal/goldenstore"
	"github.com/tickshot/tickshot/internal/outcome"
	"github.com/tickshot/tickshot/internal/turn"
)

const (
	htmlName = "report.html"
	jsonName = "report.json"
	// suitesFolder holds the latest outcome of each suite, one file each.
	suitesFolder = "suites"
)

// Write records a suite's outcome in the output folder, and writes report.json
// and report.html there. The reports cover the latest outcome of every suite
// that uses the folder, even from other processes at the same time.
func Write(out string, o outcome.Outcome) error {
	// Runs finish in any order.
	o.Runs = slices.SortedStableFunc(slices.Values(o.Runs), func(a, b outcome.Run) int { return strings.Compare(a.Name, b.Name) })
	data, err := json.Marshal(storedSuite{Format: outcome.Format, Outcome: o})
	if err != nil {
		return err
	}
	name := fmt.Sprintf("%016x.json", xxh3.HashString(o.Suite))
	if err := cmp.Or(refuseNewer(filepath.Join(out, suitesFolder, name)), refuseNewer(filepath.Join(out, jsonName))); err != nil {
		return err
	}
	if err := atomicfile.Write(filepath.Join(out, suitesFolder, name), data); err != nil {
		return err
	}
	if err := goldenstore.IgnoreInGit(out); err != nil {
		return err
	}
	defer turn.Wait(out, turn.Report, nil)()
	// Even where there are no locks, whoever writes the reports last looks again
	// afterwards, and so sees every suite that was recorded meanwhile.
	var rendered [][]byte
	for {
		paths, stored, err := readSuites(out)
		if err != nil || slices.EqualFunc(stored, rendered, bytes.Equal) {
			return err
		}
		if err := render(out, paths, stored); err != nil {
			return err
		}
		rendered = stored
	}
}

type storedSuite struct {
	Format int64 `json:"format"`
	outcome.Outcome
}

func readSuites(out string) (paths []string, stored [][]byte, err error) {
	entries, err := os.ReadDir(filepath.Join(out, suitesFolder))
	if err != nil {
		return nil, nil, err
	}
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".json" {
			continue
		}
		path := filepath.Join(out, suitesFolder, entry.Name())
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, nil, err
		}
		paths, stored = append(paths, path), append(stored, data)
	}
	return paths, stored, nil
}

func render(out string, paths []string, stored [][]byte) error {
	suites := make([]outcome.Outcome, len(stored))
	for i, data := range stored {
		var suite storedSuite
		switch err := json.Unmarshal(data, &suite); {
		case suite.Format > outcome.Format:
			return newerFormat(paths[i], suite.Format, outcome.Format)
		case err != nil:
			return fmt.Errorf("%s is damaged: %w; delete it and run again", paths[i], err)
		}
		suites[i] = suite.Outcome
	}
	slices.SortFunc(suites, func(a, b outcome.Outcome) int { return strings.Compare(a.Suite, b.Suite) })
	report, err := renderJSON(suites)
	if err != nil {
		return err
	}
	if err := atomicfile.Write(filepath.Join(out, jsonName), report); err != nil {
		return err
	}
	if report, err = renderHTML(out, suites); err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(out, htmlName), report)
}
