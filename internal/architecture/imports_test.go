package architecture

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
)

// layers are trees of packages, from the top. The deepest tree that holds a package places it.
var layers = [][]string{
	{"cmd", "docs", "examples", "harness/faults", "harness/engine/internal/scaffold/firefly", "internal/architecture", "internal/manual"},
	{"gallery"},
	{"harness/tourtest", "harness/player", "harness/engine"},
	{"internal/accept", "internal/ci", "internal/differ", "internal/portable", "internal/review", "internal/website"},
	{"harness/internal", "internal/shots"},
	{"internal/loopback", "internal/renderer", "internal/reports", "internal/result", "internal/roster", "internal/trace", "internal/wire"},
	{"harness"},
	{"golden"},
	{"internal/goldenstore", "internal/settings", "internal/turn"},
	{"raster"},
	{"sim"},
	{"internal/atomicfile", "internal/display", "internal/git", "internal/outcome", "internal/outdated", "internal/paths", "internal/pngcorpus", "internal/simd", "internal/spool", "internal/theme"},
}

// layerOf returns -1 for a package that has no place.
func layerOf(pkg string) int {
	layer, deepest := -1, ""
	for i, trees := range layers {
		for _, tree := range trees {
			if within(pkg, tree) && len(tree) > len(deepest) {
				layer, deepest = i, tree
			}
		}
	}
	return layer
}

func TestImportsPointDown(t *testing.T) {
	for _, file := range shipped(t) {
		layer := layerOf(file.pkg)
		if layer < 0 {
			t.Errorf("%s is in no layer: place it in this test and in docs/architecture.md", file.pkg)
		}
		for _, imported := range file.own {
			if below := layerOf(imported); below >= 0 && below < layer {
				t.Errorf("%s imports %s, which is in a higher layer", file.name, imported)
			}
		}
	}
}

func TestSimRasterAndGoldenStandAlone(t *testing.T) {
	imports := map[string][]string{}
	for _, file := range shipped(t) {
		imports[file.pkg] = append(imports[file.pkg], file.own...)
	}
	for pkg, allowed := range map[string][]string{
		"sim":    {"sim"},
		"raster": {"raster", "sim", "internal/display", "internal/simd"},
		"golden": {"golden", "internal/goldenstore", "internal/settings", "internal/outcome", "internal/atomicfile", "internal/outdated", "internal/paths", "internal/simd", "internal/spool", "internal/turn"},
	} {
		reached := []string{pkg}
		for i := 0; i < len(reached); i++ {
			for _, imported := range imports[reached[i]] {
				if !within(imported, allowed...) {
					t.Errorf("%s needs %s, through %s", pkg, imported, reached[i])
				} else if !slices.Contains(reached, imported) {
					reached = append(reached, imported)
				}
			}
		}
		if len(reached) == 1 {
			t.Errorf("found none of the imports of %s", pkg)
		}
	}
}

// Importing goldie registers -update, and a program that has its own then panics.
func TestOnlyTourtestImportsGoldie(t *testing.T) {
	var importers []string
	for _, file := range sources(t) {
		if slices.ContainsFunc(file.foreign, func(pkg string) bool { return within(pkg, "github.com/sebdah/goldie") }) {
			importers = append(importers, file.pkg)
		}
		if !file.test && slices.Contains(file.own, "harness/tourtest") {
			t.Errorf("%s imports tourtest, and so goldie, outside a test", file.name)
		}
	}
	if !slices.Equal(slices.Compact(importers), []string{"harness/tourtest"}) {
		t.Errorf("goldie is imported by %v", importers)
	}
}

func TestEbitengineIsNotInTheRootModule(t *testing.T) {
	isEbitengine := func(text string) bool {
		return strings.Contains(text, "github.com/hajimehoshi/") || strings.Contains(text, "github.com/ebitengine/")
	}
	for _, file := range sources(t) {
		if slices.ContainsFunc(file.foreign, isEbitengine) {
			t.Errorf("%s imports Ebitengine", file.name)
		}
	}
	if data, err := fs.ReadFile(root, "go.mod"); err != nil || isEbitengine(string(data)) {
		t.Errorf("go.mod requires Ebitengine, or cannot be read (%v)", err)
	}
}
