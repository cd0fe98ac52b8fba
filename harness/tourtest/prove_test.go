package tourtest_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/harness/internal/testgame"
	"github.com/tickshot/tickshot/harness/tourtest"
	"github.com/tickshot/tickshot/sim"
)

// The new process must find its run though the test has moved, its name is not
// a plain pattern, and two calls have runs of one name.
func TestProveWritesAReportAndNoGoldens(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	t.Setenv("TICKSHOT_OUT", "")
	if err := os.WriteFile("walk.tour", []byte("shot start\ngoto 40\nexpect text \"wood\"\nshot there subjects dot\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	played := false
	t.Run("a name (with+signs)", func(t *testing.T) {
		passes := tourtest.Passes(harness.Pass{Name: "watch", Width: 200, Height: 200, Scale: 1})
		tourtest.Prove(t, testgame.Game(testgame.Rules{}), ".", passes)
		tourtest.Prove(t, withIdleGoroutine(testgame.Game(testgame.Rules{Stride: 1})), ".", passes)
		played = true
	})
	if !played {
		return // the subtest was not selected, or this is a new process
	}
	report, err := os.ReadFile(filepath.Join("tickshot-out", "report.json"))
	if err != nil || !strings.Contains(string(report), "dot/walk/watch (proofs)") {
		t.Errorf("the report does not list the run: %v\n%s", err, report)
	}
	if _, err := os.Stat("testdata"); err == nil {
		t.Error("the proofs wrote goldens")
	}
}

// withIdleGoroutine has each boot leave a goroutine waiting, as a game's audio might.
func withIdleGoroutine(game harness.Game) harness.Game {
	boot := game.New
	game.New = func(b harness.Boot) (sim.Sim, []harness.View) {
		go func() { <-make(chan int) }()
		return boot(b)
	}
	return game
}
