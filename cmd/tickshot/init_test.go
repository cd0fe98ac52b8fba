package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// offline is a folder in which the go command has only its module cache.
func offline(t *testing.T, contents files) project {
	return project{sandbox: newSandbox(t, contents), env: []string{"GOPROXY=off", "GOSUMDB=off", "GOFLAGS=-buildvcs=false", "GOWORK=off"}}
}

func (p project) goCommand(status int, args ...string) output {
	p.Helper()
	command, like := p.program("go", args...), p.start()
	command.Dir, command.Env = like.Dir, like.Env
	return p.finish(status, command)
}

func (p project) edit(name, old, with string) {
	p.Helper()
	if !bytes.Contains(p.read(name), []byte(old)) {
		p.Fatalf("%s has no %q", name, old)
	}
	p.write(files{name: bytes.Replace(p.read(name), []byte(old), []byte(with), 1)})
}

func (p project) holds(name string, parts ...string) {
	p.Helper()
	output{t: p.T, stdout: string(p.read(name))}.says(parts...)
}

func (p project) lacks(name string) {
	p.Helper()
	if _, err := os.Lstat(p.path(name)); err == nil {
		p.Errorf("%s was written", name)
	}
}

func TestTheFirstTenMinutes(t *testing.T) {
	p := offline(t, nil)
	p.run(0, "init", "My Game").says(`cd "My Game"`, "go test . -update", "go run . --pace game")
	p.holds("My Game/.gitattributes", "testdata/golden/**/*.png binary")
	p.holds("My Game/.gitignore", "tickshot-out/")
	p.holds("My Game/.github/workflows/tickshot.yml", "uses: ./.tickshot/.github/actions/check", "go test")
	p = p.in("My Game")
	p.goCommand(0, "test", ".", "-update")
	p.holds("My Game/testdata/golden/firefly/first/phone/result.json", "Fireflies: 1")

	p.edit("My Game/draw.go", "0x6fcf6a", "0xf08a4b")
	p.goCommand(1, "test", ".").says("drawn differently", "4250 pixels in view main.scene, subject frog", "tickshot review")
	r := startReview(p)
	r.ask(200, "/?token="+r.token, "")
	const shot = "firefly/first/monitor/caught.png"
	r.decide("/accept", shot, "", shot)
	p.run(0, "accept").says("firefly/first/phone/caught.png")

	p.run(0, "init").says("kept")
	p.holds("My Game/draw.go", "0xf08a4b")
	p.goCommand(0, "test", ".")
}

func TestInitJoinsAModuleAndKeepsWhatIsThere(t *testing.T) {
	const workflow = ".github/workflows/tickshot.yml"
	own := files{"main.go": []byte("package main\n\nfunc main() {}\n"), workflow: []byte("# mine\n")}
	p := offline(t, own)
	p.write(files{"go.mod": []byte("module example.com/mine\n\ngo 1.21\n"), ".gitignore": []byte("bin")})
	p.run(0, "init").says("go test ./firefly -update", "raised   go.mod's go line to 1.2")
	for name, data := range own {
		if !bytes.Equal(p.read(name), data) {
			t.Errorf("%s was changed", name)
		}
	}
	p.holds(".gitignore", "bin\ntickshot-out/\n")
	p.holds(".gitattributes", "firefly/testdata/golden/")
	p.holds("firefly/tours_test.go", `"go run ./firefly"`)
	p.goCommand(0, "list", "-deps", "-test", "./...").says("example.com/mine/firefly", "harness/tourtest")

	p.run(0, "init", "cmd/second").says("go test ./cmd/second -update", "left out the workflow")
	p.lacks("cmd/second/go.mod")
}

func TestInitRefusesBeforeItWrites(t *testing.T) {
	p := offline(t, files{
		"papers/notes.txt": nil,
		"taken/go.mod":     []byte("module taken\n"), "taken/a.go": nil, "taken/firefly/b.go": nil,
	})
	p.run(2, "init", "papers").says("found no game", "tickshot init DIR")
	p.run(2, "init", "taken").says("taken/firefly has other code")
	p.run(2, "init", "new", "--library", "papers").says("not a clone of tickshot")
	p.with("PATH="+p.path("papers")).run(2, "init", "new").says("no go command")
	for _, name := range []string{"papers/.gitignore", "taken/.gitignore", "new"} {
		p.lacks(name)
	}
}

const suiteWithItsOwnFlag = `package old

import (
	"flag"
	"image"
	"os"
	"testing"

	"github.com/tickshot/tickshot/golden"
)

var update = flag.Bool("update", false, "rewrite the fixtures")

func TestMenu(t *testing.T) {
	t.Log("the suite's own flag is", *update)
	img := image.NewGray(image.Rect(0, 0, 8, 8))
	copy(img.Pix, os.Getenv("INK"))
	golden.Assert(t, "menu"+os.Getenv("RENAMED"), img)
	golden.Assert(t, "blank", image.NewGray(img.Rect))
}
`

func TestASuiteWithItsOwnUpdateFlagAdoptsAssert(t *testing.T) {
	root, err := filepath.Abs("../..")
	must(t, err)
	p := offline(t, files{"old_test.go": []byte(suiteWithItsOwnFlag), "go.mod": []byte("module old\n")})
	p.goCommand(0, "mod", "edit", "-go=1.26.0", "-require=github.com/tickshot/tickshot@v0.0.0", "-replace=github.com/tickshot/tickshot="+root)
	binary := p.path("old.test.exe")
	p.goCommand(0, "test", "-mod=mod", "-c", "-o", binary)
	test := func(status int, variable string, args ...string) output {
		command := p.program(binary, args...)
		command.Env = p.with(variable).start().Env
		return p.finish(status, command)
	}
	// verdict is what the pull request check makes of the last test.
	verdict := func(status string) string {
		p.with("GITHUB_OUTPUT="+p.path("outputs")).
			run(0, "ci", "prepare", "tickshot-out", "--status="+status)
		junit := string(p.read("tickshot-out/junit.xml"))
		if strings.Contains(junit, "nothing was checked") || strings.Contains(junit, "no run says why") || !strings.Contains(junit, "blank.png") {
			t.Errorf("the check did not see the pictures:\n%s", junit)
		}
		return junit
	}

	test(0, "INK=", "-update", "-test.v").says("own flag is true", "updated menu.png")
	test(1, "RENAMED=2").says("no golden yet")
	test(0, "INK=")
	if junit := verdict("0"); strings.Contains(junit, "<failure") {
		t.Errorf("a picture that is no longer asserted still fails:\n%s", junit)
	}
	test(1, "INK=abc").says("3 pixels changed", "go test . -update")
	if junit := verdict("1"); !strings.Contains(junit, "3 pixels changed") {
		t.Errorf("the failure is not in\n%s", junit)
	}

	must(t, os.Remove(p.path("tickshot-out/report.html")))
	r := startReview(p)
	output{t: t, stdout: r.ask(200, "/?token="+r.token, "")}.says("menu.png")
	r.decide("/accept", "menu.png", "", "menu.png")
	p.holds("tickshot-out/report.json", `"failed":false`)
	test(0, "INK=abc")
}
