package vet

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A listedPackage is what go list says of one package.
type listedPackage struct {
	ImportPath, Dir, Export string
	GoFiles, Match          []string
	DepOnly                 bool
}

// A build is some packages, compiled for arm64.
type build struct {
	packages []listedPackage // with their dependencies
	assembly string          // of the named ones alone
	standard string          // the standard library's folder, with forward slashes
}

func compile(ctx context.Context, dir string, patterns []string) (build, error) {
	if len(patterns) == 0 {
		return build{}, errors.New("no packages to check: name some, such as ./... for all in this folder")
	}
	if err := findModule(ctx, dir); err != nil {
		return build{}, err
	}
	// The first listing is without assembly, which would bury the compiler's errors.
	named, _, err := list(ctx, dir, patterns)
	if err != nil {
		return build{}, fmt.Errorf("%w\n%s", err, nextStep(dir, patterns, err))
	}
	for _, pattern := range patterns {
		if !slices.ContainsFunc(named, func(p listedPackage) bool { return p.matches(pattern) }) {
			return build{}, fmt.Errorf("%s names no package that builds for linux/arm64 without cgo: check the pattern", pattern)
		}
	}
	_, assembly, err := list(ctx, dir, patterns, "-gcflags=-S -dwarf=false")
	if err != nil {
		return build{}, err
	}
	root, _, err := goCommand(ctx, dir, "env", "GOROOT")
	standard := filepath.ToSlash(filepath.Join(strings.TrimSpace(root.String()), "src")) + "/"
	return build{named, assembly, standard}, err
}

func findModule(ctx context.Context, dir string) error {
	if _, err := exec.LookPath("go"); err != nil {
		return errors.New("the go command is needed, to compile the packages for arm64: put it on the PATH")
	}
	files, _, err := goCommand(ctx, dir, "env", "GOMOD", "GOWORK")
	if err == nil && strings.TrimSuffix(strings.TrimSpace(files.String()), "\noff") == os.DevNull {
		return errors.New("there is no go.mod in this folder or above it: run this in your game's module")
	}
	return err
}

// nextStep says what to do about packages that did not build.
func nextStep(dir string, patterns []string, err error) string {
	for _, pattern := range patterns {
		folder := strings.TrimSuffix(pattern, "/...")
		if info, err := os.Stat(filepath.Join(dir, folder)); err == nil && info.IsDir() && filepath.IsLocal(folder) && folder[0] != '.' {
			return fmt.Sprintf("%s is read as an import path: for the folder, write ./%[1]s", pattern)
		}
	}
	if strings.Contains(err.Error(), "build constraints exclude") {
		return "leave out the packages that need cgo or one platform, such as the one that opens the window"
	}
	return "name packages that build with GOOS=linux GOARCH=arm64 CGO_ENABLED=0 go build"
}

// matches allows for go list tidying a pattern, as it does ./sim/ to ./sim.
func (p *listedPackage) matches(pattern string) bool {
	return slices.ContainsFunc(p.Match, func(m string) bool { return filepath.Clean(m) == filepath.Clean(pattern) })
}

// list compiles packages without linking them, and returns what the compiler printed.
func list(ctx context.Context, dir string, patterns []string, flags ...string) ([]listedPackage, string, error) {
	// The flags undo any in GOFLAGS that would hide paths or turn fusing off. A debugger's tables only take time.
	args := []string{"list", "-deps", "-export", "-trimpath=false", "-buildvcs=false", "-gcflags=all=-dwarf=false",
		"-json=ImportPath,Dir,Export,GoFiles,Match,DepOnly"}
	stdout, stderr, err := goCommand(ctx, dir, slices.Concat(args, flags, []string{"--"}, patterns)...)
	if err != nil {
		return nil, "", err
	}
	var packages []listedPackage
	for decoder := json.NewDecoder(stdout); decoder.More(); {
		var p listedPackage
		if err := decoder.Decode(&p); err != nil {
			return nil, "", fmt.Errorf("cannot read what go list printed: %w", err)
		}
		packages = append(packages, p)
	}
	return packages, stderr.String(), nil
}

func goCommand(ctx context.Context, dir string, args ...string) (stdout, stderr *bytes.Buffer, err error) {
	stdout, stderr = new(bytes.Buffer), new(bytes.Buffer)
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, stdout, stderr
	cmd.Env = append(cmd.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
	if err = cmd.Run(); err != nil {
		err = fmt.Errorf("cannot build for linux/arm64 without cgo (%w)\n%s", err, bytes.TrimSpace(stderr.Bytes()))
	}
	return stdout, stderr, err
}
