package main

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

func TestWebRefusesBeforeItBuilds(t *testing.T) {
	s := newSandbox(t, files{
		"a/walk.tour": nil, "b/walk.tour": nil, "empty/notes.txt": nil,
		"newer/site.json":   []byte(`{"format":2}`),
		"foreign/site.json": []byte(`{"format":1,"files":["../a/walk.tour"]}`),
	})
	s.run(2, "web", "--out", "out").says("one Go package")
	s.run(2, "web", ".").says("needs --out DIR")
	s.run(2, "web", ".", "--out", "a/walk.tour").says("a/walk.tour is a file")
	s.run(2, "web", ".", "--out", "newer").says("newer/site.json has format 2")
	s.run(2, "web", ".", "--out", "foreign").says("foreign/site.json is damaged")
	s.run(2, "web", ".", "--out", "out", "--tours", "dot=nowhere").says("there is no folder nowhere")
	s.run(2, "web", ".", "--out", "out", "--tours", "empty").says("--tours empty holds no .tour file")
	s.run(2, "web", ".", "--out", "out", "--tours", "a", "--tours", "b").says("two tours named walk")
}

func TestWebNeedsAPlayer(t *testing.T) {
	s := newSandbox(t, files{
		"go.mod":       []byte("module example.com/dot\n"),
		"main.go":      []byte("package main\n\nfunc main() {}\n"),
		"game/game.go": []byte("package game\n"),
	})
	s.run(2, "web", ".", "--out", "out").says("its main must call player.Main")
	s.run(2, "web", "./game", "--out", "out").says("./game is not a main package")
	s.run(2, "web", "./...", "--out", "out").says("exactly one package")
	if _, err := os.Stat(s.path("out")); err == nil {
		t.Error("a failed build made its folder")
	}
}

func TestWebFindsEachGamesTours(t *testing.T) {
	s := newSandbox(t, files{
		"games/dot/playtests/web/walk.tour": nil, "games/dot/playtests/.old/walk.tour": nil, "games/dot/stray.tour": nil,
		"more/run.tour": nil,
	})
	site, err := openSite(s.path("out"))
	must(t, err)
	must(t, site.addTours([]string{s.path("games"), "dash=" + s.path("more"), s.path("more")}))
	want := []siteTour{{"dot", "web/walk", "tours/dot/web/walk.tour"}, {"dash", "run", "tours/dash/run.tour"}, {"", "run", "tours/run.tour"}}
	if !reflect.DeepEqual(site.tours, want) {
		t.Errorf("found %v, want %v", site.tours, want)
	}
}

func TestWebReplacesOnlyItsOwnFiles(t *testing.T) {
	s := newSandbox(t, files{"out/CNAME": []byte("mine")})
	build := func(contents files) error {
		site, err := openSite(s.path("out"))
		must(t, err)
		site.files = contents
		return site.write()
	}
	must(t, build(files{"index.html": []byte("first"), "tours/old.tour": nil}))
	must(t, build(files{"index.html": []byte("second")}))
	if err := build(files{"index.html": []byte("third"), "CNAME": nil}); err == nil {
		t.Error("a build replaced a file that was not its own")
	}
	if page, mine := string(s.read("out/index.html")), string(s.read("out/CNAME")); page != "second" || mine != "mine" {
		t.Errorf("the folder holds %q and %q", page, mine)
	}
	if stale, _ := filepath.Glob(s.path("out/tours/*")); len(stale) > 0 {
		t.Errorf("the first build's %v is still there", stale)
	}
}
