package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/gallery"
)

// The test binary stands in for the player, so a replay is played by a new process.
func TestMain(m *testing.M) {
	if os.Getenv("TICKSHOT_TEST_PLAYER") != "" {
		main()
	}
	os.Exit(m.Run())
}

func resultLine(t *testing.T, args ...string) string {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	var stderr strings.Builder
	command := exec.Command(self, args...)
	command.Env, command.Stderr = append(os.Environ(), "TICKSHOT_TEST_PLAYER=1"), &stderr
	line, err := command.Output()
	if err != nil || len(line) == 0 {
		t.Fatalf("%q: %v\n%s", args, err, &stderr)
	}
	return string(line)
}

func TestEveryTourReplays(t *testing.T) {
	for _, game := range gallery.Games() {
		tours := 0
		dir := filepath.Join("..", game.Name, "playtests")
		err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
			if filepath.Ext(name) != ".tour" {
				return err
			}
			tours++
			t.Run(game.Name+"/"+name, func(t *testing.T) {
				t.Parallel()
				replay := filepath.Join(t.TempDir(), "run.replay")
				want := resultLine(t, game.Name, "--tour", filepath.Join(dir, name), "--record", replay)
				if got := resultLine(t, game.Name, "--replay", replay); got != want {
					t.Errorf("the replay gives\n%sand the tour\n%s", got, want)
				}
			})
			return err
		})
		if err != nil || tours == 0 {
			t.Errorf("%s has %d tours (%v)", game.Name, tours, err)
		}
	}
}
