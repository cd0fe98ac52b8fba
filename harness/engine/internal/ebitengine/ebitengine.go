// Package ebitengine plays Ebitengine games with no display, GPU or cgo.
//
// The game is built as it is, in a temporary workspace, with three things added:
//
//   - packages guest and softgpu, which speak docs/protocol.md and draw;
//   - a copy of the game's own Ebitengine, whose window, GPU and speakers are those packages;
//   - an overlay on Go's library, whose clock, goroutines, maps and random numbers repeat.
//
// What must be compiled within Ebitengine or Go is in _source, where the go
// command does not look for this module's dependencies.
package ebitengine

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/tickshot/tickshot/harness/engine/internal/adapter"
	"github.com/tickshot/tickshot/harness/engine/internal/ebitengine/guest"
	"github.com/tickshot/tickshot/harness/internal/driver/remote/process"
)

const enginePath = "github.com/hajimehoshi/ebiten/v2"

// Engine is Ebitengine 2.
type Engine struct{}

// Name is the value of engine in tickshot.toml.
func (Engine) Name() string { return "ebitengine" }

// Windowless says that its games need no display.
func (Engine) Windowless() {}

// Prepare builds the game.
func (Engine) Prepare(ctx context.Context, site adapter.Site) (process.Command, error) {
	w, err := openWorkspace(ctx, site, func(string) bool { return false })
	if err != nil {
		return process.Command{}, err
	}
	name := "game-under-test"
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	// Go does not link again what is up to date.
	built := filepath.Join(cmp.Or(site.Cache, site.Scratch), name)
	if err := w.build(ctx, built); err != nil {
		return process.Command{}, err
	}
	site.Neighbours = slices.Concat(site.Neighbours, namedNeighbours(site.Game))
	files, dir, err := site.MirrorWithNeighbours(ctx, false)
	if err != nil {
		return process.Command{}, err
	}
	// A game may look for its files beside its executable.
	game := filepath.Join(dir, name)
	program, err := os.ReadFile(built)
	if err == nil {
		err = os.WriteFile(game, program, 0o755)
	}
	if err != nil {
		return process.Command{}, err
	}
	return process.Command{
		Path: game, Args: site.Args, Dir: dir, Files: files,
		Env: w.gameEnv(), Unset: []string{"EBITEN*", "GODEBUG", "GOTRACEBACK"}, Stuck: &process.Stuck{},
	}, nil
}

// namedNeighbours returns what the Go files in a folder name outside it.
func namedNeighbours(dir string) (names []string) {
	files, _ := os.ReadDir(dir) // the build has just read these
	for _, file := range files {
		if name := file.Name(); filepath.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go") {
			source, _ := os.ReadFile(filepath.Join(dir, name))
			names = append(names, adapter.NeighboursIn(string(source))...)
		}
	}
	return names
}

func (w *workspace) gameEnv() []string {
	var modules []string
	for _, m := range w.modules {
		modules = append(modules, m.Module.Mod.Path)
	}
	return []string{
		guest.EnvEngine + "=Ebitengine " + strings.TrimPrefix(w.version, "v"),
		guest.EnvModules + "=" + strings.Join(modules, " "),
		"GOMAXPROCS=" + gameCPUs,
	}
}
