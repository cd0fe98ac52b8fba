// Package godot3 plays Godot 3 games. It copies a project, imports its assets if
// they need it, and adds an autoload, in GDScript, that speaks docs/protocol.md.
package godot3

import (
	"context"
	"fmt"
	"strconv"

	"github.com/tickshot/tickshot/harness/engine/internal/adapter"
	"github.com/tickshot/tickshot/harness/engine/internal/godot"
	"github.com/tickshot/tickshot/harness/internal/driver/remote/process"
)

// Engine is Godot 3.
type Engine struct{}

// Name implements [adapter.Engine].
func (Engine) Name() string { return "godot3" }

// Recognise implements [adapter.Engine].
func (Engine) Recognise(dir string) (*adapter.Project, error) { return godot.Recognise(dir, 3) }

// Prepare implements [adapter.Engine].
func (Engine) Prepare(ctx context.Context, site adapter.Site) (process.Command, error) {
	s, err := godot.ReadPlayable(site, 3)
	if err != nil {
		return process.Command{}, err
	}
	program, err := godot.FindProgram(ctx, site, 3, "install Godot 3 (on Debian and Ubuntu: apt install godot3)", nil)
	if err != nil {
		return process.Command{}, err
	}
	folder := ".import"
	if program.Minor >= 4 {
		folder = s.DataFolder(folder)
	}
	dir, err := godot.Import(ctx, site, program, folder, func(dir string) error { return importAssets(ctx, site, program.Path, dir, folder) })
	if err != nil {
		return process.Command{}, err
	}
	if err := install(dir); err != nil {
		return process.Command{}, fmt.Errorf("cannot add the adapter to the working copy of the game: %w", err)
	}
	env, err := preload(ctx, site, dir)
	if err != nil {
		return process.Command{}, err
	}
	args := []string{"--path", dir, "--audio-driver", "Dummy", "--fixed-fps", strconv.Itoa(s.Number("physics/common/physics_fps", 60))}
	return process.Command{
		Path: program.Path, Args: append(args, site.Args...), Dir: dir, Files: dir, Env: env,
		Fatal: brokenCode.MatchString, Diagnose: allowedErrors(site.AllowErrors).diagnose, Stuck: &process.Stuck{},
	}, nil
}
