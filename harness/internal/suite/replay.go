package suite

import (
	"cmp"
	"errors"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/harness/internal/driver"
	"github.com/tickshot/tickshot/harness/internal/replay"
	"github.com/tickshot/tickshot/harness/internal/runner"
	"github.com/tickshot/tickshot/internal/outcome"
	"github.com/tickshot/tickshot/sim"
)

const replayFolder = "replays"

// leaveReplay writes a failed run's replay in the output folder. Any other run
// removes the one from before, which would be taken for its own.
func (c Checker) leaveReplay(job Job, recorder *replay.Recorder, failure *runner.Failure, out *outcome.Run) {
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
	if c.PlayerCommand != nil {
		out.Replay.Command = c.PlayerCommand("--replay", file)
		out.Replay.Watch = cmp.Or(c.tourCommand(job), out.Replay.Command) + " --pace game"
	}
}

// tourCommand plays a job from its tour, which outlasts the replay: it is in
// every checkout, and still plays once the game is mended. It is empty if the
// player's flags cannot name the pass, or it might not find the earlier tours.
func (c Checker) tourCommand(job Job) string {
	below := strings.HasSuffix("/"+filepath.ToSlash(job.Tour.Path), "/playtests/"+job.Tour.Name+".tour")
	switch {
	case !below && strings.Contains(job.Tour.Name, "/"):
		return ""
	case job.Pass == harness.Monitor():
		return c.PlayerCommand("--tour", job.Tour.Path)
	case job.Pass == harness.Phone():
		return c.PlayerCommand("--tour", job.Tour.Path) + " --phone"
	}
	return ""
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
