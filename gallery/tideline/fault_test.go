package tideline_test

import (
	"os"
	"os/exec"
	"regexp"
	"testing"

	"github.com/tickshot/tickshot/gallery/tideline"
	"github.com/tickshot/tickshot/harness/player"
)

// playerVariable makes this binary Tideline's player.
const playerVariable = "TIDELINE_PLAYER"

func TestMain(m *testing.M) {
	if os.Getenv(playerVariable) != "" {
		player.Main(tideline.Game())
	}
	os.Exit(m.Run())
}

func TestTheProofsFindThePlantedFault(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), self, "--tour", "playtests/proof.tour", "--prove", "--fault", "message-line")
	command.Env = append(command.Environ(), playerVariable+"=1", "TICKSHOT_OUT="+t.TempDir())
	said, err := command.CombinedOutput()
	if status := command.ProcessState.ExitCode(); status != 1 {
		t.Errorf("exit status %d (%v), want 1", status, err)
	}
	for _, pattern := range []string{
		`proof "cadence" fails`,
		`night.png: [1-9]\d* pixels changed, up to [1-9]\d* levels`,
		`[1-9]\d* pixels in view ui, text "The crabs are hunting. Stay by a fire."`,
	} {
		if !regexp.MustCompile(pattern).Match(said) {
			t.Errorf("nothing matches %s", pattern)
		}
	}
	if t.Failed() {
		t.Logf("the player says:\n%s", said)
	}
}
