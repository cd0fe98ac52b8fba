//go:build !wasm

package player

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWatchingIsRefused(t *testing.T) {
	inFolderOfTours(t)
	busy, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer busy.Close() //nolint:errcheck // only held
	for flags, says := range map[string]string{
		"--pace slow":                             "fast or game",
		"--pace game --speed 11":                  "from 1 to 10",
		"--pace game --speed NaN":                 "from 1 to 10",
		"--pace game --port 65536":                "up to 65535",
		"--pace fast":                             "nothing to play",
		"--tour walk.tour --speed 2":              "add --pace game",
		"--tour walk.tour --pace game --headless": "leave out --prove, --headless",
		"--pace game --out shots":                 "need a tour or a replay",
		"--tour typo.tour --pace game":            "jmup",
		"--tour walk.tour --pace game --at movde": `"moved"`,
		fmt.Sprint("--pace game --port ", busy.Addr().(*net.TCPAddr).Port): "choose another --port",
	} {
		if status, stdout, stderr := play("dot " + flags); status != cannotRun || stdout != "" || !strings.Contains(stderr, says) {
			t.Errorf("%s: status %d, output %q, errors %q", flags, status, stdout, stderr)
		}
	}
}

func TestARecordingReplacesNothing(t *testing.T) {
	inFolderOfTours(t)
	for i, c := range []struct{ record, name, want string }{
		{"", "play.tour", "play.tour"},
		{"", "play.tour", "play-2.tour"},
		{"walk.tour", "play.tour", "walk-2.tour"},
		{"new/run.tour", "play.replay", "new/run.replay"},
		{"new/run.tour", "boss.tour", "new/boss.tour"},
		{"walk.tour/run.tour", "play.tour", "run.tour"}, // no folder can be there
	} {
		text := fmt.Sprint("wait ", i)
		path, err := saveRecording(c.record, c.name, []byte(text))
		if data, _ := os.ReadFile(c.want); err != nil || filepath.ToSlash(path) != c.want || string(data) != text {
			t.Errorf("%+v: saved as %s, holding %q: %v", c, path, data, err)
		}
	}
}
