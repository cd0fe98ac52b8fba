package reports

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/tickshot/tickshot/internal/atomicfile"
	"github.com/tickshot/tickshot/internal/outcome"
	"github.com/tickshot/tickshot/internal/paths"
	"github.com/tickshot/tickshot/internal/store/lock"
	"github.com/tickshot/tickshot/internal/store/outdir"
	"github.com/tickshot/tickshot/internal/store/roster"
)

// Write records a suite's outcome in the output folder, and writes report.json
// and report.html there. The reports cover the latest outcome of every suite
// that uses the folder, even from other processes at the same time, and whatever
// golden.Assert has recorded so far. It is for tickshot's own use.
func Write(out string, o Outcome) error {
	o.Runs = slices.SortedStableFunc(slices.Values(o.Runs), byName) // they finish in any order
	file := fmt.Sprintf("%s/%016x.json", outcome.SuitesFolder, xxh3.HashString(o.Suite))
	if err := cmp.Or(refuseNewer(filepath.Join(out, file)), claim(out)); err != nil {
		return err
	}
	noteInputs(out, o)
	if err := outdir.Record(out, file, o); err != nil {
		return err
	}
	return Refresh(out)
}

func claim(out string) error {
	if err := refuseNewer(filepath.Join(out, outcome.JSONReport)); err != nil {
		return err
	}
	return outdir.Open(out).Claim(outdir.ReportNames...)
}

// noteInputs gives each orphan its InputsDigest, in copies of the runs' rows.
func noteInputs(out string, o Outcome) {
	inputs := map[string]*roster.Inputs{}
	for i := range o.Runs {
		run := &o.Runs[i]
		note := func(name string, status Status, e *Evidence) {
			if folder := run.Goldens.FromOut; status == Missing && folder != "" {
				if inputs[folder] == nil {
					inputs[folder] = roster.ReadInputs(run.Goldens.Dir(out), o)
				}
				e.InputsDigest = inputs[folder].Digest(name)
			}
		}
		run.Files, run.Documents = slices.Clone(run.Files), slices.Clone(run.Documents)
		for j, row := range run.Files {
			note(row.Name, row.Status, &run.Files[j].Evidence)
		}
		for j, row := range run.Documents {
			note(row.Name, row.Status, &run.Documents[j].Evidence)
		}
	}
}

// Refresh writes report.json and report.html again, from the outcomes that are
// recorded in the output folder. If there are none it does nothing. It is for tickshot's own use.
func Refresh(out string) error {
	if !paths.Exists(out, outcome.SuitesFolder) && !paths.Exists(out, outcome.AssertsFolder) {
		return nil
	}
	path := filepath.Join(out, outcome.JSONReport)
	if err := claim(out); err != nil {
		return err
	}
	defer lock.Wait(out, lock.Report, nil)()
	// Even where there are no locks, whoever writes the reports last looks again
	// afterwards, and so sees every suite that was recorded meanwhile. Asserts do
	// not call for another look, since a test may be making them all the while.
	var rendered []outcome.Record
	for first := true; ; first = false {
		tours, err := outcome.ReadRecords(os.DirFS(out), out, outcome.SuitesFolder)
		if err != nil || !first && reflect.DeepEqual(tours, rendered) {
			return err
		}
		asserts, err := outcome.ReadRecords(os.DirFS(out), out, outcome.AssertsFolder)
		if err != nil || len(tours)+len(asserts) == 0 {
			return err
		}
		r := Report{Dir: out, Suites: suitesOf(slices.Concat(tours, asserts))}
		if err := atomicfile.Stream(path, func(w io.Writer) error { return r.Write(w, JSON) }); err != nil {
			return err
		}
		if err := newPage(r).save(); err != nil {
			return err
		}
		rendered = tours
	}
}
