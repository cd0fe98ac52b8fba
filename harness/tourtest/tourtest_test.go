package tourtest_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// inBothPasses names files of the tour "walk".
func inBothPasses(names ...string) (paths []string) {
	for _, name := range names {
		paths = append(paths, "walk/monitor/"+name, "walk/phone/"+name)
	}
	return paths
}

func TestTheFirstUpdateWritesTheContractsFiles(t *testing.T) {
	p := projectWithoutGoldens(t)
	p.touches(func() { p.has(p.fails(""), "first.png: ", "accept with go test . -update") })
	p.touches(func() { p.passes("", "-update") }, append(inBothPasses("first.png", "moved.png", "moved.without-dot.png", "result.json"),
		"walk/checkpoints.json", "web/quiet/checkpoints.json", "web/quiet/monitor/result.json", roster)...)
	p.touches(func() {
		p.has(p.passes("", "-test.count=2"), "--- PASS: TestTours/dot/walk/monitor", "--- PASS: TestTours/dot/walk/phone", "--- PASS: TestTours/dot/web/quiet/monitor")
	})
}

func TestAChangeFailsAndUpdateMendsOnlyThat(t *testing.T) {
	for name, c := range map[string]struct {
		change, deleted string
		says, mends     []string
	}{
		"one pixel by one level": {
			change: "pixel",
			says: []string{"--- FAIL: TestTours/dot/walk/monitor", "--- PASS: TestTours/dot/walk/phone",
				"    moved.png: 1 pixel changed, up to 1 level (R 1, G 0, B 0), in 1x1 at 100,50\n        drawn differently: the state is the same at tick 330\n"},
			mends: []string{"walk/monitor/first.png", "walk/monitor/moved.png", "walk/monitor/moved.without-dot.png"},
		},
		"a text": {
			change: "text",
			says:   []string{`files[moved.png].texts[0].text: "0 wood" -> "0 logs"`, "drawn differently"},
			mends:  inBothPasses("first.png", "moved.png", "moved.without-dot.png", "result.json"),
		},
		"a rule": {
			change: "rule",
			says:   []string{"played differently: the state changed between ticks 300 and 330, by line 4 of the tour, in bag, x", "moved.png: 128 pixels changed"},
			mends:  append(inBothPasses("moved.png", "result.json"), "walk/checkpoints.json"),
		},
		"a deleted picture":     {deleted: "walk/phone/moved.png", says: []string{"moved.png: ", "no golden"}},
		"a deleted result line": {deleted: "walk/monitor/result.json", says: []string{"result.json: ", "no golden"}},
		"deleted checkpoints":   {deleted: "walk/checkpoints.json", says: []string{"checkpoints.json: ", "no golden"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t)
			if c.deleted != "" {
				p.must(os.Remove(p.path(goldens + c.deleted)))
				c.mends = []string{c.deleted}
			}
			p.touches(func() {
				p.has(p.fails(c.change), append(c.says, "see tickshot-out/report.html; accept with go test . -update\n")...)
			})
			p.touches(func() { p.passes(c.change, "-update") }, c.mends...)
			p.touches(func() { p.passes(c.change) })
		})
	}
}

func TestGoldieNeverUpdatesOrCleans(t *testing.T) {
	p := newProject(t)
	p.touches(func() { p.passes("", "-update", "-clean", "-template") })
	p.env = []string{"GOLDIE_CLEAN=1"}
	p.touches(func() { p.fails("text") })
	p.env = []string{"GOLDIE_UPDATE=1", "GOLDIE_CLEAN=1"}
	p.touches(func() { p.passes("") })
}

func TestUpdateVariable(t *testing.T) {
	p := newProject(t)
	p.env = []string{"TICKSHOT_UPDATE=0"}
	p.touches(func() { p.fails("rule") })
	p.env = []string{"TICKSHOT_UPDATE=banana"}
	p.touches(func() { p.has(p.fails(""), `TICKSHOT_UPDATE is "banana"`) })
	p.env = []string{"TICKSHOT_UPDATE=1"}
	p.touches(func() { p.passes("rule") }, append(inBothPasses("moved.png", "result.json"), "walk/checkpoints.json")...)
}

func TestRunSelectsOneRun(t *testing.T) {
	p := newProject(t)
	p.touches(func() {
		if output := p.passes("text", "-update", "-test.run=TestTours/dot/walk/phone"); strings.Count(output, "--- PASS") != 2 {
			t.Errorf("want the test and one run:\n%s", output)
		}
	}, "walk/phone/first.png", "walk/phone/moved.png", "walk/phone/moved.without-dot.png", "walk/phone/result.json")
}

func TestStoredDocuments(t *testing.T) {
	for _, name := range []string{"walk/monitor/result.json", "walk/checkpoints.json"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t)
			text := p.read(goldens + name)

			p.write(goldens+name, "\ufeff"+strings.ReplaceAll(text, "\n", "\r\n"))
			p.touches(func() { p.passes(""); p.passes("", "-update") })

			p.write(goldens+name, regexp.MustCompile(`"format": ?1`).ReplaceAllString(text, `"format":99`))
			p.touches(func() { p.has(p.fails("")+p.fails("", "-update"), "format 99") })

			p.write(goldens+name, text[:len(text)/2])
			p.touches(func() { p.fails("") })
			p.touches(func() { p.passes("", "-update") }, name)
		})
	}
}

