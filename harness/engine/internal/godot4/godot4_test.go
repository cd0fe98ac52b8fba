package godot4

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tickshot/tickshot/harness/engine/internal/adapter/adaptertest"
	"github.com/tickshot/tickshot/harness/engine/internal/godot"
	"github.com/tickshot/tickshot/harness/internal/driver/remote/process"
)

func TestRules(t *testing.T) {
	all := append(rules(godot.Scripts{}), threaded...)
	for before, after := range map[string]string{
		"f(Time.get_ticks_msec, Time.get_unix_time_from_system())": "f(@_Clock.get_ticks_msec, @_Clock.get_unix_time_from_system())",
		"var dice := RandomNumberGenerator.new()":                  "var dice := @_Chance.seeded(RandomNumberGenerator.new())",
		"var t:Thread=Thread.new()":                                "var t:@_GameThread=@_GameThread.new()",
		"var all: Array[Mutex]":                                    "var all: Array[@_GameMutex]",
		"\twhile(a or b):":                                         "\twhile @_Scheduler.loop() and (a or b):",
		"get_tree().root.get_texture()":                            "(get_tree().root if @note_texture_of(get_tree().root) else get_tree().root).get_texture()",
		`x = $A/B.get_texture()`:                                   `x = ($A/B if @note_texture_of($A/B) else $A/B).get_texture()`,
		`"%d"%Engine.get_frames_per_second()`:                      `"%d"%@_Machine.get_frames_per_second()`,
		"$A.x/Time.get_ticks_msec() %Time.get_ticks_usec()":        "$A.x/@_Clock.get_ticks_msec() %@_Clock.get_ticks_usec()",
		"x = %A.get_texture()":                                     "x = (%A if @note_texture_of(%A) else %A).get_texture()",
		"f()\n\t%OS.alert(%A/Thread, $%Mutex)\n\treturn %Thread":   "",
		"OS.shell_open(url)":                                       "@_Machine.shell_open(url)",
		"Time.get_datetime_string_from_unix_time(0)":               "",
		"$Time.get_ticks_msec(); game.Time.get_ticks_msec()":       "",
		"t.start(f, Thread.PRIORITY_LOW); $Thread.show()":          "",
		"all.pick_random().get_texture()":                          "",
		`print("OS.delay_msec(1)") # while Thread.new()`:           "",
	} {
		want := strings.ReplaceAll(after, "@", singleton+".")
		if after == "" {
			want = before
		}
		if got := string(godot.Rewrite([]byte(before), all)); got != want {
			t.Errorf("%s became\n%s", before, got)
		}
	}
}

func TestDiagnose(t *testing.T) {
	const pushed = "\n   at: push_error (core/variant/variant_utility.cpp:1024)"
	const stack = "\n   GDScript backtrace (most recent call first):\n       [0] f (res://.tickshot/workers.gd:3)\n       [1] _ready (res://a b.gd:12)"
	const unimported = "Cannot open file 'res://.godot/imported/a-b.glb-b816538849caf76e74976d7a086ba5f7.scn'."
	reader := logReader{allowed: []*regexp.Regexp{regexp.MustCompile("^expected")}, icon: "uid://c5"}
	for log, want := range map[string]string{
		"raw textSCRIPT ERROR: Bad index.\n   at: f (res://a.gd:3)":     "res://a.gd:3: Bad index.",
		"SCRIPT ERROR: expected\n   at: f (res://a.gd:3)":               "res://a.gd:3: expected",
		"ERROR: expected" + pushed + "\nERROR: other" + pushed + stack:  "res://a b.gd:12: push_error: other",
		"ERROR: two\nlines" + pushed:                                    "push_error: two",
		"USER ERROR: as in 4.2" + pushed:                                "push_error: as in 4.2",
		"ERROR: Resource file not found: res://a.png" + stack:           "res://a b.gd:12: Resource file not found",
		"ERROR: Error calling from signal 'hit' to callable: x" + stack: "res://a b.gd:12: Error calling from signal 'hit' to callable: x (if that is expected",
		"ERROR: Error calling deferred method: x":                       "Error calling deferred method",
		"ERROR: expected" + pushed + stack:                              "",
		"ERROR: Cannot open file 'user://save.tres'." + stack:           "",
		`ERROR: Unrecognized UID: "uid://c5".`:                          "",
		`ERROR: Unrecognized UID: "uid://c5".` + stack:                  "res://a b.gd:12: Unrecognized UID",
		"ERROR: " + unimported:                                          unimported + " (the editor did not import a-b.glb:",
		"ERROR: NO GRAB\nWARNING: mine" + pushed:                        "",
	} {
		if got := reader.diagnose(strings.Split(log, "\n")); !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%q is taken for %q", log, got)
		}
	}
}

func TestTheProgramMustSuitTheProject(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ features, build, refusal, notice string }{
		{`"4.3"`, "4.6.3.stable", "", ""},
		{`"4.4"`, "4.3.stable", "", "install Godot 4.4"},
		{`"4.5"`, "4.3.stable", "the project needs 4.5: install Godot 4.5", ""},
		{`"4.1"`, "4.1.4.stable", "tickshot needs 4.2.2 or later", ""},
		{`"4.3", "C#"`, "4.3.stable", "install the .NET build of Godot 4.3", ""},
		{`"4.3", "C#"`, "4.3.stable.mono", "", ""},
		{`"4.3"`, "3.6.stable", "the project is for Godot 4", ""},
	} {
		game := t.TempDir()
		project := "config_version=5\n[application]\nrun/main_scene=\"res://a.tscn\"\nconfig/features=PackedStringArray(" + c.features + ")\n"
		if err := os.CopyFS(game, fstest.MapFS{godot.ProjectFile: {Data: []byte(project)}}); err != nil {
			t.Fatal(err)
		}
		site, said, refusal := adaptertest.Site(t, game), "", ""
		site.Program, site.Say = self, func(text string) { said += text }
		site.Run = func(context.Context, process.Command) (string, error) { return c.build, nil }
		if _, err := (Engine{}).Prepare(t.Context(), site); err != nil {
			refusal = err.Error()
		}
		if !strings.Contains(refusal, c.refusal) || c.refusal == "" && refusal != "" || !strings.Contains(said, c.notice) {
			t.Errorf("%+v: refused with %q, and said %q", c, refusal, said)
		}
	}
}

func TestAdoptTexturesKeepsEveryLine(t *testing.T) {
	dir := t.TempDir()
	const scene = "[sub_resource type=\"NoiseTexture2D\" id=\"a\"]%\nwidth = 8\n[sub_resource type=\"FastNoiseLite\" id=\"b\"]\n"
	if err := os.CopyFS(dir, fstest.MapFS{"a.tscn": {Data: []byte(strings.Replace(scene, "%", "", 1))}}); err != nil {
		t.Fatal(err)
	}
	if err := adoptTextures(dir); err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile(filepath.Join(dir, "a.tscn"))
	if want := strings.Replace(scene, "%", ` script = Resource("res://.tickshot/noise_texture.gd")`, 1); err != nil || string(got) != want {
		t.Errorf("the scene became %q (%v)", got, err)
	}
}
