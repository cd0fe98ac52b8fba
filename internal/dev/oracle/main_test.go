//go:build slow

package oracle

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tickshot/tickshot/internal/dev/e2e"
)

// scratch holds what the tests share: the built command and the shaders' cache.
var scratch string

// server is the shared display's Xvfb, once it has started.
var server *exec.Cmd

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "oracle-"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
	status := m.Run()
	stopDisplay(server)
	_ = os.RemoveAll(scratch)
	os.Exit(status)
}

var tickshot = sync.OnceValues(func() (string, error) {
	path := filepath.Join(scratch, "tickshot")
	if log, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", path, "../../../cmd/tickshot").CombinedOutput(); err != nil {
		return "", fmt.Errorf("cannot build the command: %w\n%s", err, log)
	}
	return path, nil
})

// A display is the number of an X server.
type display string

func (d display) env() []string {
	return []string{"DISPLAY=:" + string(d), "SDL_VIDEODRIVER=x11", "LIBGL_ALWAYS_SOFTWARE=1"}
}

var sharedDisplay = sync.OnceValues(func() (d display, err error) {
	d, server, err = startDisplay()
	return d, err
})

func startDisplay() (display, *exec.Cmd, error) {
	xvfb := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset")
	out, err := xvfb.StdoutPipe()
	if err != nil {
		return "", nil, err
	}
	if err := xvfb.Start(); err != nil {
		return "", nil, err
	}
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		return "", xvfb, fmt.Errorf("no display came from Xvfb: %w", err)
	}
	return display(strings.TrimSpace(number)), xvfb, nil
}

func stopDisplay(xvfb *exec.Cmd) {
	if xvfb != nil {
		_ = xvfb.Process.Signal(os.Interrupt)
		_ = xvfb.Wait()
	}
}

// run is [try] for a program that must succeed.
func run(t *testing.T, dir string, env []string, program string, args ...string) string {
	t.Helper()
	log, err := try(t, dir, env, program, args...)
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", program, args, err, log)
	}
	return log
}

// try runs a program to its end, with none of the user's settings for tickshot, and returns its log.
func try(t *testing.T, dir string, env []string, program string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.WaitDelay = dir, time.Second
	command.Env = append(slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "TICKSHOT_") || strings.HasPrefix(variable, "DISPLAY=")
	}), append(env, e2e.CacheVariable())...)
	log, err := command.CombinedOutput()
	return string(log), err
}

func copyOf(t *testing.T, source string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "game")
	must(t, os.CopyFS(dir, os.DirFS(source)))
	return dir
}

func write(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.WriteFile(path, []byte(text), 0o666))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
