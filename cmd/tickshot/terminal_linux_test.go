package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

// onTerminal returns all that the command writes to a new pseudo-terminal.
func (s sandbox) onTerminal(variable string, args ...string) string {
	s.Helper()
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	must(s.T, err)
	defer screen.Close() //nolint:errcheck // only read
	must(s.T, unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetUint32(int(screen.Fd()), unix.TIOCGPTN)
	must(s.T, err)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	must(s.T, err)
	command := s.command(args...)
	command.Stdout, command.Stderr, command.Env = terminal, terminal, append(command.Env, variable)
	must(s.T, command.Start())
	must(s.T, terminal.Close())
	text, _ := io.ReadAll(screen) // it ends in an error when the command exits
	_ = command.Wait()            // other tests check the status
	return string(text)
}

func TestTerminalHasProgressAndColour(t *testing.T) {
	s := newSandbox(t, everyStatus())
	const bar, tint = "░", "\x1b[31m"
	for _, c := range []struct {
		variable, flag string
		bar, colour    bool
	}{
		{"NO_COLOR=", "-j1", true, true},
		{"NO_COLOR=1", "-j1", true, false},
		{"TERM=dumb", "-j1", false, false},
		{"NO_COLOR=", "--json", false, false},
	} {
		text := s.onTerminal(c.variable, "diff", "a", "b", c.flag)
		if strings.Contains(text, bar) != c.bar || strings.Contains(text, tint) != c.colour || !strings.Contains(text, "gone.png") {
			t.Errorf("%+v printed %q", c, text)
		}
		if c.bar && !strings.Contains(text[strings.LastIndex(text, bar)+1:], "\r\x1b[K") {
			t.Errorf("the bar was left on the screen: %q", text)
		}
	}
}

func TestPipesAndStrangeNames(t *testing.T) {
	s := newSandbox(t, files{"a/x.png": plain, "b/two\nlines.png": plain})
	must(t, unix.Mkfifo(s.path("b/x.png"), 0o666))
	s.run(2, "diff", "a", "b").says("it is a pipe", `"two\nlines.png": new`)

	piped := s.command("diff", "/dev/stdin", "a/x.png")
	piped.Stdin = strings.NewReader(string(touched))
	s.finish(1, piped).says("x.png: 1 pixel changed")
}
