package settings

import (
	"cmp"
	"path"

	"github.com/tickshot/tickshot/internal/outcome"
	"github.com/tickshot/tickshot/internal/paths"
)

// Locate says where a test's golden folder is, for whoever accepts its candidates later.
func (s Settings) Locate(goldens string) outcome.GoldenFolder {
	return outcome.GoldenFolder{FromOut: between(s.Out, goldens), FromModule: path.Join(s.Package, between(cmp.Or(s.dir, "."), goldens))}
}

func between(base, target string) string {
	return paths.Between(paths.Resolve(base), paths.Resolve(target))
}
