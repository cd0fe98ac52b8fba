package suite

import (
	"errors"
	"os"
	"path"
	"path/filepath"

	"github.com/tickshot/tickshot/harness/internal/driver"
	"github.com/tickshot/tickshot/harness/internal/replay"
	"github.com/tickshot/tickshot/harness/internal/runner"
	"github.com/tickshot/tickshot/internal/outcome"
	"github.com/tickshot/tickshot/sim"
)

const replayFolder = "replays"

// leaveReplay writes a failed run's replay in the output folder. Any other run
// removes the one from before, which would be taken for its own.
func (c Checker) leaveReplay(recorder *replay.Recorder, failure *runner.Failure, out *outcome.Run) {
	name := path.Join(c.Store.Scope, replayFolder, out.Name+replay.Ext)
	file := filepath.Join(c.Store.Out, filepath.FromSlash(name))
	_ = os.Remove(file) // usually there is none
	if !out.Failed() {
		return
	}
	recorded := recorder.Replay(failure)
	if recorded == nil {
		return
	}
	if err := recorded.Write(file); err != nil {
		out.Notes = append(out.Notes, "cannot keep the replay: "+err.Error())
		return
	}
	out.Replay = &outcome.Replay{File: name}
	if c.ReplayCommand != nil {
		out.Replay.Command = c.ReplayCommand(file)
	}
}

var errFarEnough = errors.New("the run has reached its tick")

// stateAt plays a job again as far as a tick.
func (c Checker) stateAt(job Job, tick int64) (state sim.State, reached bool) {
	_, failure := runner.Play(runner.Plan{
		Game: job.Game, Tour: job.Tour, Pass: job.Pass, Patience: c.Patience,
		AfterTick: func(d driver.Driver, _ int) (err error) {
			if d.Tick() < tick {
				return nil
			}
			if state, err = d.State(); err != nil {
				return err
			}
			return errFarEnough
		},
	})
	if failure == nil || !errors.Is(failure.Cause, errFarEnough) {
		return sim.State{}, false
	}
	return state, true
}
