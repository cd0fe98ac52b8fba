package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/tickshot/tickshot/harness/engine/internal/adapter"
	"github.com/tickshot/tickshot/harness/engine/internal/config"
	"github.com/tickshot/tickshot/harness/internal/driver/remote"
	"github.com/tickshot/tickshot/harness/internal/driver/remote/cache"
	"github.com/tickshot/tickshot/harness/internal/driver/remote/process"
	"github.com/tickshot/tickshot/harness/internal/driver/remote/workcopy"
	"github.com/tickshot/tickshot/internal/paths"
)

// A workspace is what all the boots of a game share: its displays, a scratch folder,
// the project's cache and the command that starts it.
type workspace struct {
	options remote.Options
	scratch string
	cache   cache.Root
	machine *process.Machine
	// cleanups are called last first.
	cleanups []func()
}

type workspaceOptions struct {
	// out is the output folder.
	out string
	// say, if not nil, prints lines for the user. Any goroutine may call it.
	say func(text string)
	// watched opens the game's window on the user's own display, if there is one.
	watched bool
	// dependOn, if not nil, is told each folder that the game is made from.
	dependOn func(dir string)
}

// openWorkspace prepares a project's game. Close the workspace after the last boot.
func openWorkspace(ctx context.Context, c *config.Config, options workspaceOptions) (_ *workspace, err error) {
	if err := checkFolder(c.Game); err != nil {
		return nil, fmt.Errorf("%w; fix game in %s", err, config.File)
	}
	w := &workspace{}
	if w.scratch, err = os.MkdirTemp("", "tickshot-"); err != nil {
		return nil, fmt.Errorf("cannot make a scratch folder: %w", err)
	}
	w.scratch = paths.Resolve(w.scratch)
	defer func() {
		if err != nil {
			err = errors.Join(err, w.close())
		}
	}()
	if options.say == nil {
		options.say = func(string) {}
	}
	// The display starts while the game is prepared.
	if err := w.openMachine(ctx, c, options); err != nil {
		return nil, err
	}
	site := adapter.Site{
		Game: paths.Resolve(c.Game), Package: c.Package, Neighbours: c.Neighbours,
		Program: cmp.Or(namedProgram(), c.Program), Args: c.Args, Rate: c.Rate, AllowErrors: c.AllowErrors,
		Scratch: filepath.Join(w.scratch, "site"), Say: options.say, Run: w.run, DependOn: options.dependOn,
	}
	project, err := w.openCache(c.Engine, site.Game, options.say)
	if err != nil {
		return nil, err
	}
	site.Cache, site.ProgramCache = filepath.Join(project, "site"), w.cache.Shaders
	w.options = remote.Options{
		Name: c.Name, Rate: c.Rate, Actions: c.Actions, Patience: c.Reply, BootPatience: c.Boot, Probe: c.Passes[0],
		Gamepads: c.Gamepads, Hash: c.Hash, Enums: c.Enums,
		Scratch: filepath.Join(w.scratch, "runs"), Cache: project, Progress: site.Progress,
	}
	if err := errors.Join(os.Mkdir(site.Scratch, 0o777), os.Mkdir(w.options.Scratch, 0o777), os.MkdirAll(site.Cache, 0o777)); err != nil {
		return nil, err
	}
	for _, own := range []string{filepath.Join(c.Dir, config.File), c.Tours, c.Goldens, options.out, string(w.cache), w.scratch} {
		if own = paths.Resolve(own); !filepath.IsLocal(paths.Between(own, site.Game)) {
			site.Skip = append(site.Skip, own)
		}
	}
	command, err := prepare(ctx, c, site)
	if err != nil {
		return nil, err
	}
	if len(command.Caches) > 0 {
		w.options.EngineCache = w.cache.Shaders(command.Path)
	}
	w.options.Command = w.isolate(command)
	return w, nil
}

// namedProgram leaves a bare name for PATH. A path becomes absolute, since the
// game runs in another folder.
func namedProgram() string {
	name := os.Getenv(adapter.EnvProgram)
	if name == "" || filepath.Base(name) == name && filepath.Ext(name) != ".app" {
		return name
	}
	return paths.Absolute(name)
}

func (w *workspace) openMachine(ctx context.Context, c *config.Config, options workspaceOptions) (err error) {
	kind := process.OwnDisplay
	if _, windowless := engineNamed(c.Engine).(adapter.Windowless); windowless {
		kind = process.NoDisplay
	} else if options.watched {
		kind = process.DesktopDisplay
	}
	w.machine, err = process.OpenMachine(ctx, w.scratch, kind)
	if _, missing := errors.AsType[*process.Missing](err); missing && c.Engine == config.Custom {
		// A custom engine may need no window.
		if os.Getenv("DISPLAY") != "" {
			options.say(fmt.Sprintf("the game gets no display: %v\n", err))
		}
		w.machine, err = process.OpenMachine(ctx, w.scratch, process.NoDisplay)
	}
	if err == nil {
		w.cleanups = append(w.cleanups, w.machine.Close)
	}
	return err
}

// openCache returns the project's folder in the cache. Where the user has no
// cache, as in a container with a read-only home, it is one that lasts for this check.
func (w *workspace) openCache(engine, game string, say func(string)) (dir string, err error) {
	var release func()
	if w.cache, err = cache.Find(); err == nil {
		w.cache = cache.Root(paths.Resolve(string(w.cache)))
		dir, release, err = w.cache.Project(engine, game)
	}
	if err != nil && os.Getenv(cache.Env) == "" {
		say(fmt.Sprintf("nothing is kept for the next check: %v (set %s to a folder that can be written to)\n", err, cache.Env))
		w.cache = cache.Root(filepath.Join(w.scratch, "cache"))
		dir, release, err = w.cache.Project(engine, game)
	}
	if err != nil {
		return "", fmt.Errorf("cannot use the cache: %w (set %s to a folder that can be written to)", err, cache.Env)
	}
	var pruning sync.WaitGroup
	pruning.Go(func() { _ = w.cache.Prune() }) // what is left is tried again next time
	w.cleanups = append(w.cleanups, release, pruning.Wait)
	return dir, nil
}

// isolate keeps the machine from a command, and gives it a lasting cache for its shaders.
func (w *workspace) isolate(command process.Command) process.Command {
	owner := command.Path
	for _, ours := range []string{w.scratch, string(w.cache)} {
		if filepath.IsLocal(paths.Between(ours, owner)) {
			owner = "programs that use the system's Mesa"
		}
	}
	command.Defaults = append(command.Defaults, "MESA_SHADER_CACHE_DIR="+w.cache.Shaders(owner))
	return w.machine.Isolate(command)
}

// run is [adapter.Site.Run].
func (w *workspace) run(ctx context.Context, command process.Command) (log string, err error) {
	return process.Run(ctx, w.isolate(command))
}

// newGame boots the game for its hello.
func (w *workspace) newGame(ctx context.Context) (*remote.Game, error) {
	game, err := remote.New(ctx, w.options)
	if err == nil {
		w.cleanups = append(w.cleanups, game.Close)
	}
	return game, err
}

func (w *workspace) close() error {
	for _, cleanup := range slices.Backward(w.cleanups) {
		cleanup()
	}
	if err := workcopy.RemoveAll(w.scratch); err != nil {
		return fmt.Errorf("cannot remove the scratch folder: %w", err)
	}
	return nil
}

// contains reports whether a path is a folder's own, or lies below it.
func contains(folder, file string) bool {
	return filepath.IsLocal(paths.Between(paths.Resolve(folder), paths.Resolve(file)))
}
