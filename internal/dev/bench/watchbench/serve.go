package watchbench

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os/exec"
	"path/filepath"

	"github.com/tickshot/tickshot/internal/dev/browser/chromium"
)

// serve builds what the scene needs in a folder, and returns the address of its page.
func (s scene) serve(space string) (address string, stop func(), err error) {
	pkg := "./cmd/tickshot"
	if s.host == "" {
		pkg = "./gallery/player"
	}
	program, err := chromium.Build(root, pkg, space)
	if err != nil {
		return "", nil, err
	}
	var player *chromium.Player
	switch s.host {
	case web:
		return s.serveWebBuild(program, filepath.Join(space, web))
	case "":
		player, err = chromium.StartPlayer(program, root, s.game, "--tour", filepath.Join("gallery", s.game, "playtests", s.tour+".tour"), "--at", s.shot)
	default:
		player, err = chromium.StartPage(exec.Command(program, "play", "-C", filepath.Join(root, "examples", s.host), s.tour, "--at", s.shot))
	}
	if err != nil {
		return "", nil, err
	}
	// An interrupt lets it tidy up. The rounds are what counts, and not how it ends.
	return player.Address, func() { _, _ = player.Interrupt() }, nil
}

func (s scene) serveWebBuild(tickshot, site string) (address string, stop func(), err error) {
	build := exec.Command(tickshot, "web", "./gallery/player", "--out", site, "--tours", "gallery")
	build.Dir = root
	if output, err := build.CombinedOutput(); err != nil {
		return "", nil, fmt.Errorf("building the site: %w\n%s", err, output)
	}
	server := httptest.NewServer(http.FileServer(http.Dir(site)))
	return server.URL + "/?" + url.Values{"game": {s.game}, "tour": {s.tour}, "at": {s.shot}}.Encode(), server.Close, nil
}
