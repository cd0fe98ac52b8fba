package tourtest

import (
	"path/filepath"
	"sync"
	"testing"

	"github.com/tickshot/tickshot/golden"
	"github.com/tickshot/tickshot/harness/internal/suite"
	"github.com/tickshot/tickshot/internal/outcome"
	"github.com/tickshot/tickshot/internal/settings"
	"github.com/tickshot/tickshot/reports"
)

// censuses holds a *suite.Census for each censusKey under way.
var censuses sync.Map

type censusKey struct {
	t       *testing.T
	goldens string
}

// censusOf returns the census that a test's calls to Run share for a golden
// folder. It is closed after the last of their runs.
func censusOf(t *testing.T, user settings.Settings, store *golden.Store) *suite.Census {
	absolute, err := filepath.Abs(store.Dir)
	if err != nil {
		t.Fatal(err)
	}
	key := censusKey{t, absolute}
	stored, begun := censuses.LoadOrStore(key, suite.NewCensus(store, user.Package, t.Name()))
	census := stored.(*suite.Census)
	if !begun {
		t.Cleanup(func() {
			censuses.Delete(key)
			concludeOrphans(t, user, census, store.Dir)
		})
	}
	return census
}

func concludeOrphans(t *testing.T, user settings.Settings, census *suite.Census, goldens string) {
	if !user.Shard.Leads() {
		return
	}
	if user.Short || t.Skipped() {
		census.Spoil() // the test may have left out a call to Run
	}
	// A shard cannot know that the others passed, so it removes nothing.
	run, err := census.Close(!user.Filtered && !user.Shard.IsSet() && !t.Failed())
	if err != nil {
		run.Failures = append(run.Failures, outcome.Failure{Message: err.Error()})
	}
	run.Goldens = user.Locate(goldens)
	describe := func(name string, removed bool) {
		switch {
		case removed:
			say(t, "removed "+name+": no tour names it\n")
		case user.Update && user.Shard.IsSet():
			say(t, "kept the orphan "+name+": only an update without TICKSHOT_SHARD removes it\n")
		case user.Update:
			say(t, "kept the orphan "+name+": only a full update that passes removes it\n")
		default:
			say(t, name+": an orphan, which no tour names\n")
		}
	}
	for _, row := range run.Files {
		describe(row.Name, row.Updated)
	}
	for _, row := range run.Documents {
		describe(row.Name, row.Updated)
	}
	if err != nil {
		say(t, err.Error()+"\n")
	} else if len(run.Files)+len(run.Documents) == 0 || user.Update && run.Failed() {
		return // a partial update has done all that was asked of it
	}
	report.add(user, run)
	if run.Failed() {
		say(t, reports.Advice(run, user.Out, user.Accept)+"\n")
		t.Fail()
	}
}
