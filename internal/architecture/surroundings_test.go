package architecture

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
	"testing"
)

// entryPoints may read flags and the environment. Package settings does so on
// their behalf, and the fake engine is a program of its own.
var entryPoints = []string{
	"cmd/tickshot", "golden", "harness/engine", "harness/player", "harness/tourtest",
	"internal/settings", "harness/engine/internal/fake",
}

// exceptions ask where the machine keeps something, or serve tests alone.
var exceptions = map[string][]string{
	"harness/engine/internal/love":     {`os.Getenv("ProgramFiles")`},
	"harness/engine/internal/process":  {`os.Getenv("DISPLAY")`, `os.Getenv("XAUTHORITY")`},
	"harness/engine/internal/scaffold": {`os.Getenv("GOWORK")`},
	"internal/loopback":                {`os.Getenv("BROWSER")`},
	"internal/pngcorpus":               {`os.Getenv("TICKSHOT_PNG_CORPUS")`},
}

var readers = []string{"os.Args", "os.Environ", "os.ExpandEnv", "os.Getenv", "os.LookupEnv", "syscall.Environ", "syscall.Getenv", "settings.Read", "settings.ReadProject"}

func TestOnlyEntryPointsReadFlagsOrTheEnvironment(t *testing.T) {
	for _, file := range shipped(t) {
		if slices.Contains(entryPoints, file.pkg) {
			continue
		}
		for _, imported := range file.foreign {
			if imported == "flag" || strings.HasPrefix(imported, "github.com/spf13/") {
				t.Errorf("%s imports %s: have an entry point pass it the value", file.name, imported)
			}
		}
		ast.Inspect(file.syntax, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.CallExpr:
				return !slices.Contains(exceptions[file.pkg], types.ExprString(node))
			case *ast.SelectorExpr:
				if name := types.ExprString(node); slices.Contains(readers, name) {
					t.Errorf("%s uses %s: have an entry point pass it the value", file.name, name)
				}
			}
			return true
		})
	}
}
