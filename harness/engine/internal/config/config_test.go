package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/harness/internal/checks"
	"github.com/tickshot/tickshot/harness/internal/tour"
	"github.com/tickshot/tickshot/internal/store"
)

func load(t *testing.T, dir, text string) (*Config, error) {
	if err := os.WriteFile(filepath.Join(dir, File), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return Load(dir, []string{"godot3", "love"})
}

func TestTheFrozenSampleReadsTheSameHoweverItWasSaved(t *testing.T) {
	data, err := os.ReadFile("testdata/format1.toml")
	if err != nil {
		t.Fatal(err)
	}
	sample, dir := string(data), t.TempDir()
	want := &Config{
		Dir: dir, Name: "cave", Engine: "love", Game: filepath.Join(dir, "../src"), Program: "love-11", Args: []string{"--level", "deep cave"},
		Tours: filepath.Join(dir, "tests/tours"), Goldens: filepath.Join(dir, "tests/golden"), Rate: 30,
		Boot: 90 * time.Second, Reply: 2500 * time.Millisecond, Actions: map[string]string{"jump": "key:space"},
		Passes: []harness.Pass{harness.Monitor(), harness.Phone(), {Name: "640x360", Width: 640, Height: 360, Scale: 1}},
		Limits: harness.Limits{
			TextPoints: 8, TouchTextPoints: 10, Contrast: 1.5, LargeContrast: 3, LargeTextPoints: 18, CoveredPercent: 10, TargetPoints: 40, SubjectPixels: 12,
		},
		Tolerance: store.Tolerance{Level: 1, Pixels: 30},
	}
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"as it is": sample, "byte-order mark": "\ufeff" + sample, "UTF-16": wide,
		"CRLF":        strings.ReplaceAll(sample, "\n", "\r\n"),
		"CR":          strings.ReplaceAll(sample, "\n", "\r"),
		"letter case": strings.NewReplacer(`"love"`, `"LOVE"`, "phone", "Phone", "640x", "640X").Replace(sample),
		"30.0 for 30": strings.ReplaceAll(sample, "= 30", "= 30.0"),
		"backslashes": strings.Replace(sample, `"tests/tours"`, `'tests\tours'`, 1),
	} {
		if got, err := load(t, dir, text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v (%v)\nwant %+v", name, got, err, want)
		}
	}
}

const least = "format = 1\nname = \"cave\"\nengine = \"love\"\n"

func TestDefaultsAndOddLettersInAPath(t *testing.T) {
	dir := t.TempDir()
	limits := checks.Defaults()
	limits.Contrast, limits.CoveredPercent = 1.5, 10
	c, err := load(t, dir, least+"game = \"Ada’s game\"\n")
	if err != nil || c.Game != filepath.Join(dir, "Ada’s game") || c.Goldens != filepath.Join(dir, "playtests", "golden") ||
		len(c.Passes) != 1 || c.Passes[0] != harness.Monitor() || c.Limits != limits || c.Reply != 20*time.Second {
		t.Errorf("got %+v (%v)", c, err)
	}
}

func TestEnumsAreListsOrTables(t *testing.T) {
	c, err := load(t, t.TempDir(), least+"[enums]\nPlayer.state = ['idle', 'run']\n'bats.*.mood' = { calm = 1, cross = 4 }\n[actions]\nhash = 'jump'")
	want := tour.Enums{"Player.state": {"idle": 0, "run": 1}, "bats.*.mood": {"calm": 1, "cross": 4}}
	if err != nil || !reflect.DeepEqual(c.Enums, want) {
		t.Errorf("got %+v (%v)", c, err)
	}
}

