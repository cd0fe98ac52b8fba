package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/tickshot/tickshot/harness/internal/driver"
	"github.com/tickshot/tickshot/harness/internal/driver/remote/cache"
	"github.com/tickshot/tickshot/harness/internal/driver/remote/process"
	"github.com/tickshot/tickshot/harness/internal/driver/remote/protocol"
	"github.com/tickshot/tickshot/harness/internal/driver/remote/workcopy"
)

// sandbox is every folder that one run may write to. No other run has any of
// them at the same time, or later finds in them what this one left.
type sandbox struct {
	// dir holds the temporary ones.
	dir string
	// lasting is leased from the project's cache, for files, and caches from the engine's.
	lasting, caches string
	releases        []func()
	// files is the run's copy of the game, or nil if the command asks for none.
	files *workcopy.Copy
}

func (o Options) newSandbox(ctx context.Context, saves driver.Saves) (_ *sandbox, err error) {
	s := &sandbox{}
	if s.dir, err = os.MkdirTemp(o.Scratch, "run-"); err != nil {
		return nil, fmt.Errorf("cannot make the run's folder: %w", err)
	}
	defer func() {
		if err != nil {
			s.close(false)
		}
	}()
	if o.Command.Files != "" {
		if err := s.copyGame(ctx, o); err != nil {
			return nil, fmt.Errorf("cannot make the run's copy of the game: %w", err)
		}
	}
	if err := errors.Join(os.Mkdir(s.path("tmp"), 0o700), os.Mkdir(s.path("cache"), 0o700), s.restore(saves)); err != nil {
		return nil, fmt.Errorf("cannot make the run's save folder: %w", err)
	}
	if err := s.linkCaches(o); err != nil {
		return nil, fmt.Errorf("cannot make the engine's cache: %w", err)
	}
	return s, nil
}

func (s *sandbox) path(name string) string { return filepath.Join(s.dir, name) }

func (s *sandbox) saves() string { return s.path("saves") }

func (s *sandbox) lease(prefix string) (string, error) {
	dir, release, err := cache.Lease(prefix)
	if err == nil {
		s.releases = append(s.releases, release)
	}
	return dir, err
}

func (s *sandbox) copyGame(ctx context.Context, o Options) (err error) {
	if s.lasting, err = s.lease(filepath.Join(cmp.Or(o.Cache, o.Scratch), "run")); err != nil {
		return err
	}
	if o.Progress != nil {
		defer o.Progress("copying the game for a run")()
	}
	to, err := surround(s.lasting)
	if err == nil {
		s.files, err = workcopy.Update(ctx, o.Command.Files, to, workcopy.Options{Links: true})
	}
	return err
}

// wholeFile is there while no process that wrote the caches has been cut short.
const wholeFile = "caches-whole"

func (s *sandbox) linkCaches(o Options) (err error) {
	if len(o.Command.Caches) == 0 {
		return nil
	}
	if s.caches, err = s.lease(filepath.Join(cmp.Or(o.EngineCache, o.Scratch), "caches")); err != nil {
		return err
	}
	root := filepath.Join(s.caches, "folders")
	if os.Remove(filepath.Join(s.caches, wholeFile)) != nil {
		if err := workcopy.RemoveAll(root); err != nil {
			return err
		}
	}
	for _, folder := range o.Command.Caches {
		folder, err := filepath.Localize(folder)
		if err != nil {
			return err
		}
		kept, link := filepath.Join(root, filepath.Base(folder)), filepath.Join(s.saves(), folder)
		if err := errors.Join(os.MkdirAll(kept, 0o700), os.MkdirAll(filepath.Dir(link), 0o700)); err != nil {
			return err
		}
		_ = os.Symlink(kept, link) // where links are not allowed, the engine fills a folder of its own
	}
	return nil
}

// enclose points a command at the sandbox.
func (s *sandbox) enclose(command process.Command) process.Command {
	env := []string{protocol.EnvSaves + "=" + s.saves(), protocol.EnvStuck + "=" + s.stuckFile(), "XDG_CACHE_HOME=" + s.path("cache")}
	for _, home := range homes {
		env = append(env, home.variable+"="+filepath.Join(s.saves(), home.folder))
	}
	home := filepath.Join(s.saves(), "home")
	drive := filepath.VolumeName(home)
	env = append(env, "HOMEDRIVE="+drive, "HOMEPATH="+home[len(drive):])
	if runtime.GOOS != "darwin" { // where so long a path would leave no room for a socket's name
		env = append(env, "TMPDIR="+s.path("tmp"), "TMP="+s.path("tmp"), "TEMP="+s.path("tmp"))
	}
	command.Defaults = slices.Concat(command.Defaults, env)
	if s.files == nil {
		return command
	}
	separator := string(filepath.Separator)
	move := func(texts ...string) (moved []string) {
		for _, text := range texts {
			// Only whole names: the folder game is no part of game.exe beside it.
			text = strings.ReplaceAll(text+separator, command.Files+separator, s.files.Dir+separator)
			moved = append(moved, strings.TrimSuffix(text, separator))
		}
		return moved
	}
	command.Path, command.Dir = move(command.Path)[0], move(command.Dir)[0]
	command.Args, command.Env = move(command.Args...), move(command.Env...)
	return command
}

func (s *sandbox) stuckFile() string { return s.path("stuck") }

// close must follow the end of the run's processes. idle says that none of them
// was killed at work.
func (s *sandbox) close(idle bool) {
	if s.caches != "" && idle {
		_ = os.WriteFile(filepath.Join(s.caches, wholeFile), nil, 0o600) // without it, the caches start empty
	}
	_ = workcopy.RemoveAll(s.dir) // what is left goes with the scratch folder
	for _, release := range s.releases {
		release()
	}
	s.lasting, s.caches, s.releases = "", "", nil
}
