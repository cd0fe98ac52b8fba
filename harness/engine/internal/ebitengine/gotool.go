package ebitengine

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"

	"github.com/tickshot/tickshot/harness/engine/internal/adapter"
)

// goTool is the go command, with the variables that it is run with.
type goTool struct {
	path string
	env  []string
}

// goEnv is part of what go env says.
type goEnv struct{ GOROOT, GOMODCACHE, GOMOD, GOWORK, GOFLAGS, GOVERSION string }

// goPackage is part of what go list says of a package.
type goPackage struct {
	Dir, ImportPath, Name string
	Standard              bool
	Deps, CgoFiles        []string
	Error                 *struct{ Pos, Err string }
}

func findGo(site adapter.Site) (goTool, error) {
	path, err := exec.LookPath(cmp.Or(site.Program, "go"))
	if err != nil {
		return goTool{}, fmt.Errorf("an Ebitengine game is built with Go: install Go from https://go.dev/dl, or set program in tickshot.toml to the go command: %w", err)
	}
	// These override a cross-compiler's settings.
	env := []string{"GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH}
	// The compiler is a sixth quicker when it collects less often.
	return goTool{path, append(env, "GOGC="+cmp.Or(os.Getenv("GOGC"), "400"))}, nil
}

func (t goTool) with(env ...string) goTool { return goTool{t.path, slices.Concat(t.env, env)} }

// ask runs a go command that only answers a question, and decodes each value that it prints.
func ask[T any](ctx context.Context, t goTool, dir string, args ...string) (answers []T, err error) {
	var log bytes.Buffer
	cmd := exec.CommandContext(ctx, t.path, args...)
	cmd.Dir, cmd.Stderr = dir, &log
	cmd.Env = append(cmd.Environ(), t.env...)
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s failed in %s: %w\n%s", args[0], dir, cmp.Or(ctx.Err(), err), bytes.TrimSpace(append(log.Bytes(), out...)))
	}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var next T
		if err := decoder.Decode(&next); err != nil {
			return nil, fmt.Errorf("%s is not the go command; correct program in tickshot.toml: %w", t.path, err)
		}
		answers = append(answers, next)
	}
	return answers, nil
}

// askOne is ask for a command that prints one value.
func askOne[T any](ctx context.Context, t goTool, dir string, args ...string) (answer T, err error) {
	answers, err := ask[T](ctx, t, dir, args...)
	if err != nil {
		return answer, err
	} else if len(answers) != 1 {
		return answer, fmt.Errorf("%s is not the go command; correct program in tickshot.toml", t.path)
	}
	return answers[0], nil
}

func (t goTool) environment(ctx context.Context, dir string) (goEnv, error) {
	return askOne[goEnv](ctx, t, dir, "env", "-json", "GOROOT", "GOMODCACHE", "GOMOD", "GOWORK", "GOFLAGS", "GOVERSION")
}

// flag returns a flag's value in GOFLAGS, which the same flag on the command line would replace.
func (e goEnv) flag(name string) (value string) {
	for field := range strings.FieldsSeq(e.GOFLAGS) {
		if rest, ok := strings.CutPrefix(strings.TrimLeft(field, `'"-`), name+"="); ok {
			value = strings.TrimRight(rest, `'"`)
		}
	}
	return value
}
