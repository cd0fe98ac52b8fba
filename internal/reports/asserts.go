package reports

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tickshot/tickshot/internal/outcome"
	"github.com/tickshot/tickshot/internal/turn"
)

// IncludeAsserts writes the reports again, with whatever golden.Assert has recorded
// in the output folder. Assert cannot tell which call is a suite's last, and a
// report after each would take quadratic time, so whoever needs one calls this.
func IncludeAsserts(out string) error {
	asserts, err := readAsserts(out)
	if err != nil || len(asserts) == 0 {
		return err
	}
	if err := refuseNewer(filepath.Join(out, jsonName)); err != nil {
		return err
	}
	defer turn.Wait(out, turn.Report, nil)()
	paths, stored, err := readSuites(out)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, suite := range asserts {
		slices.SortFunc(suite.Runs, func(a, b outcome.Run) int { return strings.Compare(a.Name, b.Name) })
		data, err := json.Marshal(suite)
		if err != nil {
			return err
		}
		paths, stored = append(paths, filepath.Join(out, outcome.AssertsFolder)), append(stored, data)
	}
	return render(out, paths, stored)
}

// readAsserts makes one suite of each package's pictures, which have a record each.
func readAsserts(out string) (suites []storedSuite, err error) {
	names, err := fs.Glob(os.DirFS(out), outcome.AssertsFolder+"/*.json")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		path := filepath.Join(out, filepath.FromSlash(name))
		data, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue // another check has just begun
		} else if err != nil {
			return nil, err
		}
		var record storedSuite
		switch err := json.Unmarshal(data, &record); {
		case record.Format > outcome.Format:
			return nil, newerFormat(path, record.Format, outcome.Format)
		case err != nil:
			return nil, fmt.Errorf("%s is damaged: %w; delete it and run again", path, err)
		}
		if i := slices.IndexFunc(suites, func(s storedSuite) bool { return s.Suite == record.Suite }); i >= 0 {
			suites[i].Runs = append(suites[i].Runs, record.Runs...)
		} else {
			suites = append(suites, record)
		}
	}
	return suites, nil
}
