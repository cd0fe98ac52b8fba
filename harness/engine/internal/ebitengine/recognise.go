package ebitengine

import (
	"bytes"
	"errors"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tickshot/tickshot/harness/engine/internal/adapter"
)

var (
	// A go.mod names Ebitengine as a requirement, or as the module itself.
	namesEngine = regexp.MustCompile(`(?m)^\s*(?:require\s+|module\s+)?"?github\.com/hajimehoshi/ebiten(?:/v2)?"?(?:[ \t]+(v\S+)|\s*$)`)
	replaced    = regexp.MustCompile(`github\.com/hajimehoshi/ebiten/v2\b.*=>`)
	oldVersion  = regexp.MustCompile(`^v(1\.|2\.\d\.)`)
)

// Recognise accepts a module that uses Ebitengine, or a folder of Go files in one. It needs no go command.
func (Engine) Recognise(dir string) (*adapter.Project, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	root, gomod, err := findModule(dir)
	if err != nil {
		return nil, err
	}
	all := namesEngine.FindAllSubmatch(gomod, -1)
	if all == nil {
		return nil, nil
	}
	// A module may still have version 1, for an old library, beside version 2.
	named := all[max(0, slices.IndexFunc(all, func(m [][]byte) bool { return bytes.Contains(m[0], []byte(enginePath)) }))]
	positions := token.NewFileSet()
	files := parseFolder(positions, dir)
	if len(files) == 0 && dir != root {
		return nil, nil
	}
	if version := string(named[1]); oldVersion.MatchString(version) && !replaced.Match(gomod) {
		return nil, tooOld(version)
	}
	return describe(positions, files), nil
}

// findModule returns the nearest go.mod at or above dir, and its folder, or nothing.
func findModule(dir string) (root string, gomod []byte, err error) {
	for {
		gomod, err := os.ReadFile(filepath.Join(dir, "go.mod"))
		if !errors.Is(err, fs.ErrNotExist) {
			return dir, gomod, err
		}
		if dir == filepath.Dir(dir) {
			return "", nil, nil
		}
		dir = filepath.Dir(dir)
	}
}

// parseFolder reads what it can: faults are for the compiler to report.
func parseFolder(positions *token.FileSet, dir string) []*ast.File {
	entries, _ := os.ReadDir(dir)
	var files []*ast.File
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			if file, _ := parser.ParseFile(positions, filepath.Join(dir, name), nil, parser.SkipObjectResolution); file != nil {
				files = append(files, file)
			}
		}
	}
	return files
}

// describe finds the window's title and size, where the game sets them to constants of its own package.
func describe(positions *token.FileSet, files []*ast.File) *adapter.Project {
	info := types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	// No import is loaded, so errors are expected. Constants are evaluated all the same.
	_, _ = (&types.Config{Error: func(error) {}}).Check("main", positions, files, &info)
	value := func(arg ast.Expr) any {
		if v := info.Types[arg].Value; v != nil {
			return constant.Val(v)
		}
		return nil
	}

	var project adapter.Project
	for _, file := range files {
		for node := range ast.Preorder(file) {
			call, ok := node.(*ast.CallExpr)
			if !ok {
				continue
			}
			switch name := types.ExprString(call.Fun); {
			case name == "ebiten.SetWindowTitle" && len(call.Args) == 1 && project.Title == "":
				project.Title, _ = value(call.Args[0]).(string)
			case name == "ebiten.SetWindowSize" && len(call.Args) == 2 && project.Width == 0:
				width, _ := value(call.Args[0]).(int64)
				height, _ := value(call.Args[1]).(int64)
				if width > 0 && height > 0 {
					project.Width, project.Height = int(width), int(height)
				}
			}
		}
	}
	return &project
}
