package settings

import (
	"cmp"
	"path"
	"path/filepath"

	"github.com/tickshot/tickshot/internal/outcome"
)

// Locate says where a test's golden folder is, for whoever accepts its candidates later.
func (s Settings) Locate(goldens string) outcome.GoldenFolder {
	return outcome.GoldenFolder{FromOut: between(s.Out, goldens), FromModule: path.Join(s.Package, between(cmp.Or(s.dir, "."), goldens))}
}

func between(base, target string) string {
	base, target = Resolve(base), Resolve(target)
	if below, err := filepath.Rel(base, target); err == nil {
		target = below // there is no such path to another drive
	}
	return filepath.ToSlash(target)
}

// Resolve returns an absolute path without links, whose last parts need not exist.
func Resolve(name string) string {
	if absolute, err := filepath.Abs(name); err == nil {
		name = absolute
	}
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		return resolved
	}
	if parent := filepath.Dir(name); parent != name {
		return filepath.Join(Resolve(parent), filepath.Base(name))
	}
	return name
}
