// Package player gives a game a command line that plays tours and takes shots:
//
//	func main() { player.Main(dot.Game()) }
//
// The command prints the run's result line, one line of JSON, on standard
// output. Its exit status is 0 if the tour holds, 1 if it or a check of a
// shot fails, and 2 if it could not be played.
// With --pace game it serves a page in which to watch, play and record.
// --help lists the flags, as does docs/player.md.
package player

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/harness/internal/checks"
	"github.com/tickshot/tickshot/harness/internal/gogame"
	"github.com/tickshot/tickshot/harness/internal/runner"
	"github.com/tickshot/tickshot/harness/internal/tour"
	"github.com/tickshot/tickshot/internal/outcome"
	"github.com/tickshot/tickshot/internal/reports"
)

// The exit statuses.
const (
	holds     = 0
	fails     = 1
	cannotRun = 2
)

// Main plays what the command line asks for, and exits. With several games,
// the first argument names one.
func Main(games ...harness.Game) {
	if webMain != nil {
		webMain(games)
	}
	program := strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
	os.Exit(command{program, games, os.Stdout, os.Stderr}.run(os.Args[1:]))
}

// webMain is set by the js/wasm build. In a page it plays the games there and
// never returns. Elsewhere, as under Node, it returns and the command line is read.
var webMain func(games []harness.Game)

type command struct {
	program        string
	games          []harness.Game
	stdout, stderr io.Writer
}

func (c command) run(args []string) int {
	req, err := c.parse(args)
	if errors.Is(err, flag.ErrHelp) {
		return c.print([]byte(c.help(req)))
	} else if err != nil {
		c.say("%v\nsee %s --help", err, c.program)
		return cannotRun
	}
	plan, err := req.plan()
	if err != nil {
		c.say("%v", err)
		return cannotRun
	}

	if req.prove {
		return prove(plan, c.stdout, c.stderr)
	}

	limits, err := checks.Resolve(req.game.Limits)
	if err != nil {
		c.say("game %s: %v", req.game.Name, err)
		return cannotRun
	}
	plan.Limits = &limits

	if req.out.dir != "" {
		plan.Capture = req.out.write
	}
	if req.watch.on {
		return c.watch(req, plan)
	}
	run, failure, err := req.play(plan)
	return c.conclude(req, plan, run, failure, err)
}

// conclude reports a run, and returns the exit status. Err is that of its files.
func (c command) conclude(req *request, plan runner.Plan, run runner.Run, failure *runner.Failure, err error) int {
	for _, note := range run.Notes {
		c.say("%s", note)
	}
	checked := outcome.Run{Checks: run.Checks}
	if failure == nil && !plan.Headless && req.stopped == "" {
		checked.Notes = unusedWaivers(plan, run.Checks)
	}
	if text := reports.Text(checked); text != "" {
		c.say("%s", strings.TrimSuffix(text, "\n"))
	}
	if req.stats {
		c.say("%v", run.Cost)
	}
	if req.stopped != "" && failure == nil {
		c.say("%s ends where its run failed: %s", req.replay, req.stopped)
	}
	switch {
	case err != nil:
		if failure != nil {
			c.say("%v", failure)
		}
		c.say("%v", err)
		return cannotRun
	case req.out.err != nil:
		c.say("%v", req.out.err)
		return cannotRun
	case failure != nil:
		c.say("%v", failure)
		return fails
	}
	line, err := run.Result.JSON()
	if err != nil {
		c.say("%v", err)
		return cannotRun
	}
	if checked.Failed() {
		return max(c.print(line), fails)
	}
	return c.print(line)
}

func unusedWaivers(plan runner.Plan, found []outcome.Check) (notes []string) {
	for _, w := range checks.Unused(plan.Tour.Waivers, found) {
		if w.On(plan.Pass.Name) {
			notes = append(notes, fmt.Sprintf("%s:%d: unused waiver: no shot on pass %s breaks %s for %q", plan.Tour.Path, w.Line, plan.Pass.Name, w.Check, w.Name))
		}
	}
	return notes
}

func (c command) print(text []byte) int {
	if _, err := c.stdout.Write(text); err != nil {
		c.say("cannot write to standard output: %v", err)
		return cannotRun
	}
	return holds
}

// say writes to standard error, whose own failure cannot be reported anywhere.
func (c command) say(format string, args ...any) { _, _ = fmt.Fprintf(c.stderr, format+"\n", args...) }

func (r *request) plan() (runner.Plan, error) {
	if r.replay != "" {
		return r.replayPlan()
	}
	game, err := gogame.New(*r.game, r.options)
	if err != nil {
		return runner.Plan{}, err
	}
	plan := runner.Plan{Game: game, Pass: r.pass, Headless: r.headless, DrawEvery: r.drawEvery}
	if r.byPerson() {
		return plan, nil
	}
	if r.shot != nil {
		plan.Tour = idleTour(*r.shot)
		return plan, nil
	}
	plan.Tour, err = tour.LoadFile(r.tour, game.Vocabulary())
	return plan, err
}

// idleTour waits until a tick and takes a shot.
func idleTour(tick int64) *tour.Tour {
	name, source := fmt.Sprintf("tick-%d", tick), fmt.Sprintf("--shot %d", tick)
	return &tour.Tour{Name: name, Path: source, Seed: tour.DefaultSeed, Steps: []tour.Step{
		{Op: tour.Hold, Ticks: tick},
		{Op: tour.Shot, Name: name},
	}}
}
