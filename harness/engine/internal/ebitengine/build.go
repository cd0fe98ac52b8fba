package ebitengine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tickshot/tickshot/harness/internal/driver/remote/process"
)

// run runs a go command that builds, such as build or test.
func (w *workspace) run(ctx context.Context, verb, dir string, args ...string) (log string, err error) {
	return w.site.Run(ctx, process.Command{
		Path: w.tool.path, Args: slices.Concat([]string{verb}, w.flags, args), Dir: dir, Env: append(slices.Clone(w.tool.env), "PWD="+dir),
	})
}

func (w *workspace) list(ctx context.Context, tool goTool, dir string, args ...string) ([]goPackage, error) {
	return ask[goPackage](ctx, tool, dir, slices.Concat([]string{"list", "-e", "-json=Dir,ImportPath,Name,Standard,Deps,CgoFiles,Error"}, w.flags, args)...)
}

// findGame returns the folder of the main package: the one in the settings, the game's, or the only one below that uses Ebitengine.
func (w *workspace) findGame(ctx context.Context) (string, error) {
	if dir := filepath.Join(w.dir, w.site.Package); isProgram(dir) {
		return dir, nil
	} else if w.site.Package != "" {
		return "", fmt.Errorf("%s has no main package; correct package in tickshot.toml", filepath.Join(w.site.Game, w.site.Package))
	}
	packages, err := w.list(ctx, w.tool, w.dir, "./...")
	if err != nil {
		return "", err
	}
	var games []string
	var broken error
	for _, p := range packages {
		if p.Name == "main" && slices.Contains(p.Deps, enginePath) {
			games = append(games, p.Dir)
		} else if p.Error != nil && broken == nil {
			broken = fmt.Errorf("the game does not compile; correct it and run again: %s", strings.TrimPrefix(p.Error.Pos+": "+p.Error.Err, ": "))
		}
	}
	switch {
	case len(games) == 1:
		return games[0], nil
	case len(games) > 1:
		return "", errSeveralGames(w.site.Game, w.dir, games, "set package in tickshot.toml to one of them")
	}
	return "", cmp.Or(broken, fmt.Errorf("%s holds no program that uses Ebitengine; set game in tickshot.toml to the folder of the game's main package", w.site.Game))
}

// build builds the game, and says why if it cannot.
func (w *workspace) build(ctx context.Context, output string) error {
	dir, err := w.findGame(ctx)
	if err != nil {
		return err
	}
	args := []string{"-o", output, "."}
	if w.env.flag("ldflags") == "" {
		// Linking is quicker without a debugger's tables.
		args = append([]string{"-ldflags=-s -w"}, args...)
	}
	defer w.site.Progress("building the game (the first time, with Ebitengine and Go's library)")()
	if _, err = w.run(ctx, "build", dir, args...); err != nil && ctx.Err() == nil {
		return w.explain(ctx, dir, err)
	}
	return err
}

var (
	missingModule = regexp.MustCompile(`no required module provides|implicitly required module|missing go\.sum entry|cannot find module providing|module lookup disabled|unknown revision|reading \S+: \d{3} `)
	failedPackage = regexp.MustCompile(`(?m)^\s*# (\S+)$`)
)

// explain finds the cause of a build that failed.
func (w *workspace) explain(ctx context.Context, dir string, failure error) error {
	packages, err := w.list(ctx, w.tool.with("CGO_ENABLED=1"), dir, "-deps", ".")
	if missingModule.MatchString(errors.Join(failure, err).Error()) {
		return fmt.Errorf("a module that the game imports is missing; run go mod tidy in %s: %w", w.modules[0].dir, failure)
	}
	failed := map[string]bool{}
	for _, heading := range failedPackage.FindAllStringSubmatch(failure.Error(), -1) {
		failed[heading[1]] = true
	}
	for _, p := range packages {
		isEngine := p.ImportPath == enginePath || strings.HasPrefix(p.ImportPath, enginePath+"/") && !strings.HasPrefix(p.ImportPath, enginePath+"/examples/")
		switch {
		case p.Standard && failed[p.ImportPath]:
			return w.unknownGo(failure)
		case isEngine && failed[p.ImportPath]:
			return w.unknownEngine(failure)
		case !p.Standard && len(p.CgoFiles) > 0 && !strings.HasPrefix(p.ImportPath, "github.com/ebitengine/purego") && slices.Contains(w.tool.env, "CGO_ENABLED=0"):
			return fmt.Errorf("the game needs cgo for %s, and C code may not repeat or be the same on every machine; "+
				"leave that package out with a build tag in GOFLAGS, or set CGO_ENABLED=1 to build it all the same: %w", p.ImportPath, failure)
		}
	}
	return fmt.Errorf("the game does not compile; correct it until go build works in %s: %w", w.site.Game, failure)
}
