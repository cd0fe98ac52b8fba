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

func (c command) print(text []byte) int {
	if _, err := c.stdout.Write(text); err != nil {
		c.say("cannot write to standard output: %v", err)
		return cannotRun
	}
	return holds
}

// say writes to standard error, whose own failure cannot be reported anywhere.
func (c command) say(format string, args ...any) { _, _ = fmt.Fprintf(c.stderr, format+"\n", args...) }
