package suite

import (
	"errors"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/tickshot/tickshot/harness/internal/driver"
	"github.com/tickshot/tickshot/harness/internal/proof"

	"github.com/tickshot/tickshot/harness/internal/replay"
	"github.com/tickshot/tickshot/harness/internal/runner"
	"github.com/tickshot/tickshot/harness/internal/tour"
	"github.com/tickshot/tickshot/harness/internal/verdict"
	"github.com/tickshot/tickshot/internal/outcome"
	"github.com/tickshot/tickshot/internal/record"
	"github.com/tickshot/tickshot/internal/store"
	"github.com/tickshot/tickshot/sim"
)

// plan is the plain way to play a job.
func (s *source) plan(job Job) runner.Plan {
	return runner.Plan{Game: job.Game, Tour: job.Tour, Pass: job.Pass, Patience: s.Patience, FullFrames: s.Goldens != "" && s.needsFullFrames(job)}
}

// A pendingCheck is a run that is over, and has changed no golden yet. End it with finish or abort.
type pendingCheck struct {
	*source
	job Job
	// plan repeats the run, and compares nothing.
	plan     runner.Plan
	observer *proof.Observer
	// Once it has been played again, flake says how it does not repeat, or else it is confirmed.
	flake     *outcome.Failure
	confirmed bool
	batch     *store.Batch
	inquiry   *verdict.Inquiry
	recorder  *replay.Recorder
	run       runner.Run
	failure   *runner.Failure
	out       outcome.Run
	// checkpoints is the name of that golden, once it is known.
	checkpoints string
}

// playOnce plays a job, and compares its pictures with their goldens.
func (s *source) playOnce(job Job, plan runner.Plan) *pendingCheck {
	c := &pendingCheck{source: s, job: job, plan: plan, observer: proof.Observe(), batch: s.goldens.Begin()}
	c.out = outcome.Run{Name: job.Name(), Game: job.Game.Name(), Tour: job.Tour.Name, Pass: job.Pass.Name, Scale: job.Pass.Scale, Source: job.Tour.Path}
	c.inquiry = &verdict.Inquiry{
		Tour: job.Tour, Path: s.goldens.Path, Result: job.lineName(),
		StateAt: c.stateAt,
	}
	plan.Limits, plan.Capture = s.Limits, c.compare
	if s.Adjust != nil {
		s.Adjust(&plan)
	}
	recorded := c.plan.FullFrames
	c.plan.FullFrames = plan.FullFrames
	c.recorder = replay.Record(&plan, nil)
	c.recorder.SpoolIn(s.goldens.Out)
	if c.run, c.failure = runner.Play(plan); recorded {
		c.run.Result.Frames = record.FullFrames
	}
	return c
}

func (c *pendingCheck) compare(p runner.Picture) error {
	tolerance := c.job.tolerance(p.Line, c.Tolerance)
	row := c.batch.ImageWithin(path.Join(c.out.Name, p.File), p.Image, tolerance)
	row.Tick, row.Line = p.Tick, p.Line
	if row.Status == outcome.Changed && p.Without == "" && !c.goldens.Update {
		c.inquiry.Examine(row, p.Image, p.Owners, tolerance)
	}
	c.out.Files = append(c.out.Files, row)
	// A picture that equals its golden has been seen before, and hashing it would slow every check.
	// One that has a plain loop may be compared with that, and its frames cost far more than hashing.
	if row.Status == outcome.Same && !c.goldens.Update && !p.Can.Has(driver.EveryFrame) {
		return nil
	}
	return c.observer.See(p, tolerance)
}

// abort drops the run, and what it would have updated.
func (c *pendingCheck) abort() {
	c.batch.Abort()
	c.recorder.Discard()
}

