// Package engine plays tours through games in another process: those of Godot 3,
// LÖVE and Ebitengine, and any other that speaks docs/protocol.md. It is the
// body of the commands that docs/engines.md describes.
package engine

import (
	"context"
	"fmt"
	"os/exec"
	"slices"

	"github.com/tickshot/tickshot/harness/engine/internal/adapter"
	"github.com/tickshot/tickshot/harness/engine/internal/config"
	"github.com/tickshot/tickshot/harness/engine/internal/ebitengine"
	"github.com/tickshot/tickshot/harness/engine/internal/godot3"
	"github.com/tickshot/tickshot/harness/engine/internal/love"
)

// engines are asked in this order whether a folder is theirs.
var engines = []adapter.Engine{godot3.Engine{}, love.Engine{}, ebitengine.Engine{}}

// loadConfig reads the tickshot.toml in a folder.
func loadConfig(dir string) (*config.Config, error) {
	var names []string
	for _, engine := range engines {
		names = append(names, engine.Name())
	}
	return config.Load(dir, names)
}

// prepare returns the command that boots a project's game.
func prepare(ctx context.Context, c *config.Config, site adapter.Site) (adapter.Command, error) {
	for _, engine := range engines {
		if engine.Name() == c.Engine {
			return engine.Prepare(ctx, site)
		}
	}
	path, err := exec.LookPath(c.Command[0])
	if err != nil {
		return adapter.Command{}, fmt.Errorf("cannot start the game: %w (install it, or mend command in %s)", err, config.File)
	}
	return adapter.Command{Path: path, Args: slices.Concat(c.Command[1:], c.Args), Dir: site.Game}, nil
}
