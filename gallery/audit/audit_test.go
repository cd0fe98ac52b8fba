// Package audit_test checks the gallery itself, more slowly than go test
// ./gallery does and without the golden store.
package audit_test

import (
	"bytes"
	"crypto/sha256"
	"image"
	"image/draw"
	"image/png"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/gallery"
	"github.com/tickshot/tickshot/harness"
	_ "github.com/tickshot/tickshot/harness/player" // sets shots.Play
	"github.com/tickshot/tickshot/internal/shots"
)

const goldens = "../testdata/golden"

// filesIn returns the files below dir that have an extension, without it, and their size.
func filesIn(t *testing.T, dir, extension string) (names []string, size int64) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.HasSuffix(name, extension) {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			names, size = append(names, strings.TrimSuffix(name, extension)), size+info.Size()
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names, size
}

func decode(t *testing.T, name string) *image.NRGBA {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(goldens, name))
	if err != nil {
		t.Fatal(err)
	}
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	if rgb, ok := img.(*image.RGBA); ok && rgb.Opaque() {
		return (*image.NRGBA)(rgb)
	}
	straight := image.NewNRGBA(img.Bounds())
	draw.Draw(straight, straight.Rect, img, image.Point{}, draw.Src)
	return straight
}

// A tally adds up what the tours do.
type tally struct {
	tours, toursWithShots, runs int
	played                      shots.Played
	pictures                    map[image.Point]int
	shots                       map[[sha256.Size]byte]string // by their pixels
}

// play compares each fresh frame of a run with its golden, and returns how many shots it took.
func (all *tally) play(t *testing.T, game harness.Game, tour string, pass harness.Pass) (taken int, played shots.Played) {
	t.Helper()
	fresh := map[string]*image.NRGBA{}
	played, err := shots.Play(game, filepath.Join("..", game.Name, "playtests", tour+".tour"), pass, func(file string, img *image.NRGBA) {
		fresh[path.Join(game.Name, tour, pass.Name, file)] = &image.NRGBA{Pix: bytes.Clone(img.Pix), Rect: img.Rect}
	})
	if err != nil {
		t.Fatal(err)
	}
	all.runs++
	for name, img := range fresh {
		if golden := decode(t, name); golden.Rect != img.Rect || !bytes.Equal(golden.Pix, img.Pix) {
			t.Errorf("%s does not have the pixels of a fresh frame", name)
		}
		if all.pictures[img.Rect.Max]++; strings.Contains(name, ".without-") {
			continue
		}
		digest := sha256.Sum256(img.Pix)
		if other, seen := all.shots[digest]; seen {
			t.Errorf("%s and %s are the same picture", name, other)
		}
		all.shots[digest] = name
		taken++
	}
	return taken, played
}

func TestEveryGoldenDecodesToAFreshFrame(t *testing.T) {
	all := tally{pictures: map[image.Point]int{}, shots: map[[sha256.Size]byte]string{}}
	for _, game := range gallery.Games() {
		tours, _ := filesIn(t, filepath.Join("..", game.Name, "playtests"), ".tour")
		gameShots := 0
		for _, tour := range tours {
			taken, played := all.play(t, game, tour, harness.Monitor())
			if all.tours++; taken > 0 {
				all.toursWithShots++
				all.play(t, game, tour, harness.Phone())
			}
			gameShots += taken
			all.played.Ticks += played.Ticks
			all.played.Idle += played.Idle
			t.Logf("%s/%s: %d ticks, %d idle, %d shots", game.Name, tour, played.Ticks, played.Idle, taken)
		}
		if gameShots < 3 {
			t.Errorf("%s has %d shots, and needs 3", game.Name, gameShots)
		}
	}

	stored, _ := filesIn(t, goldens, ".png")
	_, size := filesIn(t, goldens, "")
	t.Logf("%d ticks, %d idle; %d shots a pass; %.1f MB", all.played.Ticks, all.played.Idle, len(all.shots)/2, float64(size)/1e6)
	// The README and the performance page quote these.
	for what, holds := range map[string]bool{
		"8 games":                       len(gallery.Games()) == 8,
		"26 tours, 12 with shots":       all.tours == 26 && all.toursWithShots == 12,
		"38 runs":                       all.runs == 38,
		"272 PNGs, 136 at each size":    len(stored) == 272 && all.pictures[image.Pt(1280, 720)] == 136 && all.pictures[image.Pt(1920, 1080)] == 136,
		"45 shots a pass or more":       len(all.shots) >= 2*45,
		"40,000 ticks or more":          all.played.Ticks >= 40_000,
		"at most a quarter of it idle":  4*all.played.Idle <= all.played.Ticks,
		"at most 60 MB of golden files": size <= 60e6,
	} {
		if !holds {
			t.Errorf("the gallery should have %s; it has %d tours, %d with shots, and pictures %v", what, all.tours, all.toursWithShots, all.pictures)
		}
	}
}
