package examples

import (
	"bytes"
	"context"
	"crypto/sha256"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

const (
	goldens = "playtests/golden"
	// giveUp ends a test that would otherwise hang. No healthy run comes near it.
	giveUp = 5 * time.Minute
)

// A project is a temporary folder in which a test gives commands.
type project struct {
	*testing.T
	dir string
	env []string
}

func emptyProject(t *testing.T) project { return project{T: t, dir: t.TempDir()} }

func copyFolder(t *testing.T, from string) project {
	p := emptyProject(t)
	p.must(os.CopyFS(p.dir, os.DirFS(from)))
	return p
}

// copyExample leaves out what a person's own runs of the example have made.
func copyExample(t *testing.T, folder string) project {
	p := copyFolder(t, folder)
	p.remove(goldens, "tickshot-out")
	return p
}

func (p project) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p project) path(name string) string { return filepath.Join(p.dir, name) }

func (p project) read(name string) string {
	p.Helper()
	data, err := os.ReadFile(p.path(name))
	p.must(err)
	return string(data)
}

func (p project) write(name, text string) {
	p.Helper()
	p.must(os.MkdirAll(filepath.Dir(p.path(name)), 0o777))
	p.must(os.WriteFile(p.path(name), []byte(text), 0o666))
}

func (p project) remove(names ...string) {
	p.Helper()
	for _, name := range names {
		p.must(os.RemoveAll(p.path(name)))
	}
}

func (p project) apply(edits ...edit) {
	p.Helper()
	for _, e := range edits {
		data, _ := os.ReadFile(p.path(e.file)) // an edit may make the file
		switch text := string(data); {
		case e.old == "":
			p.write(e.file, text+e.new)
		case strings.Contains(text, e.old):
			p.write(e.file, strings.Replace(text, e.old, e.new, 1))
		default:
			p.Fatalf("%s has no %q", e.file, e.old)
		}
	}
}

// A snapshot has the digest of each file, by name.
type snapshot map[string][sha256.Size]byte

func (p project) snapshot(folder string, except ...string) snapshot {
	p.Helper()
	files := snapshot{}
	p.must(fs.WalkDir(os.DirFS(p.dir), folder, func(name string, entry fs.DirEntry, err error) error {
		if slices.Contains(except, name) {
			return fs.SkipDir
		} else if err == nil && !entry.IsDir() {
			files[name] = sha256.Sum256([]byte(p.read(name)))
		}
		return err
	}))
	return files
}

func (p project) unchanged(before, after snapshot) {
	p.Helper()
	for name, digest := range before {
		if after[name] != digest {
			p.Errorf("%s was changed or removed", name)
		}
	}
	for name := range after {
		if _, was := before[name]; !was {
			p.Errorf("%s was added", name)
		}
	}
}

var builtCommand = sync.OnceValues(buildCommand)

// A command is one use of tickshot, with a temporary folder of its own.
type command struct {
	*exec.Cmd
	project        project
	temp           string
	stdout, stderr bytes.Buffer
}

// run gives a command, which must exit with a status and leave nothing behind.
func (p project) run(status int, args ...string) output {
	p.Helper()
	return p.start(args...).wait(status)
}

func (p project) start(args ...string) *command {
	p.Helper()
	program, err := builtCommand()
	p.must(err)
	ctx, cancel := context.WithTimeout(p.Context(), giveUp)
	p.Cleanup(cancel)
	c := &command{Cmd: exec.CommandContext(ctx, program, args...), project: p}
	c.Cancel = func() error { return c.Process.Signal(syscall.SIGTERM) }
	// The test's own folder has too long a path for a socket.
	c.temp, err = os.MkdirTemp(binaries, "")
	p.must(err)
	c.Dir, c.Stdout, c.Stderr, c.WaitDelay = p.dir, &c.stdout, &c.stderr, time.Minute
	c.Env = slices.Concat(os.Environ(), []string{
		"TMPDIR=" + c.temp, c.mark(), "DISPLAY=", "WAYLAND_DISPLAY=", "TICKSHOT_UPDATE=", "TICKSHOT_OUT=", "TICKSHOT_SHARD=",
	}, p.env)
	p.must(c.Start())
	return c
}

// mark is in the environment of all that the command starts.
func (c *command) mark() string { return "EXAMPLES_COMMAND=" + c.temp }

// processes lists the command's that have these variables too.
func (c *command) processes(variables ...string) (found []string) {
	files, err := filepath.Glob("/proc/[0-9]*/environ")
	c.project.must(err)
	for _, file := range files {
		data, _ := os.ReadFile(file) // it has ended, or is another user's
		env := strings.Split(string(data), "\x00")
		if slices.Contains(env, c.mark()) && !slices.ContainsFunc(variables, func(v string) bool { return !slices.Contains(env, v) }) {
			line, _ := os.ReadFile(filepath.Join(filepath.Dir(file), "cmdline"))
			found = append(found, strings.ReplaceAll(string(line), "\x00", " "))
		}
	}
	return found
}

func (c *command) await(what string, happened func() bool) {
	c.project.Helper()
	for !happened() {
		if time.Sleep(20 * time.Millisecond); len(c.processes()) == 0 {
			_ = c.Wait() // its output says more
			c.project.Fatalf("tickshot ended while the test waited for %s:\n%s%s", what, &c.stdout, &c.stderr)
		}
	}
}

func (c *command) wait(status int) output {
	p := c.project
	p.Helper()
	err := c.Wait()
	out := output{p.T, c.stdout.String(), c.stderr.String()}
	if c.ProcessState.ExitCode() != status {
		p.Fatalf("tickshot %s: %v, want status %d\n%s%s", strings.Join(c.Args[1:], " "), err, status, out.stdout, out.stderr)
	}
	if left := c.processes(); len(left) > 0 {
		p.Errorf("processes were left: %q", left)
	}
	if left, err := os.ReadDir(c.temp); err != nil || len(left) > 0 {
		p.Errorf("temporary files were left: %v (%v)", left, err)
	}
	return out
}

type output struct {
	t              *testing.T
	stdout, stderr string
}

func (o output) says(parts ...string) {
	o.t.Helper()
	for _, part := range parts {
		if !strings.Contains(o.stdout+o.stderr, part) {
			o.t.Errorf("the output lacks %q:\n%s%s", part, o.stdout, o.stderr)
		}
	}
}
