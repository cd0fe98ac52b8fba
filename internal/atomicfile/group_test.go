package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/tickshot/tickshot/internal/paths"
)

func onSync(t *testing.T, sync func(*os.File) error) {
	was := syncFile
	t.Cleanup(func() { syncFile = was })
	syncFile = sync
}

func TestContentsAreSyncedBeforeTheRenameAndFoldersAfter(t *testing.T) {
	t.Chdir(t.TempDir())
	var before, after []string
	onSync(t, func(file *os.File) error {
		if paths.Exists("a/b/first") {
			after = append(after, filepath.ToSlash(file.Name()))
		} else {
			data, _ := os.ReadFile(file.Name())
			before = append(before, string(data))
		}
		return file.Sync()
	})
	var group Group
	if err := errors.Join(group.Add("a/b/first", []byte("1")), group.Add("a/second", []byte("2"))); err != nil {
		t.Fatal(err)
	}
	if replaced, err := group.Commit(); replaced != 2 || err != nil {
		t.Fatalf("%d were replaced (%v)", replaced, err)
	}
	folders := []string{".", "a", "a/b"}
	if runtime.GOOS == "windows" {
		folders = nil
	}
	if slices.Sort(after); !slices.Equal(before, []string{"1", "2"}) || !slices.Equal(after, folders) {
		t.Errorf("synced %q before the renames, and %q after", before, after)
	}
}

func TestAFailedSyncIsAnErrorUnlessTheDiskHasNone(t *testing.T) {
	for cause, files := range map[error]int{syscall.EIO: 0, syscall.EINVAL: 1, errors.ErrUnsupported: 1} {
		onSync(t, func(*os.File) error { return cause })
		var group Group
		dir := t.TempDir()
		err := group.Add(filepath.Join(dir, "file"), nil)
		if err == nil {
			_, err = group.Commit()
		}
		if left, _ := os.ReadDir(dir); len(left) != files || (err == nil) != (files == 1) {
			t.Errorf("%v: got %v, and the files %v", cause, err, left)
		}
	}
}

func TestRemoveTakesNoFolder(t *testing.T) {
	dir := t.TempDir()
	if err := Remove(dir); err == nil || !paths.IsFolder(dir) {
		t.Errorf("got %v", err)
	}
}

// Only Windows minds, and .ci/wine runs this there.
func TestAFileThatIsBrieflyHeldIsReplacedAndRemoved(t *testing.T) {
	path := filepath.Join(t.TempDir(), "report.html")
	if err := Write(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	for _, change := range []func() error{func() error { return Write(path, []byte("new")) }, func() error { return Remove(path) }} {
		reader, err := os.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		time.AfterFunc(100*time.Millisecond, func() { _ = reader.Close() })
		if err := change(); err != nil {
			t.Error(err)
		}
	}
	if paths.Exists(path) {
		t.Error("the file is still there")
	}
}

// BenchmarkGroup writes a run's goldens, eight files of 64 KiB, with and without syncing.
func BenchmarkGroup(b *testing.B) {
	defer func(old func(*os.File) error) { syncFile = old }(syncFile)
	data := make([]byte, 64<<10)
	for name, sync := range map[string]func(*os.File) error{"synced": syncFile, "unsynced": func(*os.File) error { return nil }} {
		b.Run(name, func(b *testing.B) {
			syncFile = sync
			dir := b.TempDir()
			for b.Loop() {
				var group Group
				var err error
				for _, file := range "abcdefgh" {
					err = errors.Join(err, group.Add(filepath.Join(dir, string(file)), data))
				}
				if _, late := group.Commit(); err != nil || late != nil {
					b.Fatal(err, late)
				}
			}
		})
	}
}
