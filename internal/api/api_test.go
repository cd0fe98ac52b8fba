// Package api holds the exported API to the listing in api.txt.
package api

import (
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var add = flag.Bool("add", false, "add what is newly exported to api.txt")

const header = `# The exported API. Each line is a promise: it is never changed or removed.
# Record an addition with: go test ./internal/api -add
`

// fixed are the structs that may be built without field names, and so never grow.
var fixed = regexp.MustCompile(`^(raster: type (Point|Box|Vec3|Stop)|harness: type Insets|sim: type Span) `)

// hidden matches a type that callers cannot name, or that is another module's.
var hidden = regexp.MustCompile(`\w/\w|\w\.[a-z_]`)

// faults says what is wrong with lines of a listing, whether or not they are promised.
func faults(lines []string) (found []string) {
	for _, line := range lines {
		_, declaration, _ := strings.Cut(line, ": ")
		if strings.HasPrefix(declaration, "const ") {
			declaration, _, _ = strings.Cut(declaration, " = ")
		}
		if hidden.MatchString(declaration) {
			found = append(found, line+"\n\tmentions a type that is internal, unexported or another module's: give it a public type of its own")
		}
		if strings.Contains(line, " struct{") && !fixed.MatchString(line) {
			found = append(found, line+"\n\tcould never gain a field: start it with the field _ struct{}")
		}
	}
	return found
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}

func TestTheAPIKeepsItsPromise(t *testing.T) {
	data, err := os.ReadFile("api.txt")
	if err != nil {
		t.Fatal(err)
	}
	var promised, exported []string
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			promised = append(promised, line)
		}
	}
	for _, p := range load(t, importable(t)) {
		exported = append(exported, listing(p)...)
	}

	for _, fault := range faults(exported) {
		t.Error(fault)
	}
	if broken := without(promised, exported); len(broken) > 0 {
		t.Errorf("what is exported is promised for ever, and this was removed or changed:\n\t%s\n"+
			"Users' code would break. Put it back, and add the new form beside it: a new function, field or optional interface.",
			strings.Join(broken, "\n\t"))
	}
	added := without(exported, promised)
	if len(added) == 0 {
		return
	}
	if !*add || t.Failed() {
		t.Fatalf("this is newly exported:\n\t%s\nUnexport it, or promise to keep it for ever with: go test ./internal/api -add", strings.Join(added, "\n\t"))
	}
	if err := os.WriteFile("api.txt", []byte(header+strings.Join(exported, "\n")+"\n"), 0o666); err != nil {
		t.Fatal(err)
	}
}

func listSource(t *testing.T, source string) []string {
	t.Helper()
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "p.go", "package p; "+source, 0)
	if err != nil {
		t.Fatal(err)
	}
	p, err := new(types.Config).Check(module+"p", files, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return listing(p)
}

func TestOnlyABreakingChangeLosesALine(t *testing.T) {
	for _, c := range []struct {
		before, after string
		breaks        bool
	}{
		{"func F(a int, f func(b int)) {}", "func F(x int, g func(y int)) {}", false},
		{"func F(int) {}", "func F(int, ...int) {}", true},
		{"func F() {}", "func f() {}", true},
		{"const C = 1", "const C = 2", true},
		{"type S struct{ _ struct{}; A int }", "type S struct{ _ struct{}; B, A int }", false},
		{"type S struct{ _ struct{}; A int }", "type S struct{ _ struct{}; A int64 }", true},
		{"type S struct{ _ struct{}; A int }", "type S struct{ _ struct{}; A int; b []int }", true},
		{"type S struct{ A int }", "type S struct{ A, B int }", true},
		{"type I interface{ M(a int) }", "type I interface{ M(b int) }", false},
		{"type I interface{ M() }", "type I interface{ M(); N() }", true},
		{"type T int; func (*T) M() {}", "type T int; func (T) M() {}", false},
		{"type T int; func (T) M() {}", "type T int; func (*T) M() {}", true},
	} {
		if lost := without(listSource(t, c.before), listSource(t, c.after)); len(lost) > 0 != c.breaks {
			t.Errorf("from %s to %s, the lines lost are %q", c.before, c.after, lost)
		}
	}
}

func TestFaultsAreFound(t *testing.T) {
	internal := types.NewNamed(types.NewTypeName(token.NoPos, types.NewPackage(module+"internal/q", "q"), "T", nil), types.Typ[types.Int], nil)
	for name, lines := range map[string][]string{
		"an internal type":   {"p: var V " + spell(internal)},
		"an unexported type": listSource(t, "type config int; type Option func(*config)"),
		"an unkeyed struct":  listSource(t, "type Options struct{ A int }"),
	} {
		if len(faults(lines)) != 1 {
			t.Errorf("%s: got %q", name, faults(lines))
		}
	}
}
