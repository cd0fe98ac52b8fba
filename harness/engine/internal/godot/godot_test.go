package godot

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/internal/dev/testfiles"
)

func TestStaleAssets(t *testing.T) {
	// Godot 3.2.3 gave this name to the import of res://art/sprites.png.
	const imported = ".import/sprites.png-d131a8090ea32df3cff3aea1a1842224"
	for _, c := range []struct {
		name, file, text string
		stale            int
	}{
		{"up to date", "notes.txt", "x", 0},
		{"changed", "art/sprites.png", "other", 1},
		{"new", "jump.WAV", "x", 1},
		{"ignored", "drafts/a.png", "x", 0},
		{"import lost", imported + ".stex", "", 1},
	} {
		files := map[string]string{
			"art/sprites.png": "pixels", "drafts/.gdignore": "", imported + ".stex": "x",
			"art/sprites.png.import": "[deps]\ndest_files=[ \"res://" + imported + ".stex\" ]\n",
			imported + ".md5":        `source_md5="` + digest([]byte("pixels")) + `"`,
		}
		if files[c.file] = c.text; c.text == "" {
			delete(files, c.file)
		}
		if stale, err := (Importer{".import", []string{".png", ".wav"}}).Stale(testfiles.Folder(t, files)); err != nil || len(stale) != c.stale {
			t.Errorf("%s: %q are stale (%v)", c.name, stale, err)
		}
	}
}

func TestRewriteChangesOnlyCode(t *testing.T) {
	const scene = "[sub_resource]\nscript/source = \"func f():\n\tprint(\\\"now()\\\", %s())\n\"\n"
	files := map[string][2]string{
		"call.gd":    {"x = now() + now ()", "x = Clock.now() + Clock.now()"},
		"others.gd":  {"func now():\n\ta.now(); _now() # now()\n\t'now()'"},
		"long.gd":    {"\"\"\"\n\"now()\n\"\"\""},
		"scene.tscn": {fmt.Sprintf(scene, "now"), fmt.Sprintf(scene, "Clock.now")},
		"notes.txt":  {"now()"},
	}
	before := map[string]string{}
	for name, texts := range files {
		before[name] = texts[0]
	}
	dir := testfiles.Folder(t, before)
	scripts, err := ReadScripts(dir)
	if err != nil {
		t.Fatal(err)
	}
	if err := scripts.Rewrite([]Rule{Call("now", "Clock.now")}); err != nil {
		t.Fatal(err)
	}
	for name, texts := range files {
		if got, err := os.ReadFile(filepath.Join(dir, name)); err != nil || string(got) != cmp.Or(texts[1], texts[0]) {
			t.Errorf("%s became %q (%v)", name, got, err)
		}
	}
}

func TestRulesKnowThePlaceAndChooseTheirScripts(t *testing.T) {
	dir := t.TempDir()
	files := map[string][2]string{
		"a.gd":   {"# here\n\nhere", "# here\n\nres://a.gd:3"},
		"b.tscn": {"[x]\n\nscript/source = \"pass\nhere\"\n", "[x]\n\nscript/source = \"pass\nres://b.tscn:4\"\n"},
		"c.gd":   {"tool\nhere", "tool\nhere"},
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text[0]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	scripts, err := ReadScripts(dir)
	if err != nil {
		t.Fatal(err)
	}
	err = scripts.Rewrite([]Rule{{
		Find: regexp.MustCompile(`here`), At: func(place string) string { return place },
		If: func(code []byte) bool { return !strings.HasPrefix(string(code), "tool") },
	}})
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		if got, _ := os.ReadFile(filepath.Join(dir, name)); string(got) != text[1] {
			t.Errorf("%s became %q", name, got)
		}
	}
}
