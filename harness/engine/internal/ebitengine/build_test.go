package ebitengine

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/harness/engine/internal/adapter/adaptertest"
)

// standIn is a module with just enough of an Ebitengine to be copied. The real ones are built by the slow tests.
var standIn = files{
	"go.mod":              "module game\ngo 1.21\nrequire " + enginePath + " v2.10.0\nreplace " + enginePath + " => ./engine\n",
	"engine/go.mod":       "module " + enginePath + "\ngo 1.21\n",
	"engine/gameforui.go": "package ebiten\nfunc newGameForUI(game any) {}\n",
}

const emptyGame = "package main\nimport _ \"" + enginePath + "\"\nfunc main() {}\n"

func nothingMore(string) bool { return false }

// None of these gets as far as compiling.
func TestPrepareSaysWhatToDo(t *testing.T) {
	needGo(t)
	const unknown = "package ebiten\n"
	for _, test := range []struct {
		name, program string
		files         files
		want          []string
	}{
		{"no go", "no-such-go", files{"main.go": emptyGame}, []string{"install Go", "no-such-go"}},
		{"no module", "", files{"main.go": emptyGame, "go.mod": ""}, []string{"not in a Go module", "set game"}},
		{"not required", "", files{"main.go": emptyGame, "go.mod": "module game\ngo 1.25.0\n"}, []string{"cannot load Ebitengine", "go mod tidy"}},
		{"syntax error", "", files{"main.go": "packag main\n"}, []string{"does not compile", "main.go:1"}},
		{"no game", "", files{"lib.go": "package lib\n"}, []string{"no program", "set game"}},
		{"two games", "", files{"a/main.go": emptyGame, "b/main.go": emptyGame}, []string{"2 programs", "set package", "\n  a\n  b"}},
		{"missing module", "", files{"main.go": "package main\nimport _ \"example.com/moth\"\n"}, []string{"is missing", "go mod tidy", "example.com/moth"}},
		{"a fork", "", files{"engine/gameforui.go": unknown}, []string{"cannot play this copy", "has no function newGameForUI"}},
		{"too new", "", files{"engine/gameforui.go": unknown, "go.mod": strings.Replace(standIn["go.mod"], "v2.10.0", "v2.14.1", 1)}, []string{"tickshot needs updating for Ebitengine v2.14.1"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Setenv("GOPROXY", "off")
			site := adaptertest.Site(t, standIn.with(test.files).write(t))
			site.Program = test.program
			_, err := Engine{}.Prepare(t.Context(), site)
			for _, want := range test.want {
				if err == nil || !strings.Contains(err.Error(), want) {
					t.Errorf("got %v, want an error with %q", err, want)
				}
			}
		})
	}
}

func TestSettingsChooseAmongPrograms(t *testing.T) {
	needGo(t)
	w, err := openWorkspace(t.Context(), adaptertest.Site(t, standIn.with(files{"a/main.go": emptyGame, "b/main.go": emptyGame}).write(t)), nothingMore)
	if err != nil {
		t.Fatal(err)
	}
	w.site.Package = "b"
	if dir, err := w.findGame(t.Context()); dir != filepath.Join(w.dir, "b") {
		t.Errorf("got %q, %v", dir, err)
	}
	w.site.Package = "c"
	if _, err := w.findGame(t.Context()); err == nil || !strings.Contains(err.Error(), "correct package") {
		t.Errorf("got %v", err)
	}
}

func TestWorkspaceFindsModulesWhereTheGameDoes(t *testing.T) {
	needGo(t)
	const game = "package main\nimport (\n_ \"example.com/art\"\n_ \"" + enginePath + "\"\n)\nfunc main() {}\n"
	const requires = "module game\ngo 1.21\nrequire example.com/art v1.0.0\nrequire " + enginePath + " v2.10.0\n"
	art := files{"main.go": game, "art/go.mod": "module example.com/art\n", "art/art.go": "package art // ours\n"}
	for name, more := range map[string]files{
		"replaced":       art.with(files{"go.mod": requires + "replace example.com/art => ./art\nreplace " + enginePath + " v2.10.0 => ./engine\n// replace " + enginePath + " => ./nowhere\n"}),
		"in a workspace": art.with(files{"go.mod": strings.Replace(requires, "require example.com/art v1.0.0\n", "", 1), "go.work": "go 1.21\nuse .\nuse ./art\nreplace " + enginePath + " => ./engine\n"}),
		"vendored": {
			"main.go": game, "go.mod": requires, "vendor/example.com/art/art.go": "package art // ours\n",
			"vendor/" + enginePath + "/gameforui.go": standIn["engine/gameforui.go"],
			"vendor/modules.txt":                     "# example.com/art v1.0.0\n## explicit\nexample.com/art\n# " + enginePath + " v2.10.0\n## explicit; go 1.21\n" + enginePath + "\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("GOPROXY", "off")
			t.Setenv("GOFLAGS", "")
			site := adaptertest.Site(t, standIn.with(more).write(t))
			w, err := openWorkspace(t.Context(), site, nothingMore)
			if err != nil {
				t.Fatal(err)
			}
			packages, err := w.list(t.Context(), w.tool, w.dir, "example.com/art", enginePath)
			if err != nil {
				t.Fatal(err)
			}
			if text, _ := os.ReadFile(filepath.Join(packages[0].Dir, "art.go")); !strings.Contains(string(text), "ours") || packages[1].Dir != w.in("engine") {
				t.Errorf("got %+v", packages)
			}
		})
	}
}

func TestEditsFitThisGo(t *testing.T) {
	needGo(t)
	w, err := openWorkspace(t.Context(), adaptertest.Site(t, standIn.write(t)), nothingMore)
	if err != nil {
		t.Fatal(err)
	}
	for name := range stdlibEdits {
		before, _ := os.ReadFile(filepath.Join(w.env.GOROOT, "src", name))
		after, _ := os.ReadFile(w.in("stdlib", name))
		if string(before) == string(after) || strings.Count(string(before), "\n") != strings.Count(string(after), "\n") {
			t.Errorf("%s of %s is unchanged, or its lines have moved", name, runtime.Version())
		}
	}
}

func TestToolchainInModuleCacheIsChangedThroughALink(t *testing.T) {
	needGo(t)
	site := adaptertest.Site(t, standIn.write(t))
	tool, _ := findGo(site)
	env, err := tool.environment(t.Context(), site.Game)
	if err != nil {
		t.Fatal(err)
	}
	cache := t.TempDir()
	if err := linkOrCopy(env.GOROOT, filepath.Join(cache, "toolchain")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("GOMODCACHE", cache)
	t.Setenv("GOROOT", filepath.Join(cache, "toolchain"))
	w, err := openWorkspace(t.Context(), site, nothingMore)
	if err != nil {
		t.Fatal(err)
	}
	if packages, err := w.list(t.Context(), w.tool, w.dir, "time"); err != nil || packages[0].Dir != w.in("goroot", "src", "time") {
		t.Errorf("got %+v and %v", packages, err)
	}
}
