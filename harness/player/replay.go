package player

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/harness/internal/gogame"
	"github.com/tickshot/tickshot/harness/internal/replay"
	"github.com/tickshot/tickshot/harness/internal/runner"
)

// replayPlan plays --replay as it was recorded, but for what the flags change.
func (r *request) replayPlan() (runner.Plan, error) {
	recorded, err := replay.Read(r.replay)
	if err != nil {
		return runner.Plan{}, err
	}
	options := map[string]string{}
	maps.Copy(options, recorded.Options)
	maps.Copy(options, r.options)
	game, err := gogame.New(*r.game, options)
	if err != nil {
		return runner.Plan{}, err
	}
	plan, err := recorded.Plan(game, r.replay)
	if err != nil {
		return plan, err
	}
	for _, name := range slices.Sorted(maps.Keys(options)) {
		if !slices.ContainsFunc(r.game.Flags, func(o harness.Flag) bool {
			return o.Name == name && (len(o.Values) == 0 || slices.Contains(o.Values, options[name]))
		}) {
			return plan, fmt.Errorf("%s: the replay has %q, which the game does not take (record it again)", r.replay, "--"+name+" "+options[name])
		}
	}
	r.options, r.stopped = options, recorded.Stopped

	choosesPass := r.phone != size{} || r.size != size{}
	if choosesPass {
		plan.Pass = r.pass
	}
	draws := choosesPass || r.out.dir != "" || r.drawEvery > 0 || r.watch.on
	plan.Headless, plan.DrawEvery = r.headless || plan.Headless && !draws, r.drawEvery
	return plan, nil
}

// play plays a plan, and writes its replay and its trace even if it fails. The
// error is that of those files.
func (r *request) play(plan runner.Plan) (run runner.Run, failure *runner.Failure, err error) {
	var recorder *replay.Recorder
	if r.record != "" {
		recorder = replay.Record(&plan, r.options)
	}
	// The tracer goes nearest to the game, so the recorder sees none of its hashes.
	var tracing *tracer
	if r.trace != "" {
		if tracing, err = startTrace(&plan, r.trace); err != nil {
			return run, nil, err
		}
	}
	run, failure = runner.Play(plan)
	if tracing != nil {
		err = tracing.finish()
	}
	if recorder != nil {
		if recorded := recorder.Replay(failure); recorded != nil {
			err = errors.Join(err, recorded.Write(r.record))
		}
	}
	return run, failure, err
}

// checkFiles keeps --record and --trace from replacing what they should not.
func (r *request) checkFiles() error {
	files := []struct{ flag, path string }{{"tour", r.tour}, {"replay", r.replay}, {"record", r.record}, {"trace", r.trace}}
	const firstWritten = 2
	for i, f := range files {
		if i < firstWritten || f.path == "" {
			continue
		}
		if info, err := os.Stat(f.path); err == nil && !info.Mode().IsRegular() {
			return fmt.Errorf("--%s %s is a folder or a device (name a file)", f.flag, f.path)
		}
		for _, other := range files[:i] {
			if other.path != "" && sameFile(f.path, other.path) {
				return fmt.Errorf("--%s and --%s both name %s (give --%[2]s another file)", other.flag, f.flag, f.path)
			}
		}
		if isTourFile(f.path) && !r.byPerson() {
			return fmt.Errorf("--%s %s is named as a tour, and would not hold one (choose another name)", f.flag, f.path)
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(infoA, infoB)
	}
	fullA, errA := filepath.Abs(a)
	fullB, errB := filepath.Abs(b)
	return errA == nil && errB == nil && fullA == fullB
}

// isTourFile ignores case, since on many disks walk.TOUR is walk.tour.
func isTourFile(name string) bool { return strings.EqualFold(filepath.Ext(name), ".tour") }
