package tourtest

import (
	"fmt"
	"path"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tickshot/tickshot/harness/internal/suite"
	"github.com/tickshot/tickshot/internal/outcome"
	"github.com/tickshot/tickshot/internal/settings"
)

// A task is a job, and the way to check or prove it.
type task struct {
	job  suite.Job
	cost int64
	// suffix follows the job's name in the name of its outcome.
	suffix string
	// play is the body of the job's subtest.
	play func(t *testing.T)
	// elsewhere, if not nil, is called in its place if another shard has the job.
	elsewhere func()
}

func (k task) tour() string { return path.Dir(k.job.Name()) + k.suffix }

// A share is this process's part of all of one test's calls to Run and Prove.
type share struct {
	user settings.Settings
	test *testing.T

	mu     sync.Mutex
	byGame map[string][]task
	dealt  sync.Once
}

// shares holds a *share for each sharded test under way.
var shares sync.Map

// shareOf must be called after the cleanup that writes the report is registered.
func shareOf(t *testing.T, user settings.Settings) *share {
	s := &share{user: user, test: t, byGame: map[string][]task{}}
	if !user.Shard.IsSet() {
		return s
	}
	stored, _ := shares.LoadOrStore(t, s)
	s = stored.(*share)
	t.Cleanup(func() {
		shares.Delete(t)
		s.dealt.Do(s.deal) // the report needs the split, even if no subtest did
	})
	return s
}

// start makes a subtest GAME/TOUR/PASS of each of a game's tasks that is ours.
func (s *share) start(game string, tasks []task) {
	if !s.user.Shard.IsSet() {
		for _, k := range tasks {
			s.test.Run(k.job.Name(), k.play)
		}
		return
	}
	s.mu.Lock()
	earlier, begun := s.byGame[game]
	s.byGame[game] = append(earlier, tasks...)
	s.mu.Unlock()
	if begun {
		return
	}
	// An even split needs every game, and a subtest once made can only be
	// skipped. So the runs are made by one that waits for the test to return.
	s.test.Run(game, func(t *testing.T) {
		t.Parallel()
		s.dealt.Do(s.deal)
		for _, k := range s.byGame[game] {
			t.Run(strings.TrimPrefix(k.job.Name(), game+"/"), k.play)
		}
	})
}

// deal drops the tasks of other shards, and records the split for the merge.
func (s *share) deal() {
	costs := map[string]int64{}
	var runs int
	var total, ours int64
	for _, tasks := range s.byGame {
		for _, k := range tasks {
			costs[k.tour()] += k.cost
			runs, total = runs+1, total+k.cost
		}
	}
	split := suite.NewSplit(s.user.Package+" "+s.test.Name(), costs, s.user.Shard.Count)
	record := outcome.Split{Test: s.test.Name(), Digest: split.Digest}
	for game, tasks := range s.byGame {
		s.byGame[game] = nil
		for _, k := range tasks {
			if split.Shard[k.tour()] == s.user.Shard.Index {
				s.byGame[game] = append(s.byGame[game], k)
				record.Runs, ours = append(record.Runs, k.job.Name()+k.suffix), ours+k.cost
			} else if k.elsewhere != nil {
				k.elsewhere()
			}
		}
	}
	slices.Sort(record.Runs)
	report.addSplit(s.user, record)
	say(s.test, fmt.Sprintf("shard %v has %d of %s, and %.1f%% of their cost\n",
		s.user.Shard, len(record.Runs), outcome.Count(runs, "run"), 100*float64(ours)/float64(max(total, 1))))
}

// refuse fails the test for a game that cannot be played at all. The first
// shard reports it too, or else the merged report would pass.
func (s *share) refuse(game string, err error) {
	s.test.Helper()
	s.test.Error(err)
	if s.user.Shard.IsSet() && s.user.Shard.Leads() {
		report.add(s.user, outcome.Run{Name: game, Game: game, Failures: []outcome.Failure{{Message: err.Error()}}})
	}
}

// shardRecord describes this process's shard to the merge, or is nil.
func shardRecord(user settings.Settings, splits []outcome.Split) *outcome.Shard {
	if !user.Shard.IsSet() {
		return nil
	}
	pkg := user.Package
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Path != "" {
		pkg = path.Join(info.Main.Path, pkg)
	}
	slices.SortFunc(splits, func(a, b outcome.Split) int { return strings.Compare(a.Test, b.Test) })
	return &outcome.Shard{
		Index: user.Shard.Index, Count: user.Shard.Count, Package: pkg,
		Proofs: path.Join(user.Scope, proofsFolder), Splits: splits,
	}
}