func TestMistakesNameTheirPlaceAndFix(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "format = 1",
		least + "checks_off = ['ovrlap']":       `unknown check "ovrlap" (did you mean "overlap"?)`,
		least + "hash = ['a..b']":               "which is no field",
		least + "gamepads = 5":                  "from 0 to 4",
		least + "enums.a.b = ['x', 'x']":        `in enums.a.b, "x" is listed twice`,
		least + "enums.a = 3":                   "enums.a must be a list of names",
		"format = 2\nnew = true":                "has format 2, and this tickshot knows format 1 (upgrade tickshot)",
		"f\x00o\x00":                            "UTF-16 without a byte-order mark",
		"format = 1\nname = 'a b'":              `game name "a b"`,
		"format = 1\nengine = 'luve'":           `unknown engine "luve" (the engines are "godot3", "love", "custom")`,
		"format = '1'\nengine = 'love'":         ":1: this is the wrong kind of value",
		least + "game = “src”":                  `(the line has a curly quote, “; type " in its place)`,
		least + "game = \"src”":                 "the line has a curly quote, ”",
		least + "game\u00a0= 'src'":             "the line has U+00A0",
		least + "rate = 0":                      "rate must be a number from 1",
		"format = 1\nengine = 'custom'":         "needs the command",
		least + "package = 'cmd/x'":             "package is only for",
		least + "command = ['x']":               "command is only for",
		least + "toures = 'x'":                  `:4: unknown key "toures" (did you mean "tours"?)`,
		least + "[limit]\ntext_points = 3":      `:4: unknown key "limit" (did you mean "limits"?)`,
		least + "[limits]\n\ntext_pints = 3":    `:6: unknown key "text_pints" (did you mean "text_points"?)`,
		least + "limits = {text_points = -1}":   "limits.text_points must be a number from 0 to",
		least + "limits = {glare = 3}":          `unknown key "glare"`,
		least + "[actions]\nrate = 30":          `unknown key "rate" here (move it above the first [table])`,
		least + "level = 1":                     "move it below [tolerance]",
		least + "tolerance = 1":                 "a table's keys go below",
		least + "[deadlines]\nboot = '60s'":     ":5: this is the wrong kind",
		least + "[deadlines]\nboot = nan":       "deadlines.boot must be a number",
		least + "rate = 59.9":                   "whole number",
		least + "args = '--fast'":               `a list is ["a", "b"]`,
		least + "passes = []":                   "there are no passes",
		least + "passes = ['phnoe']":            `did you mean "phone"?`,
		least + "passes = ['9000x10']":          "too large",
		least + "passes = ['phone', 'phone']":   "listed twice",
		least + "game = src":                    "put a text in quotes",
		least + `game = "C:\Games"`:             "single quotes",
		least + `game = "C:\temp\new"`:          "single quotes",
		least + "game = \"caf\xe9\"":            "game is not valid UTF-8",
		least + "name = 'again'":                ":4: ",
		least + "[[actions]]\njump = 'key:tab'": ":4: ",
	} {
		if _, err := load(t, t.TempDir(), text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestAnActionsAccentsAreReadAsInATour(t *testing.T) {
	c, err := load(t, t.TempDir(), least+"[actions]\n'e\u0301lan' = 'key:e'")
	if err != nil || c.Actions["\u00e9lan"] != "key:e" {
		t.Errorf("got %+v (%v)", c, err)
	}
}

func TestLimits(t *testing.T) {
	if _, err := load(t, t.TempDir(), least+strings.Repeat("#\n", maxLines-2)); err == nil || !strings.Contains(err.Error(), "more than 1000 lines") {
		t.Errorf("got %v", err)
	}
	full := least + strings.Repeat("#", maxBytes-len(least))
	if _, err := load(t, t.TempDir(), full); err != nil {
		t.Error(err)
	}
	if _, err := load(t, t.TempDir(), full+"#"); err == nil || !strings.Contains(err.Error(), "larger than 64 KiB") {
		t.Errorf("got %v", err)
	}
}

func FuzzSettings(f *testing.F) {
	sample, err := os.ReadFile("testdata/format1.toml")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(sample)
	f.Add([]byte("\ufeffformat\u00a0= 1\r\nname = “cave”\rengine = 'custom'\ncommand = ['./x']\nlimits = {text_points = 3}\n[[actions]]"))
	f.Fuzz(func(t *testing.T, data []byte) {
		d, err := decode(File, data)
		if err != nil {
			if !strings.HasPrefix(err.Error(), File) {
				t.Errorf("%q does not name the file", err)
			}
			return
		}
		if c, err := d.resolve("game", []string{"love"}); err == nil && (c.Name == "" || c.Engine == "" || len(c.Passes) == 0 || c.Reply <= 0) {
			t.Errorf("%+v passes for settings", c)
		}
	})
}

func TestAPassMayChooseALanguage(t *testing.T) {
	c, err := load(t, t.TempDir(), least+`passes = ["64x36", "64x36-PT-br"]`)
	if want := (harness.Pass{Name: "64x36-pt_BR", Width: 64, Height: 36, Scale: 1, Language: "pt_BR"}); err != nil || c.Passes[1] != want {
		t.Fatalf("got %+v (%v)", c, err)
	}
	if _, err := load(t, t.TempDir(), least+`passes = ["phone-French"]`); err == nil || !strings.Contains(err.Error(), "not the code of a language") {
		t.Errorf("got %v", err)
	}
}
