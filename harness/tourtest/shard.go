package tourtest

import (
	"path"
	"runtime/debug"
	"strings"
	"sync"
	"testing"

	"github.com/tickshot/tickshot/harness/internal/suite"
	"github.com/tickshot/tickshot/internal/outcome"
	"github.com/tickshot/tickshot/internal/settings"
)

// A task is a job, and the way to check or prove it.
type task struct {
	suite.Task
	// play is the body of the job's subtest.
	play func(t *testing.T)
	// elsewhere, if not nil, is called in its place if another shard has the job.
	elsewhere func()
}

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
			s.test.Run(k.Name(), k.play)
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
			t.Run(strings.TrimPrefix(k.Name(), game+"/"), k.play)
		}
	})
}

// deal drops the tasks of other shards, and records the split for the merge.
func (s *share) deal() {
	var all []suite.Task
	for _, tasks := range s.byGame {
		for _, k := range tasks {
			all = append(all, k.Task)
		}
	}
	hand := suite.Deal(s.user, s.test.Name(), all)
	for game, tasks := range s.byGame {
		s.byGame[game] = nil
		for _, k := range tasks {
			if hand.Has(k.Task) {
				s.byGame[game] = append(s.byGame[game], k)
			} else if k.elsewhere != nil {
				k.elsewhere()
			}
		}
	}
	report.addSplit(s.user, hand.Record)
	say(s.test, hand.Summary)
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
	pkg := user.Package
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Path != "" {
		pkg = path.Join(info.Main.Path, pkg)
	}
	return suite.ShardRecord(user, pkg, splits)
}
