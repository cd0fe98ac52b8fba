package ebitengine

import (
	"maps"
	"os/exec"
	"testing"

	"github.com/tickshot/tickshot/internal/dev/testfiles"
)

// files maps paths to their text.
type files map[string]string

func (f files) write(t *testing.T) string { return testfiles.Folder(t, f) }

// with adds files, and removes those whose text is empty.
func (f files) with(more files) files {
	all := maps.Clone(f)
	maps.Copy(all, more)
	maps.DeleteFunc(all, func(_, text string) bool { return text == "" })
	return all
}

func needGo(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("install Go: this test runs the go command")
	}
}
