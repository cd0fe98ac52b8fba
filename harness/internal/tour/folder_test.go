package tour

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/mod/module"
)

func folderOf(tours map[string]string) Folder {
	files := fstest.MapFS{}
	for name, text := range tours {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return Folder{FS: files, Dir: "playtests", Vocabulary: words}
}

func TestFilesLeavesOutWhatIsNoTour(t *testing.T) {
	got, err := folderOf(map[string]string{"b.tour": "", "web/a.TOUR": "", ".#b.tour": "", ".git/c.tour": "", "notes.txt": ""}).Files()
	if want := []string{"b.tour", "web/a.TOUR"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestAfterMistakes(t *testing.T) {
	f := folderOf(map[string]string{
		"a.tour": "after b\nload", "b.tour": "after a\nload", "self.tour": "after self\nload",
		"typo.tour": "after web/wlak\nload", "web/walk.tour": "press jmup", "reload.tour": "after web/walk\nload",
	})
	for file, want := range map[string]string{
		"a.tour":      "b.tour:1: tours wait for each other: a after b after a",
		"self.tour":   "self after self",
		"typo.tour":   `did you mean "web/walk"?`,
		"reload.tour": `walk.tour:1: unknown action "jmup"`,
		"gone.tour":   "gone.tour: cannot read the tour",
	} {
		if _, err := f.Load(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", file, err, want)
		}
	}
}

func TestTourNames(t *testing.T) {
	wants := map[string]string{
		"Menu.tour": "letter case from menu.tour", "menu.tour": "letter case from Menu.tour", "my tour.tour": "not safe", "web/ok.tour": "", "web.tour": "",
		"Deep/a.tour": "letter case", "deep/b.tour": "letter case from Deep/a.tour", "x.tour": "from x.TOUR", "x.TOUR": "from x.tour",
	}
	files := map[string]string{}
	for file := range wants {
		files[file] = "wait 1"
	}
	tours, err := folderOf(files).List()
	if err != nil {
		t.Fatal(err)
	}
	for file, want := range wants {
		if _, err := tours.Load(file); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", file, err, want)
		}
	}
}

func TestEveryNameThatIsTakenMayBeInAGoModule(t *testing.T) {
	names := []string{"aux", "COM1", "-", "_"}
	for r := range rune(0x3000) {
		names = append(names, "a"+string(r))
	}
	for _, name := range names {
		if err := module.CheckFilePath(name + "/" + name + ".png"); err != nil && CheckName("shot", name) == nil {
			t.Error(err)
		}
	}
}

// countingFS counts how often the folder is listed.
type countingFS struct {
	fs.FS
	listings int
}

func (c *countingFS) ReadDir(name string) ([]fs.DirEntry, error) {
	c.listings++
	return fs.ReadDir(c.FS, name)
}

func TestManyToursAreListedOnce(t *testing.T) {
	files := map[string]string{"first.tour": "save"}
	for i := range 10000 {
		files[fmt.Sprintf("t%d.tour", i)] = "after first\nload"
	}
	folder := folderOf(files)
	counter := &countingFS{FS: folder.FS}
	folder.FS = counter
	tours, err := folder.List()
	if err != nil || len(tours.Files) != len(files) {
		t.Fatal("not all are listed: ", err)
	}
	// Comparing a name with each of the others would split them all.
	if allocations := testing.AllocsPerRun(1, func() { _, _ = tours.Load("t0.tour") }); allocations > 1000 {
		t.Fatalf("one tour takes %v allocations", allocations)
	}
	for _, file := range tours.Files {
		if _, err := tours.Load(file); err != nil || counter.listings != 1 {
			t.Fatalf("at %s the folder has been listed %d times (%v)", file, counter.listings, err)
		}
	}
}

func TestLoadFileFindsItsFolder(t *testing.T) {
	web := filepath.Join(t.TempDir(), "playtests", "web")
	if err := os.MkdirAll(web, 0o777); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{"walk.tour": "save", "reload.tour": "after web/walk\nload"} {
		if err := os.WriteFile(filepath.Join(web, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(web)
	for _, file := range []string{"reload.tour", filepath.Join(web, "reload.tour")} {
		got, err := LoadFile(file, words)
		if err != nil || got.Name != "web/reload" || got.After[0].Tour.Name != "web/walk" {
			t.Errorf("%s: got %+v, %v", file, got, err)
		}
	}
}

func TestEveryVerbIsSortedAndDocumented(t *testing.T) {
	if !slices.IsSorted(builtIn()) {
		t.Error("the table of verbs is searched by halves, and is not sorted")
	}
	docs, err := os.ReadFile("../../../docs/tours.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, verb := range builtIn() {
		if !strings.Contains(string(docs), "`"+verb) {
			t.Errorf("docs/tours.md does not have %s", verb)
		}
	}
}