// finish judges the run. It updates goldens only if the tour reached its end, so
// a run that fails, hangs or crashes changes none.
func (c *pendingCheck) finish() Result {
	defer c.abort()
	start, run, out := time.Now(), &c.run, &c.out
	for _, check := range run.Checks {
		check.File = path.Join(out.Name, check.File)
		out.Checks = append(out.Checks, check)
	}
	out.Skipped = run.Skipped
	var line []byte
	if f := c.failure; f != nil {
		out.Ticks = f.Tick
		out.Failures = append(out.Failures, outcome.Failure{
			Message: f.Message(), Detail: strings.Join(f.Detail(), "\n"), Source: f.Path, Line: f.Line, Tick: f.Tick,
		})
	} else if c.flake != nil {
		out.Ticks, out.Failures = run.Result.Ticks, append(out.Failures, *c.flake)
	} else {
		c.job.siblings.compare(c.job, run, out, c.playsApart())
		if err := c.compareDocuments(); err != nil {
			out.Failures = append(out.Failures, outcome.Failure{Message: err.Error(), Source: c.job.Tour.Path})
		}
		line, _ = run.Result.JSON() // one that cannot be encoded has failed the run
	}
	if out.Failed() && c.flake == nil {
		c.inquiry.OwnFields, c.inquiry.Checkpoints = run.Capabilities.Has(driver.OwnFields), c.checkpointsName()
		c.inquiry.Conclude(out, run.Result, run.Checkpoints, c.failure == nil)
		// With no golden yet, there is no change to speak of.
		if c.confirmed && len(out.Failures) == 0 && out.Documents[0].Status != outcome.New {
			out.Notes = append(out.Notes, repeatsNote)
		}
	}
	c.leaveReplay()

	run.Cost.Comparing += time.Since(start)
	out.Timings = []outcome.Timing{
		{Name: "boots", Duration: run.Cost.Boots},
		{Name: "ticks", Duration: run.Cost.Ticks},
		{Name: "hashing", Duration: run.Cost.Hashing},
		{Name: "frames", Duration: run.Cost.Frames},
		{Name: "comparing", Duration: run.Cost.Comparing},
	}
	return Result{Run: *out, Line: line, Cost: run.Cost.String()}
}

// compareDocuments checks the result line and the checkpoints, and ends the batch.
func (c *pendingCheck) compareDocuments() error {
	job, run, out := c.job, &c.run, &c.out
	out.Ticks = run.Result.Ticks
	line, err := run.Result.Indented()
	if err != nil {
		return err
	}
	name := job.lineName()
	out.Documents = append(out.Documents, c.batch.Document(name, line, func(golden, current []byte) ([]outcome.FieldChange, error) {
		if c.CompareResult == nil {
			return record.DiffJSON(golden, current)
		}
		return c.CompareResult(c.goldens.Path(name), golden, current)
	}))
	// The passes take turns, so that they see and write the shared file in order.
	job.siblings.Lock()
	defer job.siblings.Unlock()
	if run.Capabilities.Has(driver.OwnFields) {
		if err := c.keepOwnFields(); err != nil {
			return err
		}
	} else if len(run.Checkpoints) > 0 {
		if c.goldens.Update && !c.playsApart() {
			if err := job.siblings.agree(job.Pass.Name, run.Checkpoints); err != nil {
				return err
			}
		}
		text, err := run.Checkpoints.JSON()
		if err != nil {
			return err
		}
		out.Documents = append(out.Documents, c.batch.Document(c.checkpointsName(), text, func(golden, _ []byte) ([]outcome.FieldChange, error) {
			return compareCheckpoints(golden, run.Checkpoints)
		}))
	}
	if !c.goldens.Update {
		return commit(c.batch, out)
	}
	if err := c.index.enrol(c.entry); err != nil {
		return err
	}
	var old record.Line
	if out.Documents[0].Failed() {
		old = readLine(c.goldens.Path(name))
	}
	if err = commit(c.batch, out); out.Documents[0].Updated {
		c.index.drop(job, old)
	}
	return err
}

func commit(batch *store.Batch, out *outcome.Run) error {
	updated, err := batch.Commit()
	out.MarkUpdated(updated)
	return err
}

var errFarEnough = errors.New("the run has reached its tick")

// stateAt plays the job again as far as a tick.
func (c *pendingCheck) stateAt(tick int64) (state sim.State, values map[string]string, reached bool) {
	plan := c.plan
	plan.AfterTick = func(d driver.Driver, _ int) (err error) {
		if d.Tick() < tick {
			return nil
		}
		if state, err = d.State(); err != nil {
			return err
		}
		values = d.Values()
		return errFarEnough
	}
	_, failure := runner.Play(plan)
	return state, values, failure != nil && errors.Is(failure.Cause, errFarEnough)
}

// tolerance returns what the shot on a line of the tour forgives.
func (j Job) tolerance(line int, suites store.Tolerance) store.Tolerance {
	steps := j.Tour.Steps
	i, found := slices.BinarySearchFunc(steps, line, func(step tour.Step, line int) int { return step.Line - line })
	if !found || steps[i].Tolerance == nil {
		return suites
	}
	return steps[i].Tolerance.On(j.Pass.Name)
}
