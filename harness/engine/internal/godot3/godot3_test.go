package godot3

import (
	"context"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/harness/engine/internal/adapter"
	"github.com/tickshot/tickshot/harness/engine/internal/godot"
	"github.com/tickshot/tickshot/harness/internal/driver/remote/process"
	"github.com/tickshot/tickshot/internal/dev/testfiles"
)

func TestRecognise(t *testing.T) {
	got, err := Engine{}.Recognise("testdata/lab")
	if want := (&adapter.Project{Title: "Lab", Width: 400, Height: 300, Actions: []string{"fire"}}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the lab is %+v, %v", got, err)
	}
	if got, err := (Engine{}).Recognise(t.TempDir()); got != nil || err != nil {
		t.Errorf("an empty folder is %+v, %v", got, err)
	}
	if got, err := (Engine{}).Recognise(testfiles.Folder(t, map[string]string{godot.ProjectFile: "\ufeffconfig_version=5\r\n"})); got != nil || err != nil {
		t.Errorf("a Godot 4 project is %+v, %v", got, err)
	}
}

func TestPrepareRefuses(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	playable := map[string]string{godot.ProjectFile: "[application]\nrun/main_scene=\"res://a.tscn\"\n"}
	for want, files := range map[string]map[string]string{
		"has no project.godot": nil,
		"no main scene":        {godot.ProjectFile: ""},
		"is Godot 4.3.stable, and the project is for Godot 3": playable,
		`set engine = "godot4"`:                               {godot.ProjectFile: "config_version=5"},
	} {
		_, err := Engine{}.Prepare(t.Context(), adapter.Site{
			Game: testfiles.Folder(t, files), Scratch: t.TempDir(), Program: self,
			Run: func(context.Context, process.Command) (string, error) { return "4.3.stable", nil },
		})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSeedScript(t *testing.T) {
	const next = "(TickshotAdapter.next_seed())"
	for before, after := range map[string]string{
		"\trandomize()\n":                 "\tseed" + next + "\n",
		"dice.randomize( ) # it's":        "dice.set_seed" + next + " # it's",
		`print("#\""); randomize()`:       `print("#\""); seed` + next,
		`"randomize()" # randomize()`:     "",
		"\"\"\"\n\"randomize()\n\"\"\"":   "",
		"_randomize(); randomize_board()": "",
	} {
		if after == "" {
			after = before
		}
		if got := string(godot.Rewrite([]byte(before), rules(godot.Scripts{}, new(places)))); got != after {
			t.Errorf("%q became %q", before, got)
		}
	}
	const own = "func randomize():\n\tboard.randomize()"
	game, err := godot.ReadScripts(testfiles.Folder(t, map[string]string{"board.gd": own}))
	if err != nil {
		t.Fatal(err)
	}
	if got := string(godot.Rewrite([]byte(own), rules(game, new(places)))); got != own {
		t.Errorf("a game's own method became %q", got)
	}
}

func TestRules(t *testing.T) {
	const (
		loop = "while TickshotAdapter.threads.loop(0) and "
		mark = "TickshotAdapter.threads.place = 0; "
	)
	for before, after := range map[string]string{
		"\twhile(a or\n\tb): pass":                           "\t" + loop + "(a or\n\tb): pass",
		"\tmeanwhile($while, 'while x') # while":             "",
		"func f():\r\n\tfor x in y:\r\n\t\tformat(x)":        "func f():\r\n\t" + mark + "for x in y:\r\n\t\tformat(x)",
		"\tf() # note\n\n\tvar a := b.c.wait_to_finish()":    "\tf() # note\n\n\t" + mark + "var a := b.c.wait_to_finish()",
		"\tprint(a,\n\t\tb.wait_to_finish())":                "",
		"\tvar a = {\n\t\t'k':\n\t\t\tb.wait_to_finish()}":   "",
		"\tvar t := Thread.new(); Pool.Thread.new()":         "\tvar t := preload(\"" + standIns + "Thread.gd\").new(); Pool.Thread.new()",
		"extends AudioStreamPlayer2D\nvar a = not playing":   "extends \"" + standIns + "AudioStreamPlayer2D.gd\"\nvar a = not self.playing",
		"extends AudioStreamPlayer\nfunc f(playing): pass":   "extends \"" + standIns + "AudioStreamPlayer.gd\"\nfunc f(playing): pass",
		"extends AnimatedSprite\nvar a = not playing":        "",
		"extends AudioStreamPlayerPool\nvar a = not playing": "",
	} {
		if after == "" {
			after = before
		}
		if got := string(godot.Rewrite([]byte(before), rules(godot.Scripts{}, new(places)))); got != after {
			t.Errorf("%q became %q", before, got)
		}
	}
}

func TestOnlyTheEditorHasAPlainSky(t *testing.T) {
	const own = "[application]\nrun/main_scene=\"res://a.tscn\"\n"
	site := adapter.Site{Game: testfiles.Folder(t, map[string]string{godot.ProjectFile: own, "wedge.obj": ""}), Scratch: t.TempDir()}
	dir, err := site.Mirror(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	project := func() string {
		text, _ := os.ReadFile(filepath.Join(dir, godot.ProjectFile)) // without it, the texts differ
		return string(text)
	}
	var forEditor string
	site.Run = func(context.Context, process.Command) (string, error) {
		forEditor = project()
		return importDone, nil
	}
	if err := importAssets(t.Context(), site, "godot3", dir, ".import"); err != nil || forEditor != own+plainSky || project() != own {
		t.Errorf("the editor had %q, and the game has %q (%v)", forEditor, project(), err)
	}
}
