package godot

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/tickshot/tickshot/harness/engine/internal/adapter/adaptertest"
	"github.com/tickshot/tickshot/internal/dev/testfiles"
	"github.com/tickshot/tickshot/internal/paths"
)

func TestImportsAreKept(t *testing.T) {
	game := testfiles.Folder(t, map[string]string{ProjectFile: "own", "a.glb": "model", "a.gd": "extends Node", ".godot/theirs": ""})
	site := adaptertest.Site(t, game)
	put := func(dir, name, text string) {
		t.Helper()
		file := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.RemoveAll(file), os.WriteFile(file, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	check := func(after string, wantImport bool, failure error) (dir string) {
		t.Helper()
		imported := false
		dir, err := Import(t.Context(), site, Program{}, ".godot", func(dir string) error {
			if imported = true; paths.Exists(dir, "a.glb") {
				for _, name := range []string{".godot/a.scn", "a.glb.import", "a_skin.png", "a_skin.png.import", ProjectFile} {
					put(dir, name, "the editor's")
				}
			}
			return failure
		})
		if imported != wantImport || !errors.Is(err, failure) {
			t.Fatalf("after %s: imported is %t (%v)", after, imported, err)
		}
		return dir
	}

	check("a fresh checkout", true, errors.New("interrupted"))
	dir := check("a failure", true, nil)
	if text, _ := os.ReadFile(filepath.Join(dir, ProjectFile)); string(text) != "own" || paths.Exists(dir, ".godot/theirs") {
		t.Errorf("the copy has the settings %q, or the user's own imports", text)
	}
	put(game, "a.gd", "extends Node2D")
	check("an edit of a script", false, nil)
	for _, name := range []string{".godot/a.scn", "a.glb.import", "a_skin.png", "a_skin.png.import"} {
		if !paths.Exists(dir, name) || paths.Exists(game, name) {
			t.Errorf("%s is lost, or is in the game's own folder", name)
		}
	}
	put(game, "a.gd", "class_name A")
	check("a new class", true, nil)
	put(game, "a.glb", "another model")
	check("a change to an asset", true, nil)
	put(game, "map.json.import", "a plugin's")
	put(game, "map.json", "1")
	check("a new text that is imported", true, nil)
	put(game, "map.json", "2")
	check("a change to that text", true, nil)
	if err := os.Remove(filepath.Join(game, "a.glb")); err != nil {
		t.Fatal(err)
	}
	if check("the removal of an asset", true, nil); paths.Exists(dir, "a.glb.import") {
		t.Error("the game could still load an asset that is gone")
	}
}

func TestChoose(t *testing.T) {
	for _, c := range [][3]string{ // wanted, installed, chosen
		{"4.4", "", "4.4"}, {"4.4", "4.4.1", "4.4.1"}, {"4.4", "4.6.3", "4.4"}, {"4.10", "4.6.3", "4.10"},
		{"", "", "3.6"}, {"", "3.2.3", "3.2.3"}, {"3.4.5", "3.2.3", "3.4.5"}, {"3.4.5", "3.6", "3.6"},
	} {
		if got := choose(ParseVersion(c[0]), ParseVersion(c[1])).String(); got != c[2] {
			t.Errorf("%q gives %s", c, got)
		}
	}
}
