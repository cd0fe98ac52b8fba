package browser

import (
	"bytes"
	"os/exec"
	"sync"
	"testing"

	"github.com/tickshot/tickshot/internal/browser/chromium"
)

// galleryPlayer is the gallery's player, built once.
var galleryPlayer = fixture(sync.OnceValues(func() (string, error) { return chromium.BuildPlayer("../..", space) }))

// openPlayer starts the gallery's player in dir at the game's pace, and opens its page.
func openPlayer(t *testing.T, screen chromium.Screen, dir string, args ...string) (page, *chromium.Player) {
	t.Helper()
	needBrowser(t)
	player, err := chromium.StartPlayer(galleryPlayer.path(t), dir, args...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(player.Close)
	return open(t, screen, player.Address), player
}

// playFast runs the gallery's player in dir as a tool would, and returns its result line.
func playFast(t *testing.T, dir string, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.Command(galleryPlayer.path(t), args...)
	command.Dir, command.Stderr = dir, &stderr
	line, err := command.Output()
	if err != nil {
		t.Fatalf("player %v: %v\n%s", args, err, &stderr)
	}
	return string(line)
}
