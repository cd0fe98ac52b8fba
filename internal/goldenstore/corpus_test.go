package goldenstore_test

import (
	"crypto/sha256"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/internal/goldenstore"
	"github.com/tickshot/tickshot/internal/outcome"
)

func corpus(t *testing.T, folder string) string {
	t.Helper()
	root := os.Getenv("TICKSHOT_PNG_CORPUS")
	if root == "" {
		t.Skip("set TICKSHOT_PNG_CORPUS to a folder with pngsuite, pngsuite-corrupt and pairs to run this test")
	}
	return filepath.Join(root, folder)
}

func expectedRows(t *testing.T, dir string, count int) (rows [][]string) {
	t.Helper()
	for line := range strings.Lines(string(read(t, filepath.Join(dir, "expected.tsv")))) {
		rows = append(rows, strings.Fields(line))
	}
	if len(rows) != count+1 {
		t.Fatalf("%s lists %d files, want %d", dir, len(rows)-1, count)
	}
	return rows[1:]
}

func deepHash(img image.Image) string {
	if deep, ok := img.(*image.NRGBA64); ok {
		return fmt.Sprintf("%x", sha256.Sum256(deep.Pix))
	}
	var wide []byte
	for _, sample := range img.(*image.NRGBA).Pix {
		wide = append(wide, sample, sample)
	}
	return fmt.Sprintf("%x", sha256.Sum256(wide))
}

func TestCorpusValidFilesAreReadAndRewritten(t *testing.T) {
	dir := corpus(t, "pngsuite")
	for _, row := range expectedRows(t, dir, 161) {
		img, err := goldenstore.ReadFile(filepath.Join(dir, row[0]))
		if err != nil {
			t.Error(err)
			continue
		}
		again, err := goldenstore.Decode(encode(t, img))
		if err != nil || deepHash(img) != row[3] || deepHash(again) != row[3] {
			t.Errorf("%s: wrong pixels (error %v)", row[0], err)
		}
	}
}

func TestCorpusInvalidFilesAreRefused(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(corpus(t, "pngsuite-corrupt"), "*.png"))
	if err != nil || len(paths) != 14 {
		t.Fatalf("found %d files, want 14 (error %v)", len(paths), err)
	}
	for _, path := range paths {
		if _, err := goldenstore.ReadFile(path); err == nil {
			t.Errorf("%s was read", path)
		}
	}
}

func TestCorpusPairsAreMeasured(t *testing.T) {
	dir := corpus(t, "pairs")
	store := &goldenstore.Store{Dir: filepath.Join(dir, "before"), Out: t.TempDir()}
	for _, want := range expectedRows(t, dir, 30) {
		after, err := goldenstore.ReadFile(filepath.Join(dir, "after", want[0]+".png"))
		if err != nil {
			t.Fatal(err)
		}
		row := store.Begin().Image(want[0]+".png", after)
		got := string(row.Status) + " - - - - - -"
		switch row.Status {
		case outcome.Same:
			got = fmt.Sprintf("same %d %d - - - -", row.Pixels, row.MaxLevel)
		case outcome.Changed:
			got = fmt.Sprint("changed ", row.Pixels, row.MaxLevel, row.Box[0], row.Box[1], row.Box[2], row.Box[3])
		}
		if got != strings.Join(want[1:], " ") {
			t.Errorf("got %s, want %v", got, want)
		}
	}
}
