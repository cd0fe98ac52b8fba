package tourtest_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func removed(names ...string) (changes []string) {
	for _, name := range names {
		changes = append(changes, "removed "+name)
	}
	return changes
}

var phoneGoldens = []string{"walk/phone/first.png", "walk/phone/moved.png", "walk/phone/moved.without-dot.png", "walk/phone/result.json"}

func TestOrphansFailACheckAndAFullUpdateRemovesThem(t *testing.T) {
	t.Run("a shot", func(t *testing.T) {
		t.Parallel()
		p := newProject(t)
		p.write(goldens+"walk/phone/old.png", p.read(goldens+"walk/phone/first.png"))
		p.touches(func() {
			for _, filter := range []string{"", "TestTours", "TestTours/dot/walk/phone"} {
				p.has(p.fails("", "-test.run="+filter), "dot/walk/phone/old.png: an orphan", "accept with go test . -update")
			}
			p.has(p.read("tickshot-out/report.json"), `"name":"dot/walk/phone/old.png","status":"missing"`)
			p.has(p.read("tickshot-out/report.html"), "dot/walk/phone/old.png")
			p.passes("", "-test.run=TestTours/dot/walk/monitor")
		})
		p.touches(func() { p.has(p.passes("", "-update"), "removed dot/walk/phone/old.png") }, "removed walk/phone/old.png")
		p.passes("")
	})
	t.Run("a tour", func(t *testing.T) {
		t.Parallel()
		p := newProject(t)
		p.must(os.Remove(p.path("playtests/web/quiet.tour")))
		p.touches(func() { p.has(p.fails(""), "dot/web/quiet/checkpoints.json: an orphan") })
		p.touches(func() { p.passes("", "-update") }, removed("web/quiet/checkpoints.json", "web/quiet/monitor/result.json")...)
		if _, err := os.Stat(p.path(goldens + "web")); err == nil {
			t.Error("the empty folders are still there")
		}
	})
	t.Run("a pass", func(t *testing.T) {
		t.Parallel()
		p := newProject(t)
		p.touches(func() { p.has(p.fails("one pass"), "dot/walk/phone/first.png: an orphan") })
		p.touches(func() { p.passes("one pass", "-update") }, append(removed(phoneGoldens...), roster)...)
		p.passes("one pass")
	})
	t.Run("a game", func(t *testing.T) {
		t.Parallel()
		p := projectWithoutGoldens(t)
		p.passes("two games", "-update")
		p.touches(func() { p.passes("two games"); p.has(p.fails(""), "second/walk/phone/first.png: an orphan") })
		p.passes("", "-update")
		if _, err := os.Stat(p.path("testdata/golden/second")); err == nil {
			t.Error("the game's folder is still there")
		}
		p.passes("")
	})
}

func TestAPartialOrFailedUpdateRemovesNothing(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.write(goldens+"walk/phone/old.png", "")
	p.touches(func() {
		for _, filter := range []string{"-test.run=TestTours", "-test.run=TestTours/dot/walk", "-test.skip=TestOther", "-test.short"} {
			p.has(p.passes("", "-update", filter), "kept the orphan dot/walk/phone/old.png")
		}
		p.fails("panic", "-update")
		p.fails("fatal", "-update")
		p.has(p.fails("loop", "-update", "-test.timeout=300ms"), "test timed out")
		p.fails("the test panics", "-update")
		p.passes("the test skips", "-update")
	})
	p.write("playtests/walk.tour", "press jmup")
	p.touches(func() {
		if output := p.fails("", "-update") + p.fails(""); strings.Contains(output, "orphan") {
			t.Errorf("a tour with a mistake still has its goldens:\n%s", output)
		}
	})
}

func TestOnlyWhatToursWriteIsAnOrphan(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	for _, name := range []string{
		"go.mod", "menu.png", "ui/menus/dark/title.png", "ui/menus/dark/result.json", "ui/menus/checkpoints.json",
		"dot/icon.png", "dot/ui/dark/title.png", "dot/walk/notes.txt", "dot/walk/phone/Thumbs.db", "dot/walk/phone/first.psd",
		"dot/walk/phone/first copy.png", "dot/walk/phone/.first.png", "dot/walk/phone/other.json", "dot/gone/phone/README.md",
	} {
		p.write("testdata/golden/"+name, "{}")
	}
	p.write(goldens+"later/phone/result.json", `{"format":99,"game":"dot","tour":"later","pass":"phone"}`)
	const litter = "walk/phone/.tickshot-ABCDEFGHIJKL.tmp"
	p.write(goldens+litter, "left by a kill")
	p.touches(func() { p.passes("") })
	p.touches(func() { p.passes("", "-update") }, "removed "+litter)
}

func TestTestsShareAGoldenFolder(t *testing.T) {
	t.Parallel()
	p := projectWithoutGoldens(t)
	p.write("more/extra.tour", "shot a")
	p.write("more/spare.tour", "wait 1")
	p.passes("two tests", "-update", "-test.run=TestMore")
	p.passes("two tests", "-update")
	p.touches(func() {
		p.passes("two tests")
		p.passes("two tests", "-update")
		p.passes("", "-update") // as if the other test were in another package
	})
	p.must(os.Remove(p.path("more/spare.tour")))
	p.touches(func() { p.has(p.fails("two tests"), "dot/spare/checkpoints.json: an orphan") })
	p.touches(func() { p.passes("two tests", "-update") }, removed("spare/checkpoints.json", "spare/monitor/result.json")...)

	p.write("testdata/golden/TestLater.suite.json", `{"format":99}`)
	p.touches(func() { p.has(p.fails("", "-update"), "format 99") })
}

func TestATestsOwnRosterIsKeptIfItIsNewer(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	rosters, err := filepath.Glob(p.path("testdata/golden/*.suite.json"))
	if err != nil || len(rosters) != 1 {
		t.Fatalf("the rosters are %v (%v)", rosters, err)
	}
	p.must(os.WriteFile(rosters[0], []byte(`{"format":99}`), 0o666))
	p.touches(func() { p.has(p.fails("", "-update"), "format 99") })
}
