package architecture

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"strconv"
	"strings"
	"sync"
	"testing"
)

const module = "github.com/tickshot/tickshot/"

var root = os.DirFS("../..")

// A source is a Go file of the root module, whatever its build tags.
type source struct {
	name, pkg string
	test      bool
	// own are the module's packages that it imports, by folder, and foreign the rest.
	own, foreign []string
	syntax       *ast.File
}

var parsed = sync.OnceValues(func() (files []source, err error) {
	err = fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && outsideModule(name):
			return fs.SkipDir
		case path.Ext(name) != ".go":
			return nil
		}
		file, err := parse(name)
		files = append(files, file)
		return err
	})
	return files, err
})

func outsideModule(dir string) bool {
	base := path.Base(dir)
	_, err := fs.Stat(root, dir+"/go.mod")
	return err == nil || base[0] == '.' || base[0] == '_' || base == "testdata" || base == "tickshot-out"
}

func parse(name string) (source, error) {
	file := source{name: name, pkg: path.Dir(name), test: strings.HasSuffix(name, "_test.go")}
	data, err := fs.ReadFile(root, name)
	if err != nil {
		return file, err
	}
	if file.syntax, err = parser.ParseFile(token.NewFileSet(), name, data, parser.SkipObjectResolution); err != nil {
		return file, err
	}
	for _, spec := range file.syntax.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
		if folder, own := strings.CutPrefix(imported, module); own {
			file.own = append(file.own, folder)
		} else {
			file.foreign = append(file.foreign, imported)
		}
	}
	return file, nil
}

func sources(t *testing.T) []source {
	t.Helper()
	files, err := parsed()
	if err != nil || len(files) == 0 {
		t.Fatalf("read %d files: %v", len(files), err)
	}
	return files
}

// shipped leaves out the tests.
func shipped(t *testing.T) (files []source) {
	t.Helper()
	for _, file := range sources(t) {
		if !file.test {
			files = append(files, file)
		}
	}
	return files
}

// within says whether a package is one of the trees, or below one.
func within(pkg string, trees ...string) bool {
	for _, tree := range trees {
		if pkg == tree || strings.HasPrefix(pkg, tree+"/") {
			return true
		}
	}
	return false
}
