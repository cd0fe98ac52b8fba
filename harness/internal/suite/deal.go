package suite

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tickshot/tickshot/internal/outcome"
	"github.com/tickshot/tickshot/internal/settings"
)

// ProofsFolder is where failed proofs leave their pictures, in the output folder.
const ProofsFolder = "proofs"

// A Task is a job that is to be checked, or else proved.
type Task struct {
	Job
	Prove bool
}

// Cost orders the tasks and splits them into shards.
func (t Task) Cost() int64 {
	if !t.Prove {
		return t.Weight()
	}
	// A proof draws the frames between shots too, which a check does not.
	const plays, frameInTicks = 15, 200
	weight := plays * t.Weight()
	for i := range t.Tour.Steps {
		weight += frameInTicks * min(t.Tour.Steps[i].Ticks, 300) // longer ones are mostly limits
	}
	return weight
}

// suffix follows the job's name in the name of its outcome.
func (t Task) suffix() string {
	if t.Prove {
		return " (proofs)"
	}
	return ""
}

func (t Task) tourName() string { return path.Dir(t.Name()) + t.suffix() }

// A Hand is one shard's share of a test's tasks.
type Hand struct {
	// Record is for the merge.
	Record outcome.Split
	// Summary is a line for the user.
	Summary string

	split Split
	shard int
}

// Deal shares out all of a test's tasks. The user's shard must be set.
func Deal(user settings.Settings, test string, tasks []Task) Hand {
	costs := map[string]int64{}
	var total, ours int64
	for _, task := range tasks {
		costs[task.tourName()] += task.Cost()
		total += task.Cost()
	}
	hand := Hand{split: NewSplit(user.Package+" "+test, costs, user.Shard.Count), shard: user.Shard.Index}
	hand.Record = outcome.Split{Test: test, Digest: hand.split.Digest}
	for _, task := range tasks {
		if hand.Has(task) {
			hand.Record.Runs, ours = append(hand.Record.Runs, task.Name()+task.suffix()), ours+task.Cost()
		}
	}
	slices.Sort(hand.Record.Runs)
	hand.Summary = fmt.Sprintf("shard %v has %d of %s, and %.1f%% of their cost\n",
		user.Shard, len(hand.Record.Runs), outcome.Count(len(tasks), "run"), 100*float64(ours)/float64(max(total, 1)))
	return hand
}

// Has reports whether a task falls to this shard.
func (h Hand) Has(task Task) bool { return h.split.Shard[task.tourName()] == h.shard }

// ShardRecord describes this process's shard to the merge, or is nil. The
// suite's name must be the same in every checkout.
func ShardRecord(user settings.Settings, name string, splits []outcome.Split) *outcome.Shard {
	if !user.Shard.IsSet() {
		return nil
	}
	slices.SortFunc(splits, func(a, b outcome.Split) int { return strings.Compare(a.Test, b.Test) })
	return &outcome.Shard{
		Index: user.Shard.Index, Count: user.Shard.Count, Package: name,
		Proofs: path.Join(user.Scope, ProofsFolder), Splits: splits,
	}
}
