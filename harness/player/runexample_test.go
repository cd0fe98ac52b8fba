//go:build !js

package player_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// The example exits, so it is run in a process of its own.
func TestTheExample(t *testing.T) {
	const variable = "PLAYER_EXAMPLE_ARGS"
	if args := os.Getenv(variable); args != "" {
		os.Args = strings.Fields(args)
		Example()
	}
	child := exec.Command(os.Args[0], "-test.run=^TestTheExample$")
	child.Env = append(os.Environ(), variable+"=dot --shot 60")
	out, err := child.CombinedOutput()
	if err != nil || !strings.Contains(string(out), `"game":"dot"`) || !strings.Contains(string(out), `"ticks":60`) {
		t.Errorf("%v\n%s", err, out)
	}
}
