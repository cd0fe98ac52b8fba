package verdict

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tickshot/tickshot/harness/internal/driver"
	"github.com/tickshot/tickshot/harness/internal/tour"
	"github.com/tickshot/tickshot/internal/outcome"
	"github.com/tickshot/tickshot/internal/record"
)

const (
	maxStepsShown = 4
	maxNamesShown = 8
)

// A course is how a run's states compare with its golden's.
type course struct {
	record.Divergence
	left bool
	// golden and run have the checkpoints that the Divergence counts.
	golden, run record.Checkpoints
	// agreed has the tour's lines that took a shot in the golden run's state.
	agreed map[int]bool
	// since is the tour's line at the last checkpoint that agreed.
	since int
	// added and removed are the shots that only one of the runs has.
	added, removed []string
}

func shotName(c record.Checkpoint) (name string, is bool) { return strings.CutPrefix(c.At, "shot ") }

// commonShots drops the shots that other lacks, and names them.
func commonShots(own, other record.Checkpoints) (kept record.Checkpoints, dropped []string) {
	has := map[string]bool{}
	for _, c := range other {
		has[c.At] = true
	}
	kept = own.Only(func(c record.Checkpoint) bool {
		name, is := shotName(c)
		if is && !has[c.At] {
			dropped = append(dropped, name)
		}
		return !is || has[c.At]
	})
	return kept, dropped
}

// compareCourses goes by the shots that both runs take, since a new shot in a
// tour is no change in how the game plays.
func compareCourses(golden, run record.Checkpoints, whole bool) (c course) {
	var want, got record.Checkpoints
	got, c.added = commonShots(run, golden)
	want, c.removed = commonShots(golden, run)
	if !whole {
		want, c.removed = want[:min(len(want), len(got))], nil
	}
	if len(want) == 0 || len(got) == 0 {
		return course{}
	}
	c.run = got
	if c.Divergence, c.left = record.Diverge(want, got); c.left {
		got = got[:min(c.Index, len(got))]
	}
	c.golden, c.agreed = want, map[int]bool{}
	for _, checkpoint := range got {
		if _, is := shotName(checkpoint); is {
			c.agreed[checkpoint.Line] = true
		}
		c.since = checkpoint.Line
	}
	return c
}

// verdict is that of the run as a whole, or nil if its course is the golden's.
func (c course) verdict(game string, q *Inquiry) *outcome.Verdict {
	if !c.left {
		return c.shotsVerdict()
	}
	v := &outcome.Verdict{
		Kind: outcome.Played, Cause: game + " played differently", Names: c.Fields,
		Lines: []string{"played differently: " + c.String()},
		Ticks: []int64{c.Agreed, min(c.Got.Tick, c.Want.Tick)}, Line: c.Got.Line,
	}
	if !c.SameMoment() && !q.OwnFields {
		var lines []string
		v.Names, lines = c.atGoldensTick(q)
		v.Lines = append(v.Lines, lines...)
	}
	if c.SameMoment() {
		v.Lines = append(v.Lines, c.values()...)
	}
	if c.Index == 0 && !q.OwnFields {
		v.Lines = append(v.Lines, "that is at boot: look for a field that was added, removed or renamed, a new starting value, or another seed")
	}
	v.Lines = append(v.Lines, c.steps(q.Tour)...)
	return v
}

// values gives the old and the new value of the fields that differ, where both are known.
func (c course) values() (lines []string) {
	for _, field := range c.Fields {
		was, knewOld := c.golden.ValueAt(c.Index, field)
		is, knowsNew := c.run.ValueAt(c.Index, field)
		if knewOld && knowsNew && len(lines) < maxNamesShown {
			lines = append(lines, fmt.Sprintf("%s was %s, and is %s", field, was, is))
		}
	}
	return lines
}

// atGoldensTick compares like with like when a run reaches a shot or its end
// at another tick, where every clock and counter would differ too.
func (c course) atGoldensTick(q *Inquiry) (fields, lines []string) {
	if c.Want.Tick > c.Agreed && c.Index < len(c.golden) && c.Want.At != "boot" {
		if state, values, reached := q.StateAt(c.Want.Tick); reached {
			var again record.Recorder
			again.Add(c.Want.Tick, 0, c.Want.At, state)
			again.AddValues(values)
			want := c.golden[:c.Index+1].Only(func(k record.Checkpoint) bool { return k.Tick == c.Want.Tick && k.At == c.Want.At })
			d, differs := record.Diverge(want, again.Checkpoints)
			if !differs {
				return nil, []string{fmt.Sprintf("the state is still the same at tick %d: look for a change in the tour", c.Want.Tick)}
			}
			line := fmt.Sprintf("at tick %d the state differs in %s", c.Want.Tick, driver.NameFields(d.Fields))
			return d.Fields, append([]string{line}, course{Divergence: d, golden: want, run: again.Checkpoints}.values()...)
		}
	}
	if len(c.Fields) == 0 {
		return nil, []string{"no field differs between those two moments"}
	}
	return nil, []string{"the states at those two moments differ in " + driver.NameFields(c.Fields)}
}

// steps quotes the lines of the tour that were played while the state changed.
func (c course) steps(t *tour.Tour) (lines []string) {
	for _, step := range t.Steps {
		if step.Line >= c.since && step.Line <= c.Got.Line && step.Op != tour.Shot && step.Op != tour.Expect {
			lines = append(lines, fmt.Sprintf("%s:%d: %s", t.Path, step.Line, step.Source))
		}
	}
	if n := len(lines); n > maxStepsShown {
		return slices.Concat(lines[:2], []string{fmt.Sprintf("(%d more lines)", n-3)}, lines[n-1:])
	}
	return lines
}

func (c course) shotsVerdict() *outcome.Verdict {
	var parts []string
	if len(c.added) > 0 {
		parts = append(parts, "adds "+outcome.List(c.added, maxNamesShown))
	}
	if len(c.removed) > 0 {
		parts = append(parts, "drops "+outcome.List(c.removed, maxNamesShown))
	}
	if parts == nil {
		return nil
	}
	return &outcome.Verdict{
		Kind: outcome.Shots, Cause: "a tour takes other shots", Names: slices.Concat(c.added, c.removed),
		Lines: []string{"played the same, with other shots: the tour " + strings.Join(parts, " and ")},
	}
}
