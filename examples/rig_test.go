// Package examples plays each example game on its real engine, through the
// built command. An engine's test is a table for checkEngine.
package examples

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// An engine says how to put one example through the scenarios that all share.
type engine struct {
	// folder is the example's, and the engine's name in tickshot.toml.
	folder string
	// program is the engine's executable, if it has one. Without it the test
	// skips, saying to install it. Replies are spoilt by a relay in its place.
	program string
	// tours filters those of the example that are played, and proved those that are proved.
	tours, proved []string
	// forProofs are made before the proofs, which draw so many frames that a small pass saves most of their time.
	forProofs []edit
	// plant changes the game so that a shot differs.
	plant edit
	// noSubjects is what the error says of any subject, if the adapter has none.
	noSubjects string

	// Each of these must strike at boot or within faultyTour, which waits 120 ticks.
	scriptError, crash, exit, hangAtBoot, hangMidTour fault
	// more are faults of this engine's own.
	more map[string]fault
}

// An edit replaces the first old in a file. With no old, it adds to the file's end.
type edit struct{ file, old, new string }

// A fault is bad input that must fail a run and change no golden.
type fault struct {
	edits []edit
	// tour takes the place of faultyTour.
	tour string
	// settings are lines for the top of tickshot.toml, and env more variables.
	settings string
	env      []string
	// want are parts of the message: the cause, and a line of the engine's log.
	want []string
	// status is the exit status, if it is not 1.
	status int
}

const faultyTour = "wait 2\nshot before\nwait 118\nshot after\n"

// checkEngine runs every shared scenario.
func checkEngine(t *testing.T, e engine) {
	need(t, cmp.Or(e.program, "go"))
	base := copyExample(t, e.folder)
	before := base.snapshot(".")
	base.run(0, append([]string{"run", "--update"}, e.tours...)...)
	scenario := func(name string, play func(p project)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			play(copyFolder(t, base.dir))
		})
	}

	scenario("repeats", func(p project) {
		check := append([]string{"run", "--json"}, e.tours...)
		first, second := p.run(0, check...), p.run(0, check...)
		if first.stdout == "" || first.stdout != second.stdout {
			p.Errorf("the result lines are\n%s\nand then\n%s", first.stdout, second.stdout)
		}
		p.unchanged(before, p.snapshot(".", goldens, "tickshot-out"))
	})
	scenario("proofs", func(p project) {
		p.apply(e.forProofs...)
		p.run(0, append([]string{"run", "--prove"}, e.proved...)...).says("repeat", "cadence")
	})
	scenario("init", func(p project) {
		p.remove("tickshot.toml", "playtests", "tickshot-out")
		p.run(0, "init").says("engine "+e.folder, "tickshot run --update")
		p.run(0, "run", "--update").says("2 pictures updated")
		p.run(0, "run")
	})
	scenario("planted change", func(p project) {
		p.apply(e.plant)
		kept := p.snapshot(goldens)
		p.run(1, append([]string{"run"}, e.tours...)...).says("changed, up to", "tickshot run --update")
		p.unchanged(kept, p.snapshot(goldens))
	})
	scenario("Ctrl-C", func(p project) { p.interrupt() })
	for name, f := range e.faults() {
		scenario(name, func(p project) {
			if f.want == nil {
				p.Fatal("the engine's table does not say how to cause this")
			}
			p.fail(f)
		})
	}
}

func (e engine) faults() map[string]fault {
	hanging := func(f fault, deadline string) fault {
		if f.edits != nil {
			f.settings += deadline
			f.want = append(slices.Clip(f.want), "has not answered")
		}
		return f
	}
	all := map[string]fault{
		"missing engine":  {settings: `program = "no-such-engine"`, want: []string{"no-such-engine", "install"}, status: 2},
		"unknown action":  {tour: "hold key:rihgt 5\nshot after\n", want: []string{"faulty.tour:1", `unknown action "key:rihgt"`}},
		"unknown subject": {tour: "shot after subjects nobody\n", want: []string{"faulty.tour:1", cmp.Or(e.noSubjects, `"nobody"`)}},
		"script error":    e.scriptError,
		"crash":           e.crash,
		"exit 0":          e.exit,
		"hang at boot":    hanging(e.hangAtBoot, "\ndeadlines.boot = 5"),
		"hang mid-tour":   hanging(e.hangMidTour, "\ndeadlines.reply = 5"),
	}
	if e.program != "" {
		for name, want := range relayFaults {
			all[name] = relayed(e.program, name, want)
		}
	}
	maps.Copy(all, e.more)
	return all
}

// fail asks for an update that a fault must stop.
func (p project) fail(f fault) {
	p.Helper()
	p.apply(f.edits...)
	p.write("playtests/faulty.tour", cmp.Or(f.tour, faultyTour))
	p.write("tickshot.toml", f.settings+"\n"+p.read("tickshot.toml"))
	p.env = append(p.env, f.env...)
	kept := p.snapshot(goldens)
	p.run(cmp.Or(f.status, 1), "run", "--update", "faulty").says(f.want...)
	p.unchanged(kept, p.snapshot(goldens))
}

// interrupt stops an update in the middle of a tour.
func (p project) interrupt() {
	p.write("playtests/endless.tour", "seed 424242\nshot before\nwait 3000s\nshot after\n")
	kept := p.snapshot(goldens)
	command := p.start("run", "--update", "--pace", "game", "endless")
	command.await("the engine to start", func() bool { return len(command.processes("TICKSHOT_SEED=424242")) > 0 })
	p.must(command.Process.Signal(syscall.SIGINT))
	command.wait(2).says("interrupted")
	p.unchanged(kept, p.snapshot(goldens))
}

// need skips a test unless Xvfb and the programs are installed.
func need(t *testing.T, programs ...string) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("install Linux to play the examples: their tests need Xvfb")
	}
	for _, program := range append([]string{"Xvfb"}, programs...) {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("install %s to run this test (Debian: apt install %s)", program, strings.ToLower(program))
		}
	}
}

// binaries is the folder of the built command.
var binaries string

func TestMain(m *testing.M) {
	if program := os.Getenv(relayProgram); program != "" {
		os.Exit(relay(program))
	}
	var err error
	if binaries, err = os.MkdirTemp("", "examples-"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
	status := m.Run()
	_ = os.RemoveAll(binaries) // it does no harm if it stays
	os.Exit(status)
}

func buildCommand() (string, error) {
	path := filepath.Join(binaries, "tickshot")
	if log, err := exec.Command("go", "build", "-o", path, "../cmd/tickshot").CombinedOutput(); err != nil {
		return "", fmt.Errorf("cannot build the command: %w\n%s", err, log)
	}
	return path, nil
}
