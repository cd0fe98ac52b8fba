package suite

import (
	"fmt"
	"os"
	"path"
	"strconv"
	"sync"

	"github.com/tickshot/tickshot/harness/internal/result"
	"github.com/tickshot/tickshot/internal/outcome"
)

func (j Job) checkpointsName() string {
	return path.Join(j.Game.Name(), j.Tour.Name, checkpointsFile)
}

// siblings is what the passes of one tour share.
type siblings struct {
	sync.Mutex
	firstPass string
	first     result.Checkpoints
	// passes is how many there are to finish.
	passes   int
	finished []finished
}

// agree refuses a pass that played differently from the first to finish. An
// update would otherwise pass, and leave goldens that no check could match.
func (s *siblings) agree(pass string, got result.Checkpoints) error {
	if s.first == nil {
		s.firstPass, s.first = pass, got
	}
	if d, differs := result.Diverge(s.first, got); differs {
		return fmt.Errorf("pass %s played differently from pass %s: %v (look for a view that changes the sim, or a package-level variable)", pass, s.firstPass, d)
	}
	return nil
}

// compareCheckpoints reports only the first change: the rest follow from it.
func compareCheckpoints(golden []byte, got result.Checkpoints) ([]outcome.FieldChange, error) {
	want, err := result.ParseCheckpoints(golden)
	if err != nil {
		return nil, err
	}
	d, differs := result.Diverge(want, got)
	if !differs {
		return nil, nil
	}
	key, before, after := "hash", strconv.Quote(d.Want.Hash), strconv.Quote(d.Got.Hash)
	if d.Want.Tick != d.Got.Tick {
		key, before, after = "tick", fmt.Sprint(d.Want.Tick), fmt.Sprint(d.Got.Tick)
	} else if d.Want.At != d.Got.At {
		key, before, after = "at", strconv.Quote(d.Want.At), strconv.Quote(d.Got.At)
	}
	return []outcome.FieldChange{{Path: fmt.Sprintf("checkpoints[%d].%s", d.Index, key), Before: before, After: after}}, nil
}

// explain says whether a failed run played differently from its golden, or was
// only drawn differently. A run that is not whole stopped before its end.
func (c Checker) explain(job Job, got result.Checkpoints, whole bool, out *outcome.Run) {
	data, err := os.ReadFile(c.Store.Path(job.checkpointsName()))
	if err != nil || len(got) == 0 {
		return // there is nothing to go by, and the rows say so
	}
	want, err := result.ParseCheckpoints(data)
	if err != nil {
		return
	}
	if !whole {
		want = want[:min(len(want), len(got))]
	}
	d, differs := result.Diverge(want, got)
	if differs {
		out.Verdict = &outcome.Verdict{Cause: "played differently", Lines: []string{"played differently: " + d.String()}}
		got = got[:min(d.Index, len(got))]
	}
	// A shot's own checkpoint is the first on its line.
	agreed := map[int]bool{}
	for _, checkpoint := range got {
		agreed[checkpoint.Line] = true
	}
	for i := range out.Files {
		if row := &out.Files[i]; row.Status == outcome.Changed && agreed[row.Line] {
			row.Verdict = &outcome.Verdict{Cause: "drawn differently", Lines: []string{fmt.Sprintf("drawn differently: the state is the same at tick %d", row.Tick)}}
		}
	}
}
