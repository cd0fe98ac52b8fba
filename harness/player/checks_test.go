package player

import (
	"os"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/harness/internal/testgame"
)

func TestChecksSetTheExitStatus(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct {
		tour, flags string
		limits      harness.Limits
		status      int
		says        string
	}{
		{"shot a subjects buried", "--out shots", harness.Limits{}, fails, `a.png: subject "buried" shows 0 pixels`},
		{"shot a subjects buried\nwaive subject buried because treasure", "", harness.Limits{}, holds, "waived: treasure"},
		{"shot a\nwaive subject buried because treasure", "", harness.Limits{}, holds, "t.tour:2: unused waiver"},
		{"shot a\nwaive subject buried on phone because treasure", "", harness.Limits{}, holds, ""},
		{"shot a subjects buried\nwaive frame x because y", "--headless", harness.Limits{}, holds, ""},
		{"shot a", "--phone", harness.Limits{TouchTextPoints: 20}, fails, "is 18 points; it needs 20"},
		{"shot a", "", harness.Limits{Contrast: -2}, cannotRun, "the limit Contrast is -2"},
	} {
		if err := os.WriteFile("t.tour", []byte(c.tour), 0o666); err != nil {
			t.Fatal(err)
		}
		game := testgame.Game(testgame.Rules{})
		game.Limits = c.limits
		status, stdout, stderr := play("--tour t.tour "+c.flags, game)
		if status != c.status || !strings.Contains(stderr, c.says) || (stderr == "") != (c.says == "") || (stdout == "") != (status == cannotRun) {
			t.Errorf("%q %s: status %d, output %q, errors %q", c.tour, c.flags, status, stdout, stderr)
		}
	}
	if _, drawn := picturesIn(t, "shots")["a.png"]; !drawn {
		t.Error("the shot that failed its check was not written")
	}
}
