//go:build slow

package oracle

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// An engine says how to capture the games in testdata/NAME without tickshot.
type engine struct {
	// name is the value of engine in tickshot.toml.
	name string
	// programs are its versions. Each one that is installed is checked.
	programs []string
	// size is that of the games' windows, such as 160x120.
	size  string
	games map[string]game
	// capture plays c.plan in the plain engine, and leaves each shot in c.out as NAME.png.
	capture func(c capture)
	// complete, if not nil, adds to each copy of a game what testdata does not hold.
	complete func(t *testing.T, dir string)
	// shoot, if not nil, takes the place of an update in dir, and returns the folder of its shots.
	shoot func(t *testing.T, dir, tickshot string) string
}

type game struct {
	// fault names what a careless adapter would get wrong, for the engine's capture to imitate.
	// It is empty if another table shows that the game can fail.
	fault string
	// programs and size, if set, replace the engine's.
	programs []string
	size     string
	// settings are more lines for tickshot.toml.
	settings string
}

// A capture is one run of a game in the plain engine.
type capture struct {
	*testing.T
	program string
	// dir is a copy of the game, which may be changed.
	dir, out string
	plan     *plan
	// fault is the game's, or empty for the true capture.
	fault string
}

// check compares tickshot with every version of an engine, on all its games.
func check(t *testing.T, e engine) {
	t.Parallel()
	need(t, "Xvfb")
	folders, err := os.ReadDir(filepath.Join("testdata", e.name))
	must(t, err)
	if len(folders) != len(e.games) {
		t.Errorf("testdata/%s has %d games, and the table has %d", e.name, len(folders), len(e.games))
	}
	for name, g := range e.games {
		programs := g.programs
		if programs == nil {
			programs = e.programs
		}
		// It is enough that a game can fail on one version.
		controlled := false
		for _, program := range programs {
			control := g.fault != "" && !controlled && installed(program)
			controlled = controlled || control
			t.Run(name+"/"+program, func(t *testing.T) {
				t.Parallel()
				need(t, program)
				e.compare(t, name, program, control)
			})
		}
	}
}

func (e engine) compare(t *testing.T, name, program string, control bool) {
	g, source := e.games[name], filepath.Join("testdata", e.name, name)
	if e.complete != nil {
		source = copyOf(t, source)
		e.complete(t, source)
	}
	tour, err := os.ReadFile(filepath.Join(source, "playtests", "tour.tour"))
	must(t, err)
	plan, err := readPlan(string(tour))
	must(t, err)
	capture := func(fault string) string {
		c := capture{T: t, program: program, dir: copyOf(t, source), out: t.ArtifactDir(), plan: plan, fault: fault}
		c.out = filepath.Join(c.out, cmp.Or(fault, "plain"))
		must(t, os.Mkdir(c.out, 0o777))
		e.capture(c)
		return c.out
	}

	plain := capture("")
	for _, difference := range differences(t, plan, plain, e.play(t, g, source, program)) {
		t.Errorf("tickshot is not the plain engine: %s (-artifacts keeps the pictures)", difference)
	}
	if control && len(differences(t, plan, plain, capture(g.fault))) == 0 {
		t.Errorf("the game cannot fail: its shots are the same with the fault %q", g.fault)
	}
}

// play returns a folder of tickshot's shots.
func (e engine) play(t *testing.T, g game, source, program string) string {
	dir, size := copyOf(t, source), cmp.Or(g.size, e.size)
	write(t, filepath.Join(dir, "tickshot.toml"), fmt.Sprintf(
		"format = 1\nname = 'game'\nengine = %q\nprogram = %q\npasses = [%q]\ndeadlines = {boot = 300, reply = 300}\n%s\n",
		e.name, program, size, g.settings))
	command, err := tickshot()
	must(t, err)
	shots := filepath.Join(t.ArtifactDir(), "tickshot")
	if e.shoot != nil {
		must(t, os.CopyFS(shots, os.DirFS(e.shoot(t, dir, command))))
		return shots
	}
	run(t, dir, nil, command, "run", "--update")
	must(t, os.CopyFS(shots, os.DirFS(filepath.Join(dir, "playtests", "golden", "game", "tour", size))))
	// An update falls back on the plain loop, which would hide a fault in the frames that the adapter skips.
	result, err := os.ReadFile(filepath.Join(shots, "result.json"))
	must(t, err)
	if regexp.MustCompile(`"frames":\s*"full"`).Match(result) {
		t.Error("the adapter's own frames differ from its plain loop's")
	}
	return shots
}

// run runs the engine in the game's folder, on a display and in a home of its own, and returns its log.
func (c capture) run(env []string, args ...string) string {
	c.Helper()
	display, err := sharedDisplay()
	must(c.T, err)
	home := c.TempDir()
	env = append(append(display.env(), "HOME="+home, "XDG_DATA_HOME="+home, "XDG_CONFIG_HOME="+home,
		"XDG_CACHE_HOME="+filepath.Join(scratch, "cache"), "LANG=en_US.UTF-8", "LC_ALL=en_US.UTF-8", "TZ=UTC"), env...)
	return run(c.T, c.dir, env, c.program, args...)
}

// differences describes each shot of a plan that is not the same in two folders.
func differences(t *testing.T, p *plan, want, got string) (found []string) {
	if len(p.Shots) == 0 {
		t.Fatal("the tour has no shot")
	}
	for _, s := range p.Shots {
		a, b := load(t, filepath.Join(want, s.Name+".png")), load(t, filepath.Join(got, s.Name+".png"))
		if a.Bounds() != b.Bounds() {
			t.Fatalf("%s is %v in %s, and %v in %s", s.Name, a.Bounds(), want, b.Bounds(), got)
		}
		pixels, box := 0, image.Rectangle{}
		for y := range a.Bounds().Dy() {
			for x := range a.Bounds().Dx() {
				if opaque(a.At(x, y)) != opaque(b.At(x, y)) {
					pixels, box = pixels+1, box.Union(image.Rect(x, y, x+1, y+1))
				}
			}
		}
		if pixels > 0 {
			found = append(found, fmt.Sprintf("%s, at tick %d, differs in %d pixels within %v", s.Name, s.Tick, pixels, box))
		}
	}
	return found
}

// opaque drops alpha, which a screen does not show.
func opaque(c color.Color) [3]uint8 {
	n, _ := color.NRGBAModel.Convert(c).(color.NRGBA)
	return [3]uint8{n.R, n.G, n.B}
}

func load(t *testing.T, path string) image.Image {
	t.Helper()
	file, err := os.Open(path)
	must(t, err)
	defer func() { _ = file.Close() }()
	picture, err := png.Decode(file)
	must(t, err)
	return picture
}

func installed(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

func need(t *testing.T, program string) {
	t.Helper()
	if !installed(program) {
		t.Skipf("install %s to run this test: see .ci/install and .ci/unpack", strings.ToLower(program))
	}
}
