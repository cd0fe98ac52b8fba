package main

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/golden"
	"github.com/tickshot/tickshot/internal/outcome"
)

func corpus(t *testing.T, folder string) string {
	t.Helper()
	root := os.Getenv("TICKSHOT_PNG_CORPUS")
	if root == "" {
		t.Skip("set TICKSHOT_PNG_CORPUS to a folder with pngsuite, pngsuite-corrupt and pairs to run this test")
	}
	dir, err := filepath.Abs(filepath.Join(root, folder))
	must(t, err)
	return dir
}

// expected returns the other columns of a folder's table, by its first.
func expected(t *testing.T, dir string) map[string][]string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, "expected.tsv"))
	must(t, err)
	table := map[string][]string{}
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		fields := strings.Fields(line)
		table[fields[0]] = fields[1:]
	}
	return table
}

// deepen returns straight 16-bit pixels, keeping the colour of transparent ones.
func deepen(img image.Image) *image.NRGBA64 {
	deep := image.NewNRGBA64(img.Bounds())
	for y := range deep.Rect.Dy() {
		for x := range deep.Rect.Dx() {
			if c, ok := img.At(x, y).(color.NRGBA); ok {
				deep.SetNRGBA64(x, y, color.NRGBA64{R: uint16(c.R) * 257, G: uint16(c.G) * 257, B: uint16(c.B) * 257, A: uint16(c.A) * 257})
			} else {
				deep.Set(x, y, img.At(x, y))
			}
		}
	}
	return deep
}

// Each file must equal a 16-bit copy whose pixels have the published digest, and
// differ from that copy once a single bit is changed.
func TestCorpusValidFiles(t *testing.T) {
	dir := corpus(t, "pngsuite")
	s := newSandbox(t, nil)
	for name, want := range expected(t, dir) {
		img, err := golden.ReadFile(filepath.Join(dir, name))
		must(t, err)
		deep := deepen(img)
		if got := fmt.Sprintf("%x", sha256.Sum256(deep.Pix)); got != want[2] {
			t.Errorf("%s has pixels %s, want %s", name, got, want[2])
		}
		s.write(files{"same/" + name: encode(deep, png.BestSpeed)})
		alpha := deep.Pix[len(deep.Pix)-2:]
		binary.BigEndian.PutUint16(alpha, binary.BigEndian.Uint16(alpha)^1)
		s.write(files{"nudged/" + name: encode(deep, png.BestSpeed)})
	}
	s.run(0, "diff", dir, dir).prints("161 files: 161 same\n")
	s.run(0, "diff", dir, "same").prints("161 files: 161 same\n")
	r := s.run(1, "diff", dir, "nudged")
	if got := strings.Count(r.stdout, ": 1 pixel changed, up to 1 level "); got != 161 {
		t.Errorf("one bit was found in %d files, want 161:\n%s", got, r.stdout)
	}
}

func TestCorpusInvalidFiles(t *testing.T) {
	dir := corpus(t, "pngsuite-corrupt")
	s := newSandbox(t, nil)
	r := s.run(2, "diff", dir, dir, "--json")
	for _, row := range r.rows() {
		s.write(files{"sound/" + row.Name: plain})
	}
	for _, other := range []string{dir, "sound"} {
		s.run(2, "diff", dir, other).says("14 files: 14 unreadable\n")
		s.run(2, "diff", other, dir).says("14 files: 14 unreadable\n")
	}
}

func TestCorpusPairs(t *testing.T) {
	dir := corpus(t, "pairs")
	table := expected(t, dir)
	rows := newSandbox(t, nil).run(1, "diff", filepath.Join(dir, "before"), filepath.Join(dir, "after"), "--json").rows()
	if len(rows) != 30 {
		t.Errorf("%d rows, want 30", len(rows))
	}
	for _, row := range rows {
		got := fmt.Sprint(row.Status, " ", row.Pixels, row.MaxLevel, row.Box[0], row.Box[1], row.Box[2], row.Box[3])
		want := strings.ReplaceAll(strings.Join(table[strings.TrimSuffix(row.Name, ".png")], " "), "-", "0")
		if got != want || row.Status == outcome.Resized && row.Size == row.GoldenSize {
			t.Errorf("%s is %s, want %s", row.Name, got, want)
		}
	}
}
