package remote

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/harness/internal/driver/remote/fake"
	"github.com/tickshot/tickshot/harness/internal/driver/remote/process"
	"github.com/tickshot/tickshot/internal/dev/testfiles"
)

func contents(parts ...string) string {
	data, err := os.ReadFile(filepath.Join(parts...))
	if err != nil {
		return "missing"
	}
	return string(data)
}

func sandboxOf(t *testing.T, options Options) *sandbox {
	t.Helper()
	box, err := options.newSandbox(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { box.close(false) })
	return box
}

func TestWhatARunWritesInItsFolderStaysItsOwn(t *testing.T) {
	dir := testfiles.Folder(t, map[string]string{fake.LocalSave: "3", fake.LocalLitter: ""})
	options := optionsOf(t, fake.EveryFrame, fake.HidesByReplay, fake.SavesInPlace)
	options.Command.Dir, options.Command.Files = dir, dir
	game, err := New(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{
		"press hop; expect player.jumps == 4; expect not litter",
		"expect player.jumps == 3; expect litter",
		`press hop; reboot; expect player.jumps == 4; expect not litter; expect text "Jumps 4"`,
		`after first; expect player.jumps == 5; expect not litter; expect text "Jumps 5"`,
		"expect player.jumps == 3; expect litter",
	} {
		played(t, planOf(t, game, text))
	}
	if contents(dir, fake.LocalSave) != "3" || contents(dir, fake.LocalLitter) != "" {
		t.Error("a run has changed the folder that all are copied from")
	}
	if a, b := sandboxOf(t, options), sandboxOf(t, options); a.files.Dir == b.files.Dir {
		t.Errorf("two runs at once have %s", a.files.Dir)
	}
}

func TestNoVariableLeadsToTheUsersFolders(t *testing.T) {
	box := sandboxOf(t, Options{Scratch: t.TempDir()})
	env := "\n" + strings.Join(box.enclose(process.Command{}).Defaults, "\n")
	for name := range strings.FieldsSeq("HOME USERPROFILE APPDATA LOCALAPPDATA XDG_DATA_HOME XDG_CONFIG_HOME XDG_STATE_HOME XDG_CACHE_HOME") {
		if !strings.Contains(env, "\n"+name+"="+box.dir) {
			t.Errorf("%s is not the run's own in%s", name, env)
		}
	}
}

func TestACommandIsMovedToTheRunsCopy(t *testing.T) {
	dir := testfiles.Folder(t, map[string]string{"a": ""})
	command := process.Command{Path: dir + ".exe", Dir: dir, Args: []string{"--path=" + filepath.Join(dir, "a")}, Files: dir}
	box := sandboxOf(t, Options{Scratch: t.TempDir(), Command: command})
	if got := box.enclose(command); got.Path != command.Path || got.Dir != box.files.Dir || got.Args[0] != "--path="+filepath.Join(box.files.Dir, "a") {
		t.Errorf("got %+v", got)
	}
}

func needLinks(t *testing.T) {
	if err := os.Symlink("a", filepath.Join(t.TempDir(), "b")); err != nil {
		t.Skipf("allow symbolic links to run this test: %v", err)
	}
}

func TestAnEnginesCacheLastsUnlessItsWriterWasKilledAtWork(t *testing.T) {
	needLinks(t)
	options := Options{Scratch: t.TempDir(), Command: process.Command{Caches: []string{"data/engine/shaders"}}}
	for i, c := range []struct {
		want string
		idle bool
	}{{"missing", true}, {"compiled", false}, {"missing", true}} {
		box := sandboxOf(t, options)
		file := filepath.Join(box.saves(), "data", "engine", "shaders", "a")
		if got := contents(file); got != c.want {
			t.Errorf("run %d finds %q", i, got)
		}
		if err := os.WriteFile(file, []byte("compiled"), 0o600); err != nil {
			t.Fatal(err)
		}
		if saves, err := box.read(false); err != nil || len(saves) > 0 {
			t.Errorf("the saves are %v (%v)", saves, err)
		}
		box.close(c.idle)
	}
}
