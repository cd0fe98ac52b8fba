package main

import (
	"os"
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
