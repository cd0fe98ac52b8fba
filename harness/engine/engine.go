// Package engine plays tours through games in another process: those of Godot,
// LÖVE and Ebitengine, and any other that speaks docs/protocol.md.
//
// Most projects need only the commands tickshot init, run and conform, which
// docs/engines.md describes. This package is those commands, for a Go test or
// a build tool to call. [Init] sets a project up, [Run] checks its tours against
// its goldens, and [Conform] checks an adapter of your own:
//
//	result, err := engine.Run(ctx, engine.RunOptions{Dir: "game", Log: os.Stderr})
//
// An error means that the check could not be made; a game that differs gives
// a [Result] that does not hold. A game written for package harness needs none
// of this: see package tourtest.
//
// Build structs with field names, since they may gain fields.
// The zero value of each option is its default.
package engine

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/tickshot/tickshot/harness/engine/internal/adapter"
	"github.com/tickshot/tickshot/harness/engine/internal/config"
	"github.com/tickshot/tickshot/harness/engine/internal/ebitengine"
	"github.com/tickshot/tickshot/harness/engine/internal/godot3"
	"github.com/tickshot/tickshot/harness/engine/internal/godot4"
	"github.com/tickshot/tickshot/harness/engine/internal/love"
	"github.com/tickshot/tickshot/harness/internal/driver/remote/process"
	"github.com/tickshot/tickshot/internal/paths"
)

// A Result is what [Run] or [Conform] found.
type Result struct {
	// Holds says that nothing differed and no check failed.
	Holds bool
}

// engines are asked in this order whether a folder is theirs.
var engines = []adapter.Engine{godot4.Engine{}, godot3.Engine{}, love.Engine{}, ebitengine.Engine{}}

// loadConfig reads the tickshot.toml in a folder.
func loadConfig(dir string) (*config.Config, error) {
	var names []string
	for _, engine := range engines {
		names = append(names, engine.Name())
	}
	return config.Load(dir, names)
}

// engineNamed returns nil for a custom engine.
func engineNamed(name string) adapter.Engine {
	for _, engine := range engines {
		if engine.Name() == name {
			return engine
		}
	}
	return nil
}

// prepare returns the command that boots a project's game.
func prepare(ctx context.Context, c *config.Config, site adapter.Site) (process.Command, error) {
	if engine := engineNamed(c.Engine); engine != nil {
		return engine.Prepare(ctx, site)
	}
	return prepareCustom(ctx, c, site)
}

// prepareCustom has the user's own command run in a copy of the game's folder.
func prepareCustom(ctx context.Context, c *config.Config, site adapter.Site) (process.Command, error) {
	path, err := exec.LookPath(c.Command[0])
	if err != nil {
		return process.Command{}, fmt.Errorf("cannot start the game: %w (install it, or fix command in %s)", err, config.File)
	}
	site.Skip = slices.DeleteFunc(site.Skip, func(own string) bool { return own == paths.Resolve(c.Tours) || filepath.Base(own) == config.File })
	site.Args = slices.Concat(c.Command[1:], c.Args)
	// A tool's links to its own scripts, as in node_modules/.bin, must stay links.
	files, game, err := site.MirrorWithNeighbours(ctx, true)
	if err != nil {
		return process.Command{}, err
	}
	if below := paths.Between(site.Game, paths.Resolve(filepath.Dir(path))); filepath.IsLocal(below) && paths.Exists(game, below, filepath.Base(path)) {
		path = filepath.Join(game, below, filepath.Base(path))
	}
	return process.Command{
		Path: path, Args: site.Args, Dir: game, Files: files,
		// The protocol promises one cache for all runs, so that a command which builds does so once.
		Env: []string{"XDG_CACHE_HOME=" + filepath.Join(site.Scratch, "cache")},
	}, nil
}
