package ebitengine

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tickshot/tickshot/harness/engine/internal/adapter"
	"github.com/tickshot/tickshot/internal/paths"
)

// Recognise accepts a module that uses Ebitengine, or a folder of Go files in one. It needs no go command.
func (Engine) Recognise(dir string) (*adapter.Project, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	m, err := findModule(dir)
	if m == nil {
		return nil, err
	}
	// A module may still have version 1, for an old library, beside version 2.
	usesEngine, version1 := m.isEngine() || m.required(enginePath) != "", m.required(path.Dir(enginePath))
	positions := token.NewFileSet()
	files := parseFolder(positions, dir)
	switch {
	case len(files) == 0 && dir != m.dir || !usesEngine && version1 == "":
		return nil, nil
	case !usesEngine:
		return nil, errVersion1(version1)
	case isProgram(dir):
		return describe(positions, files), nil
	}
	switch games := m.gamesBelow(dir); len(games) {
	case 0:
		return describe(positions, files), nil
	case 1:
		return describe(positions, parseFolder(positions, games[0])), nil
	default:
		return nil, errSeveralGames(dir, dir, games, "choose one with tickshot init --game FOLDER (if it reads files from here, then change game to package in tickshot.toml)")
	}
}

func isProgram(dir string) bool {
	p, _ := build.ImportDir(dir, 0)
	return p.IsCommand()
}

// gamesBelow returns the folders of the programs that import Ebitengine, through the module's other packages or not.
func (m *gameModule) gamesBelow(dir string) (games []string) {
	imports := map[string]bool{enginePath: true}
	var importsEngine func(importPath string) bool
	importsEngine = func(importPath string) bool {
		within, own := strings.CutPrefix(importPath+"/", m.Module.Mod.Path+"/")
		if _, known := imports[importPath]; !known && own {
			imports[importPath] = false
			p, _ := build.ImportDir(filepath.Join(m.dir, within), 0)
			imports[importPath] = slices.ContainsFunc(p.Imports, importsEngine)
		}
		return imports[importPath]
	}
	_ = filepath.WalkDir(dir, func(below string, entry fs.DirEntry, err error) error {
		switch name := filepath.Base(below); {
		case err != nil || !entry.IsDir() || below == dir:
		case name == "vendor" || name == "testdata" || strings.ContainsAny(name[:1], "._") || paths.Exists(below, "go.mod"):
			return fs.SkipDir
		case isProgram(below) && importsEngine(path.Join(m.Module.Mod.Path, filepath.ToSlash(paths.Between(m.dir, below)))):
			games = append(games, below)
		}
		return nil
	})
	return games
}

// errSeveralGames lists some folders, which are below root, of what the user knows as dir.
func errSeveralGames(dir, root string, games []string, advice string) error {
	var list strings.Builder
	for _, game := range games {
		list.WriteString("\n  " + paths.Between(root, game))
	}
	return fmt.Errorf("%s holds %d programs that use Ebitengine; %s:%s", dir, len(games), advice, &list)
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
