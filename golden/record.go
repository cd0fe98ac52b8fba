package golden

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/tickshot/tickshot/internal/atomicfile"
	"github.com/tickshot/tickshot/internal/goldenstore"
	"github.com/tickshot/tickshot/internal/outcome"
	"github.com/tickshot/tickshot/internal/paths"
	"github.com/tickshot/tickshot/internal/settings"
)

// begun has a func() error for each package's records in each output folder,
// which prepares them once in the life of the process.
var begun sync.Map

// leaveRecord keeps a picture's outcome for the reports and for tickshot accept.
func leaveRecord(config settings.Settings, goldens string, row outcome.File) error {
	dir := filepath.Join(config.Out, outcome.AssertsFolder)
	prefix := outcome.Digest("", []byte(config.Scope))[:8] + "-"
	begin, _ := begun.LoadOrStore(filepath.Join(paths.Resolve(dir), prefix), sync.OnceValue(func() error {
		if !config.Filtered {
			forget(dir, prefix)
		}
		return goldenstore.IgnoreInGit(config.Out)
	}))
	if err := begin.(func() error)(); err != nil {
		return err
	}
	data, err := outcome.Marshal(outcome.Outcome{
		Suite: cmp.Or(config.Scope, config.Package) + " (golden.Assert)", Accept: config.Accept,
		Runs: []outcome.Run{{Name: row.Name, Goldens: config.Locate(goldens), Files: []outcome.File{row}}},
	})
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(dir, prefix+outcome.Digest("", []byte(row.Name))+".json"), data)
}

// forget removes an earlier check's records, or a picture that is no longer
// asserted would fail in every later report.
func forget(dir, prefix string) {
	names, _ := fs.Glob(os.DirFS(dir), prefix+"*.json") // the pattern is well formed
	for _, name := range names {
		_ = os.Remove(filepath.Join(dir, name)) // if it cannot be removed, writing fails too and says why
	}
}
