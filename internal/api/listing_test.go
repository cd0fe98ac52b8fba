package api

import (
	"bytes"
	"fmt"
	"go/build"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	root   = "../.."
	module = "github.com/tickshot/tickshot/"
)

// importable lists the packages that another module can import. Reading the
// folders here, and not in go list, tells the test cache what the test depends on.
func importable(t *testing.T) (paths []string) {
	err := filepath.WalkDir(root, func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || dir == root {
			return err
		}
		name := entry.Name()
		_, noModule := os.Stat(filepath.Join(dir, "go.mod"))
		if noModule == nil || name[0] == '.' || slices.Contains([]string{"internal", "testdata", "tickshot-out"}, name) {
			return fs.SkipDir
		}
		// A folder that does not parse fails the build, which says more than this could.
		if p, _ := build.ImportDir(dir, 0); len(p.GoFiles) > 0 && !p.IsCommand() {
			paths = append(paths, module+strings.TrimPrefix(filepath.ToSlash(dir), root+"/"))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

// load reads the packages' types from the build cache.
func load(t *testing.T, paths []string) (packages []*types.Package) {
	var stderr bytes.Buffer
	list := exec.Command("go", append([]string{"list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}"}, paths...)...)
	list.Stderr = &stderr
	out, err := list.Output()
	if err != nil {
		t.Fatalf("go list: %v\n%s", err, &stderr)
	}
	exports := map[string]string{}
	for line := range strings.Lines(string(out)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[path] = file
	}
	from := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	for _, path := range paths {
		p, err := from.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		packages = append(packages, p)
	}
	return packages
}

// listing returns a sorted line for each thing that a caller may rely on. What
// may grow has a line for each part, and what may not has one line for the
// whole, so a change is compatible exactly when it only adds lines.
func listing(p *types.Package) (lines []string) {
	add := func(format string, args ...any) {
		lines = append(lines, strings.TrimPrefix(p.Path(), module)+": "+fmt.Sprintf(format, args...))
	}
	for _, name := range p.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		switch o := p.Scope().Lookup(name).(type) {
		case *types.Const:
			add("const %s %s = %s", name, spell(o.Type()), o.Val().ExactString())
		case *types.Var:
			add("var %s %s", name, spell(o.Type()))
		case *types.Func:
			add("func %s%s%s", name, typeParameters(o.Signature().TypeParams()), signature(o.Signature()))
		case *types.TypeName:
			listType(o, add)
		}
	}
	slices.Sort(lines)
	return lines
}

func listType(o *types.TypeName, add func(string, ...any)) {
	name := o.Name()
	named, ok := o.Type().(*types.Named)
	if !ok {
		add("type %s = %s", name, spell(types.Unalias(o.Type())))
		return
	}
	head := name + typeParameters(named.TypeParams())
	if s, ok := named.Underlying().(*types.Struct); ok && canGrow(s) {
		add("type %s struct, may grow", head)
		if types.Comparable(named) {
			add("type %s is comparable", name)
		}
		for f := range s.Fields() {
			if f.Exported() || f.Embedded() {
				add("type %s field %s %s", name, f.Name(), spell(f.Type()))
			}
		}
	} else {
		add("type %s %s", head, spell(named.Underlying()))
	}
	// The pointer's set holds the value's, so a receiver may lose its star but not gain one.
	for star, receiver := range map[string]types.Type{"": named, "*": types.NewPointer(named)} {
		for m := range types.NewMethodSet(receiver).Methods() {
			if m.Obj().Exported() && !types.IsInterface(named) {
				add("type %s method (%s%s) %s%s", name, star, name, m.Obj().Name(), signature(m.Type()))
			}
		}
	}
}

// canGrow reports whether other packages have to build a struct with field names.
func canGrow(s *types.Struct) bool {
	return slices.ContainsFunc(slices.Collect(s.Fields()), func(f *types.Var) bool { return !f.Exported() })
}

// spell writes a type. A package that is neither standard nor importable from
// this module keeps its whole path.
func spell(t types.Type) string {
	return types.TypeString(anonymous(t), func(p *types.Package) string {
		first, _, _ := strings.Cut(p.Path(), "/")
		if strings.Contains(p.Path()+"/", "/internal/") || strings.Contains(first, ".") && !strings.HasPrefix(p.Path(), module) {
			return p.Path()
		}
		return p.Name()
	})
}

func signature(t types.Type) string { return strings.TrimPrefix(spell(t), "func") }

// anonymous drops the names of parameters and results, which are free to change.
func anonymous(t types.Type) types.Type {
	tuple := func(of *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range of.Variables() {
			vars = append(vars, types.NewParam(token.NoPos, nil, "", anonymous(v.Type())))
		}
		return types.NewTuple(vars...)
	}
	switch t := t.(type) {
	case *types.Signature:
		return types.NewSignatureType(nil, nil, nil, tuple(t.Params()), tuple(t.Results()), t.Variadic())
	case *types.Interface:
		var methods []*types.Func
		for m := range t.ExplicitMethods() {
			methods = append(methods, types.NewFunc(token.NoPos, m.Pkg(), m.Name(), anonymous(m.Type()).(*types.Signature)))
		}
		if len(methods) > 0 {
			return types.NewInterfaceType(methods, slices.Collect(t.EmbeddedTypes()))
		}
	}
	return t
}

func typeParameters(list *types.TypeParamList) string {
	var each []string
	for p := range list.TypeParams() {
		each = append(each, p.Obj().Name()+" "+spell(p.Constraint()))
	}
	if each == nil {
		return ""
	}
	return "[" + strings.Join(each, ", ") + "]"
}
