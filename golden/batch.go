package golden

import (
	"errors"
	"os"
	"path/filepath"
	"sync"

	"github.com/tickshot/tickshot/internal/atomicfile"
	"github.com/tickshot/tickshot/internal/outcome"
)

// A Batch is one run's use of a [Store]. It changes no golden until
// [Batch.Commit]. It is safe for concurrent use.
type Batch struct {
	store *Store

	mu     sync.Mutex
	ended  bool
	staged []stagedFile
}

// A stagedFile waits in memory, where a crash leaves nothing to clear up and no
// other process can change it.
type stagedFile struct {
	name string
	data []byte
}

var errEnded = errors.New("the run has already ended, so nothing was written")

// Abort ends the batch without touching a golden. From then on it writes
// nothing, whoever calls it, so a watchdog can abandon a run. After Commit it
// does nothing.
func (b *Batch) Abort() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.ended, b.staged = true, nil
}

// Commit ends the batch. In a store that updates, it replaces each golden that
// differed, atomically, and marks its row in run as updated; run may be nil.
// Every file is written out before any is replaced, so a full disk or a
// read-only folder changes none.
func (b *Batch) Commit(run *outcome.Run) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.ended {
		return errEnded
	}
	staged := b.staged
	b.ended, b.staged = true, nil

	var temps []string
	defer func() {
		for _, temp := range temps {
			_ = os.Remove(temp) // tidying after an error, which is the one to report
		}
	}()
	for _, file := range staged {
		path := b.store.Path(file.name)
		temp, err := atomicfile.Stage(filepath.Dir(path), file.data)
		if err != nil {
			return atomicfile.Explain(path, err)
		}
		temps = append(temps, temp)
	}
	for _, file := range staged {
		path := b.store.Path(file.name)
		if err := os.Rename(temps[0], path); err != nil {
			return atomicfile.Explain(path, err)
		}
		temps = temps[1:]
		if run != nil {
			markUpdated(run, file.name)
		}
	}
	return nil
}

func markUpdated(run *outcome.Run, name string) {
	for i := range run.Files {
		if run.Files[i].Name == name {
			run.Files[i].Updated = true
		}
	}
	for i := range run.Documents {
		if run.Documents[i].Name == name {
			run.Documents[i].Updated = true
		}
	}
}

// A finding is the contents of the files that one check gives rise to. Each is
// nil where there is no such file, and all are nil for a match.
type finding struct{ golden, candidate, diff []byte }

// record stages a finding's candidate, or else keeps it as evidence.
func (b *Batch) record(name string, found finding) (evidence outcome.Evidence, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.ended {
		return evidence, errEnded
	}
	b.store.forget(name)
	if found.candidate == nil {
		return evidence, nil
	}
	if b.store.Update {
		b.staged = append(b.staged, stagedFile{name, found.candidate})
		return evidence, nil
	}
	evidence.Candidate, err = b.store.keep(newFolder, name, found.candidate)
	if err == nil && found.golden != nil {
		evidence.Golden, err = b.store.keep(oldFolder, name, found.golden)
	}
	if err == nil && found.diff != nil {
		evidence.Diff, err = b.store.keep(diffFolder, name, found.diff)
	}
	return evidence, err
}
