//go:build slow

package browser

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/tickshot/tickshot/internal/dev/browser/chromium"
	"github.com/tickshot/tickshot/internal/dev/e2e"
)

// playProject opens tickshot play in a project's folder.
func playProject(t *testing.T, dir string, args ...string) (sitting, *chromium.Player) {
	t.Helper()
	player, err := chromium.StartPage(e2e.Command(dir, tickshot.path(t), append([]string{"play"}, args...)...))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = player.Interrupt() }) // most likely it has ended
	return sitting{page: open(t, desktop, player.Address), dir: dir}, player
}

// holds keeps a key down for some ticks.
func (s sitting) holds(code string) {
	s.t.Helper()
	s.does(s.tab.KeyDown(code))
	s.does(s.tab.KeyUp(code))
}

// keepsShot names a shot in a pause, and returns the file of what the canvas held.
func (s sitting) keepsShot(name string) []byte {
	s.t.Helper()
	s.press(kb.F3)
	s.want(published("state"), "paused")
	seen := get[[]byte](s.page, `one("#screen").toDataURL().split(",")[1]`)
	s.press(name + kb.Enter)
	s.want(published("state"), "playing")
	return seen
}

func TestAnEnginesExampleIsPlayedIntoATour(t *testing.T) {
	for _, c := range []struct {
		engine, program, game string
		begin                 func(sitting)
		// lines are in the tour, in order.
		lines []string
	}{
		{"love", "love", "glowmoth", func(s sitting) { s.holds("Space") }, []string{`(hold|press) key:space.*`, `hold right \S+`}},
		{"ebitengine", "go", "starferry", func(s sitting) { s.does(s.tab.Click(s.spot(0.5, 166.0/360))) }, []string{`pointer (tap|down) 3\d\d 16\d`, `hold right \S+`}},
		{"godot3", "godot3", "hollow", func(s sitting) { s.does(s.tab.Click(s.spot(0.5, 0.45))) }, []string{`click "Play"`, `hold right \S+`}},
		{"godot4", "godot4", "beacon", func(s sitting) { s.does(s.tab.Click(s.spot(0.2, 0.33))) }, []string{`click "Play"`, `hold right \S+`}},
	} {
		t.Run(c.engine, func(t *testing.T) {
			if _, err := exec.LookPath(c.program); err != nil {
				t.Skipf("%s is not on PATH: install it with .ci/install", c.program)
			}
			dir := t.TempDir()
			tours := filepath.Join(dir, "playtests")
			if err := os.CopyFS(dir, os.DirFS(filepath.Join(checkout, "examples", c.engine))); err != nil || os.RemoveAll(tours) != nil {
				t.Fatal("cannot copy the example: ", err)
			}
			s, player := playProject(t, dir)
			s.want(published("tick")+" > 5", true)
			seen := map[string][]byte{"title": s.keepsShot("title")}
			c.begin(s)
			s.holds("ArrowRight")
			seen["moved"] = s.keepsShot("moved")
			s.press(kb.F4)
			s.says("#saved", filepath.Join("playtests", "play.tour"), "tickshot run --update")
			status, err := player.Interrupt()
			files := filesBelow(t, tours)
			lines := append(append([]string{"shot title"}, c.lines...), "shot moved")
			if err != nil || status != 0 || len(files) != 1 || !regexp.MustCompile(`(?m)^`+strings.Join(lines, `$(?s:.*)^`)+`$`).MatchString(files["play.tour"]) {
				t.Fatalf("status %d (%v), with the files %s\n%s", status, err, files, player.Stderr())
			}

			s.must(run(e2e.Command(dir, "tickshot", "run", "--update", "--pass", "monitor"), 0))
			s.must(run(e2e.Command(dir, "tickshot", "run", "--pass", "monitor"), 0))
			golden := func(name string) string {
				return filepath.Join(tours, "golden", c.game, "play", "monitor", name+".png")
			}
			for name, picture := range seen {
				s.must(samePixels(picture, golden(name)))
			}
			if c.engine == "love" {
				reproducesAFailure(t, dir, golden("moved"), golden("title"))
			}
		})
	}
}

func TestAGameThatCapturesTheMouseGetsItAtAClick(t *testing.T) {
	if _, err := exec.LookPath("love"); err != nil {
		t.Skip("love is not on PATH: install it with .ci/install")
	}
	dir := t.TempDir()
	for name, text := range map[string]string{
		"tickshot.toml": "format = 1\nname = \"aim\"\nengine = \"love\"\n",
		"main.lua": `turned = 0
function love.load() love.mouse.setRelativeMode(true) end
function love.mousemoved(_, _, dx) turned = turned + dx end
function love.keypressed(key) love.mouse.setRelativeMode(key ~= "escape") end
function love.draw() love.graphics.circle("fill", 400 + turned, 300, 20) end`,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	s, player := playProject(t, dir)
	s.want(published("tick")+" > 5", true)
	s.does(s.tab.Click(s.spot(0.3, 0.3)))
	s.want(`document.pointerLockElement?.id`, "screen")
	s.does(s.tab.Point(s.spot(0.6, 0.3)))
	// The browser keeps the Escape that ends a lock, and the page sends the game one.
	s.does(s.eval(`document.exitPointerLock()`, nil))
	s.namesShot("turned")
	s.press(kb.F4)
	s.says("#saved", "play.tour")
	_, err := player.Interrupt()
	if tour := filesBelow(t, filepath.Join(dir, "playtests"))["play.tour"]; err != nil || !regexp.MustCompile(`(?s)pointer by [1-9].*key:escape`).MatchString(tour) {
		t.Errorf("the tour lacks the motion, or the Escape after it (%v):\n%s", err, tour)
	}
}

// reproducesAFailure swaps one golden for another, and follows the report's command to that shot.
func reproducesAFailure(t *testing.T, dir, golden, other string) {
	kept := filepath.Join(t.TempDir(), "kept.png")
	if err := os.Rename(golden, kept); err != nil || os.Link(other, golden) != nil {
		t.Fatal("cannot swap the goldens: ", err)
	}
	if err := run(e2e.Command(dir, "tickshot", "run", "--pass", "monitor"), 1); err != nil {
		t.Fatal(err)
	}
	report := func() (string, error) { return filepath.Join(dir, "tickshot-out", "report.html"), nil }
	const args = "playtests/play.tour --at moved"
	openShot(t, report, "glowmoth/play/monitor/moved.png", "side").says("#commands", "tickshot play "+args)
	s, player := playProject(t, dir, strings.Fields(args)...)
	s.want(published("shot"), "moved")
	s.canvasIs(kept)
	s.press("[")
	s.canvasIs(other)
	s.quits(player, 0)
}
