package atomicfile

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestWriteNeverAltersTheOldFile(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "made", "on demand")
	path, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	if err := Write(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	if err := os.Link(path, link); err != nil {
		t.Fatal(err)
	}
	if err := Write(path, []byte("new")); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{path: "new", link: "old"} {
		if got, err := os.ReadFile(name); string(got) != want {
			t.Errorf("%s holds %q (error %v), want %q", name, got, err, want)
		}
	}
}

func TestAFailedWriteLeavesNothingBehind(t *testing.T) {
	parent := t.TempDir()
	path := filepath.Join(parent, "folder")
	if err := os.Mkdir(path, 0o777); err != nil {
		t.Fatal(err)
	}
	if err := Write(path, nil); err == nil || strings.Contains(err.Error(), ".tmp") {
		t.Errorf("got %v, want an error that names only the target", err)
	}
	if entries, err := os.ReadDir(parent); len(entries) != 1 {
		t.Errorf("the folder has %v (error %v)", entries, err)
	}
}

func TestExplainGivesTheNextStep(t *testing.T) {
	for cause, want := range map[syscall.Errno]string{syscall.ENOSPC: "free some space", syscall.EROFS: "make the folder writable"} {
		if got := Explain("a.png", &fs.PathError{Path: "temp", Err: cause}).Error(); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
