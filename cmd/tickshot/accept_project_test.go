package main

import (
	"image/color"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/golden"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/harness/tourtest"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// With this variable the test binary is a user's test, with the changes that it lists.
const projectChanges = "TICKSHOT_TEST_PROJECT"

func init() {
	if changes, set := os.LookupEnv(projectChanges); set {
		testing.Main(regexp.MatchString, []testing.InternalTest{{Name: "TestTours", F: func(t *testing.T) { projectTest(t, changes) }}}, nil, nil)
	}
}

type walker struct {
	X      int
	stride int
}

func (w *walker) Tick(in sim.Input) {
	if in.Held("right") {
		w.X += w.stride
	}
}

func projectTest(t *testing.T, changes string) {
	has := func(change string) bool { return strings.Contains(changes, change) }
	paint, stride := color.NRGBA{R: 200, A: 255}, 1
	if has("green") {
		paint.G = 90
	}
	if has("blue") {
		paint.B = 90
	}
	if has("stride") {
		stride = 2
	}
	if has("assert") {
		golden.Assert(t, "ui/menu", picture(8, 8, spot{1, 1, int(paint.G)}))
		return
	}
	passes := tourtest.Passes(harness.Pass{Name: "monitor", Width: 64, Height: 36, Scale: 1}, harness.Pass{Name: "phone", Width: 96, Height: 54, Scale: 1})
	for _, name := range []string{"ant", "bee", "cat"} {
		tourtest.Run(t, harness.Game{Name: name, Actions: []string{"right"}, New: func(harness.Boot) (sim.Sim, []harness.View) {
			w := &walker{stride: stride}
			return w, []harness.View{harness.DrawFunc(func(c *raster.Canvas) { c.Rect(float32(w.X), 8, 8, 8, paint) })}
		}}, "playtests/"+name, passes)
	}
}

// A project is a module whose test, in games/, plays three games.
type project struct {
	sandbox
	// cwd is where the command runs, below the module's root.
	cwd string
	env []string
}

const (
	projectTour    = "shot start\nhold right 5\nshot end\n"
	projectGoldens = "games/testdata/golden/"
	projectOut     = "games/tickshot-out"
)

func bareProject(t *testing.T) project {
	p := project{sandbox: sandbox{t, t.TempDir()}}
	p.write(files{"go.mod": []byte("module games\n"), "games/games_test.go": []byte("package games\n"), ".git/HEAD": nil})
	for _, game := range []string{"ant", "bee", "cat"} {
		p.tour(game, projectTour)
	}
	return p
}

func newProject(t *testing.T) project {
	p := bareProject(t)
	p.check(0, "", "-update")
	return p
}

func (p project) tour(game, text string) {
	p.write(files{"games/playtests/" + game + "/walk.tour": []byte(text)})
}

func (p project) in(cwd string) project { p.cwd = cwd; return p }

func (p project) with(variable string) project {
	p.env = append(slices.Clip(p.env), variable)
	return p
}

func (p project) start(args ...string) *exec.Cmd {
	command := p.command(args...)
	command.Dir = p.path(p.cwd)
	command.Env = append(append(command.Env, "TICKSHOT_OUT=", "TICKSHOT_UPDATE=", "TICKSHOT_SHARD="), p.env...)
	return command
}

func (p project) run(status int, args ...string) output {
	p.Helper()
	return p.finish(status, p.start(args...))
}

func (p project) check(status int, changes string, args ...string) output {
	p.Helper()
	return p.in("games").with(projectChanges+"="+changes).run(status, args...)
}

// fails checks that exactly these runs fail, or all the runs of these games.
func (p project) fails(changes string, want ...string) {
	p.Helper()
	var runs, got []string
	for _, name := range want {
		if strings.Contains(name, "/") {
			runs = append(runs, name)
		} else {
			runs = append(runs, name+"/walk/monitor", name+"/walk/phone")
		}
	}
	output := p.check(1, changes).stdout
	for _, match := range regexp.MustCompile(`FAIL: TestTours/(\S+)`).FindAllStringSubmatch(output, -1) {
		got = append(got, match[1])
	}
	if slices.Sort(got); !slices.Equal(got, runs) {
		p.Errorf("%q failed, want %q\n%s", got, runs, output)
	}
}

// tree is the contents of every file outside the output folder.
func (p project) tree() map[string]string {
	tree := map[string]string{}
	must(p.T, fs.WalkDir(os.DirFS(p.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && !strings.HasPrefix(name, projectOut) {
			tree[strings.TrimPrefix(name, projectGoldens)] = string(p.read(name))
		}
		return err
	}))
	return tree
}

// changes checks that do writes or removes exactly the named files.
func (p project) changes(do func(), want ...string) {
	p.Helper()
	before := p.tree()
	do()
	after := p.tree()
	changed := maps.Clone(before)
	maps.Copy(changed, after)
	maps.DeleteFunc(changed, func(name, _ string) bool {
		old, was := before[name]
		now, is := after[name]
		return was == is && old == now
	})
	if got := slices.Sorted(maps.Keys(changed)); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		p.Errorf("changed %q, want %q", got, want)
	}
}
