package main

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/internal/outcome"
)

// The test binary stands in for the command, so tests run it as a whole process.
func TestMain(m *testing.M) {
	if os.Getenv("TICKSHOT_TEST_COMMAND") != "" {
		main()
	}
	os.Exit(m.Run())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A sandbox is the folder in which a test runs the command.
type sandbox struct {
	*testing.T
	dir string
}

func newSandbox(t *testing.T, contents files) sandbox {
	t.Helper()
	t.Parallel()
	s := sandbox{t, t.TempDir()}
	s.write(contents)
	return s
}

type files map[string][]byte

func (s sandbox) path(name string) string { return filepath.Join(s.dir, name) }

func (s sandbox) write(contents files) {
	s.Helper()
	for name, data := range contents {
		must(s.T, os.MkdirAll(filepath.Dir(s.path(name)), 0o777))
		must(s.T, os.WriteFile(s.path(name), data, 0o666))
	}
}

func (s sandbox) read(name string) []byte {
	s.Helper()
	data, err := os.ReadFile(s.path(name))
	must(s.T, err)
	return data
}

func (s sandbox) link(target, name string) {
	s.Helper()
	if err := os.Symlink(target, s.path(name)); err != nil {
		s.Skipf("allow symbolic links to run this test: %v", err)
	}
}

// program prepares a process that sees none of the user's git settings, nor a
// workflow that the test runs in.
func (s sandbox) program(name string, args ...string) *exec.Cmd {
	command := exec.Command(name, args...)
	command.Dir = s.dir
	for _, variable := range os.Environ() {
		if !strings.HasPrefix(variable, "GIT_") && !strings.HasPrefix(variable, "GITHUB_") {
			command.Env = append(command.Env, variable)
		}
	}
	command.Env = append(command.Env, "TICKSHOT_TEST_COMMAND=1", "NO_COLOR=", "TERM=xterm",
		"GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_CEILING_DIRECTORIES="+filepath.Dir(s.dir))
	return command
}

func (s sandbox) command(args ...string) *exec.Cmd {
	s.Helper()
	self, err := os.Executable()
	must(s.T, err)
	return s.program(self, args...)
}

type output struct {
	t              *testing.T
	stdout, stderr string
}

func (s sandbox) run(status int, args ...string) output {
	s.Helper()
	return s.finish(status, s.command(args...))
}

func (s sandbox) finish(status int, command *exec.Cmd) output {
	s.Helper()
	var stdout, stderr strings.Builder
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); command.ProcessState == nil || command.ProcessState.ExitCode() != status {
		s.Fatalf("%q ended with %v, want status %d\n%s%s", command.Args[1:], err, status, &stdout, &stderr)
	}
	return output{s.T, stdout.String(), stderr.String()}
}

func (r output) prints(want string) {
	r.t.Helper()
	if r.stdout != want || r.stderr != "" {
		r.t.Errorf("printed\n%s%swant\n%s", r.stdout, r.stderr, want)
	}
}

func (r output) says(parts ...string) {
	r.t.Helper()
	for _, part := range parts {
		if !strings.Contains(filepath.ToSlash(r.stdout+r.stderr), part) {
			r.t.Errorf("%q is not in\n%s%s", part, r.stdout, r.stderr)
		}
	}
}

func (r output) rows() []outcome.File {
	r.t.Helper()
	var report struct{ Files []outcome.File }
	must(r.t, json.Unmarshal([]byte(r.stdout), &report))
	return report.Files
}

// lists checks every row, each written as "name=status".
func (r output) lists(want ...string) {
	r.t.Helper()
	var got []string
	for _, row := range r.rows() {
		got = append(got, row.Name+"="+string(row.Status))
	}
	if strings.Join(got, "\n") != strings.Join(want, "\n") {
		r.t.Errorf("rows are %q, want %q\n%s", got, want, r.stdout)
	}
}

// A spot is a pixel whose red is raised by so many levels.
type spot struct{ x, y, levels int }

func picture(width, height int, spots ...spot) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			img.SetNRGBA(x, y, color.NRGBA{R: 100, G: uint8(x), B: uint8(y), A: 255})
		}
	}
	for _, s := range spots {
		img.Pix[img.PixOffset(s.x, s.y)] += uint8(s.levels)
	}
	return img
}

func encode(img image.Image, level png.CompressionLevel) []byte {
	var data bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: level}).Encode(&data, img); err != nil {
		panic(err)
	}
	return data.Bytes()
}

var (
	plain     = encode(picture(64, 48), png.DefaultCompression)
	reencoded = encode(picture(64, 48), png.NoCompression)
	touched   = encode(picture(64, 48, spot{3, 5, 1}), png.DefaultCompression)
	wobbly    = encode(picture(64, 48, spot{1, 1, 2}, spot{2, 1, 2}, spot{60, 40, 90}), png.DefaultCompression)
	turned    = encode(picture(48, 64), png.DefaultCompression)
)

func TestHelpAndVersion(t *testing.T) {
	s := newSandbox(t, nil)
	s.run(0, "--help").says("tours", "Start with tickshot init", "diff", "Exit status", "NO_COLOR")
	s.run(0, "diff", "--help").says("BEFORE AFTER", "--git REV", "--mask X,Y,W,H", "Examples")
	s.run(0, "--version").prints("tickshot " + version() + "\n")
}

func TestMistakesOnTheCommandLine(t *testing.T) {
	s := newSandbox(t, files{"a.png": plain})
	for line, want := range map[string]string{
		"dif":                                   "Did you mean this?\n\tdiff",
		"diff":                                  "was given 0 paths; see `tickshot diff --help`",
		"diff a.png a.png a.png":                "was given 3 paths",
		"diff --git HEAD a.png a.png":           "at most one path",
		"diff --git= a.png a.png":               "--git is empty",
		"diff a.png a.png --fuzz":               "unknown flag: --fuzz; see",
		"diff a.png a.png --level 256":          "from 0 to 255",
		"diff a.png a.png --pixels -1":          "0 or more",
		"diff a.png a.png --jobs -1":            "1 or more",
		"diff a.png a.png --mask 1,2,3":         "X,Y,WIDTH,HEIGHT",
		"diff a.png a.png --mask 9,9,-3,3":      "positive width",
		"diff a.png a.png --report r --diffs d": "leave out --diffs",
	} {
		r := s.run(2, strings.Fields(line)...)
		if r.says(want); r.stdout != "" {
			t.Errorf("%s printed %q on standard output", line, r.stdout)
		}
	}
}