func TestACommentChangesNoGolden(t *testing.T) {
	p := newProject(t)
	p.write("playtests/walk.tour", "# A new first line.\n"+p.read("playtests/walk.tour"))
	p.passes("")
}

// Each of these changes a pixel first, so an update has something to write.
func TestABrokenGameTouchesNoGolden(t *testing.T) {
	const othersFinish = "--- PASS: TestTours/dot/web/quiet/monitor"
	for change, says := range map[string][]string{
		"panic": {"playtests/walk.tour:5: at tick 331: panic: sprung", "line: press trap", othersFinish},
		"loop":  {"playtests/walk.tour:5: at tick 331: the game has not answered for 2s", "tourtest_test.spin", othersFinish},
		"fatal": {"stack overflow"},
	} {
		t.Run(change, func(t *testing.T) {
			t.Parallel()
			p := newProject(t)
			p.touches(func() { p.has(p.fails(change, "-update"), says...) })
		})
	}
}

func TestAFailedExpectationSaysWhereTheStateChanged(t *testing.T) {
	p := emptyProject(t)
	p.write("playtests/t.tour", "hold right 400\nexpect x == 400")
	p.passes("", "-update")
	p.touches(func() {
		output := p.fails("rule", "-update")
		p.has(output, "playtests/t.tour:2: at tick 400: x is 800", "played differently: the state changed between ticks 0 and 300")
		if strings.Contains(output, "accept with") {
			t.Errorf("no update can mend this:\n%s", output)
		}
	})
}

func TestUpdateRefusesPassesThatPlayDifferently(t *testing.T) {
	p := projectWithoutGoldens(t)
	p.has(p.fails("meddle", "-update"), "played differently from pass", "in taps")
}

func TestMistakesComeBeforeAnyRun(t *testing.T) {
	p := newProject(t)
	p.write("playtests/zebra.tour", "wait 1\npress jmup\n")
	output := p.fails("", "-test.run=TestTours/dot/(walk|zebra)/monitor")
	before, after, _ := strings.Cut(output, "=== CONT")
	p.has(before, `playtests/zebra.tour:2: unknown action "jmup" (did you mean "jump"?)`)
	p.has(after, "--- PASS: TestTours/dot/walk/monitor")
	p.has(p.read("tickshot-out/report.json"), "jmup")
}

func TestBadSuites(t *testing.T) {
	p := emptyProject(t)
	p.has(p.fails(""), "cannot list the tours in playtests")
	p.write("playtests/notes.txt", "")
	p.has(p.fails(""), "there are no tours in playtests")
	p.write("playtests/t.tour", "wait 1")
	p.has(p.fails("bad passes"), `two passes are called "phone"`)
	p.has(p.fails("one game twice"), "also keeps its goldens in")
}

func TestOptions(t *testing.T) {
	p := emptyProject(t)
	p.write("playtests/t.tour", "shot a")
	p.touches(func() { p.passes("options", "-update") }, "elsewhere/dot/t/checkpoints.json", "elsewhere/dot/t/watch/a.png", "elsewhere/dot/t/watch/result.json", "elsewhere/"+rosterName)
}

func TestOneReportCoversEveryGame(t *testing.T) {
	p, out := projectWithoutGoldens(t), emptyProject(t)
	p.env = []string{"TICKSHOT_OUT=" + out.dir}
	p.fails("two games")
	p.has(out.read("report.json"), "dot/walk/phone/moved.png", "second/walk/monitor/first.png")
	p.has(out.read("report.html"), "dot/walk/phone", "second/walk/monitor")
	if _, err := os.Stat(p.path("tickshot-out")); err == nil {
		t.Error("tickshot-out was made in spite of TICKSHOT_OUT")
	}
}

func TestTheReadmesExampleWorksFromAnotherModule(t *testing.T) {
	goTool, err := exec.LookPath("go")
	if err != nil {
		t.Skip("this test builds a module: put go on the PATH")
	}
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	const module = "github.com/tickshot/tickshot"
	ours, p := &project{T: t, dir: root}, emptyProject(t)
	block := func(language string) string {
		_, rest, _ := strings.Cut(ours.read("README.md"), "```"+language)
		text, _, _ := strings.Cut(rest, "```")
		return text
	}
	// Our own requirements, so that nothing has to be fetched.
	p.write("go.mod", strings.Replace(ours.read("go.mod"), module, "example.com/dot", 1)+
		"\nrequire "+module+" v0.0.0\nreplace "+module+` => "`+filepath.ToSlash(root)+"\"\n")
	p.write("go.sum", ours.read("go.sum"))
	p.write("dot_test.go", strings.ReplaceAll(`package dot
import ("image/color"; "testing"; "M/harness"; "M/harness/tourtest"; "M/raster"; "M/sim")
`, "M", module)+block("go"))
	p.write("playtests/walk.tour", block("tour"))
	p.env = []string{"GOWORK=off", "GOPROXY=off"}

	for i, args := range [][]string{{"test"}, {"test", "-update"}, {"test"}} {
		if output, passed := p.run(goTool, args...); passed != (i > 0) {
			t.Fatalf("go %q passed: %v\n%s", args, passed, output)
		}
	}
	p.has(p.read(goldens+"walk/phone/result.json"), `"file": "moved.png"`)
}
