package ebitengine

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/tickshot/tickshot/harness/engine/internal/adapter"
	"github.com/tickshot/tickshot/internal/paths"
)

// goTool is the go command, as it is set up in the game's folder.
type goTool struct {
	path string
	env  struct{ GOROOT, GOMODCACHE, GOMOD, GOFLAGS string }
}

// goPackage is part of what go list says of a package.
type goPackage struct {
	Dir, ImportPath, Name string
	Deps                  []string
	Module                *struct{ Dir, Version string }
	Error                 *struct{ Pos, Err string }
}

// gamePackage is a game's main package, and the version of Ebitengine that it uses.
type gamePackage struct {
	goPackage
	version string
}

// thisMachine overrides a cross-compiler's settings.
var thisMachine = []string{"GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH}

func findGo(ctx context.Context, site adapter.Site) (*goTool, error) {
	path, err := exec.LookPath(cmp.Or(site.Program, "go"))
	if err != nil {
		return nil, fmt.Errorf("an Ebitengine game is built with Go: install Go from https://go.dev/dl, or set program in tickshot.toml to the go command: %w", err)
	}
	tool := &goTool{path: path}
	out, err := tool.ask(ctx, site.Game, "env", "-json", "GOROOT", "GOMODCACHE", "GOMOD", "GOFLAGS")
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(out, &tool.env); err != nil {
		return nil, fmt.Errorf("%s is not the go command; correct program in tickshot.toml: %w", path, err)
	}
	if !strings.HasSuffix(tool.env.GOMOD, "go.mod") {
		return nil, fmt.Errorf("%s is not in a Go module; set game in tickshot.toml to the folder of the game's main package", site.Game)
	}
	return tool, nil
}

// ask runs a go command that only answers a question.
func (t *goTool) ask(ctx context.Context, dir string, args ...string) ([]byte, error) {
	var log bytes.Buffer
	cmd := exec.CommandContext(ctx, t.path, args...)
	cmd.Dir, cmd.Stderr = dir, &log
	cmd.Env = append(cmd.Environ(), thisMachine...)
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s failed in %s: %w\n%s", args[0], dir, cmp.Or(ctx.Err(), err), bytes.TrimSpace(log.Bytes()))
	}
	return out, nil
}

func (t *goTool) list(ctx context.Context, dir string, args ...string) ([]goPackage, error) {
	out, err := t.ask(ctx, dir, append([]string{"list", "-e", "-json=Dir,ImportPath,Name,Deps,Module,Error", t.tagsFlag()}, args...)...)
	if err != nil {
		return nil, err
	}
	var packages []goPackage
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var next goPackage
		if err := decoder.Decode(&next); err != nil {
			return nil, fmt.Errorf("cannot read what go list printed: %w", err)
		}
		packages = append(packages, next)
	}
	return packages, nil
}

// flag returns a flag's value in GOFLAGS, which the same flag on the command line would replace.
func (t *goTool) flag(name string) (value string) {
	for field := range strings.FieldsSeq(t.env.GOFLAGS) {
		if rest, ok := strings.CutPrefix(strings.TrimLeft(field, `'"-`), name+"="); ok {
			value = strings.TrimRight(rest, `'"`)
		}
	}
	return value
}

func (t *goTool) tagsFlag() string {
	return "-tags=" + strings.TrimPrefix(t.flag("tags")+","+guestTag, ",")
}

// modFlag builds the game as go build would, but never lets it rewrite go.mod or go.sum.
func (t *goTool) modFlag() string {
	if paths.Exists(filepath.Dir(t.env.GOMOD), "vendor", "modules.txt") {
		return "-mod=vendor"
	}
	return "-mod=readonly"
}

// findGame finds the main package in dir, or the only one below it that uses Ebitengine.
func (t *goTool) findGame(ctx context.Context, dir string) (gamePackage, error) {
	packages, err := t.list(ctx, dir, t.modFlag(), ".")
	if err != nil {
		return gamePackage{}, err
	}
	if len(packages) != 1 || packages[0].Name != "main" {
		if packages, err = t.list(ctx, dir, t.modFlag(), "./..."); err != nil {
			return gamePackage{}, err
		}
		if packages, err = onlyGame(dir, packages); err != nil {
			return gamePackage{}, err
		}
	}
	version, err := t.engineVersion(ctx, dir)
	return gamePackage{packages[0], version}, err
}

func onlyGame(dir string, packages []goPackage) ([]goPackage, error) {
	var games []goPackage
	var dirs []string
	var broken error
	for _, p := range packages {
		if p.Name == "main" && slices.Contains(p.Deps, enginePath) {
			games, dirs = append(games, p), append(dirs, p.Dir)
		} else if p.Error != nil && broken == nil {
			broken = fmt.Errorf("the game does not compile; correct it and run again: %s", strings.TrimPrefix(p.Error.Pos+": "+p.Error.Err, ": "))
		}
	}
	const advice = "set game in tickshot.toml to the folder of the game's main package"
	switch {
	case len(games) == 1:
		return games, nil
	case len(games) > 1:
		return nil, fmt.Errorf("%s holds %d programs that use Ebitengine; %s, such as %s", dir, len(games), advice, strings.Join(dirs[:2], " or "))
	}
	return nil, cmp.Or(broken, fmt.Errorf("%s holds no program that uses Ebitengine; %s", dir, advice))
}

// engineVersion returns the game's version of Ebitengine, if that has exp/vmhost.
func (t *goTool) engineVersion(ctx context.Context, dir string) (string, error) {
	packages, err := t.list(ctx, dir, "-mod=readonly", "-find", enginePath, vmhostPath)
	if err != nil {
		return "", err
	}
	if len(packages) != 2 {
		return "", errors.New("go list did not describe Ebitengine; see that go build works in the game's folder")
	}
	engine, vmhost := packages[0], packages[1]
	if engine.Module == nil || engine.Dir == "" {
		reason := "not found"
		if engine.Error != nil {
			reason = engine.Error.Err
		}
		return "", fmt.Errorf("cannot load Ebitengine; run go mod tidy in %s: %s", dir, reason)
	}
	// Ebitengine's own examples are in its module, which has no version when it is the main one.
	_, cached, _ := strings.Cut(engine.Module.Dir, "@")
	version := cmp.Or(engine.Module.Version, cached, "(devel)")
	if vmhost.Dir == "" {
		return "", tooOld(version)
	}
	return version, nil
}

func tooOld(version string) error {
	return fmt.Errorf("the game uses Ebitengine %s, and tickshot needs exp/vmhost, from v2.10: in the game's folder, run go get %s@latest", version, enginePath)
}
