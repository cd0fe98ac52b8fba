// Package page holds the browser page in which a person watches, plays and
// records a game. It is plain HTML, CSS and JavaScript modules, with no build
// step, no inline script or style, and only relative addresses.
//
// # The link
//
// The page reaches its session through the module "link.js", which is
// link-server.js or link-wasm.js under that name. It exports one function:
//
//	export async function connect() -> link
//
// Connect may reject with an Error whose message a person can act on; the page
// shows it, and calls connect again on "Retry". A link has:
//
//	exchange(request) -> Promise<{status, pixels, sound, download}>
//
// Request and status are live.Request and live.Status, as objects. Pixels is a
// Uint8Array or Uint8ClampedArray of the RGBA rows that status.frame names,
// or null if there are none. Sound is a Float32Array, or null. Both need
// stay valid only until the next exchange, and exchanges never overlap.
// Download is optional: a {name, data} that the page hands to the browser as a
// file. A rejection stops the page, which shows its message and "Retry".
//
//	catalogue   optional: {games: [{name, tours: [name]}], game, tour}
//
// With a catalogue the page shows a picker, which loads ?game=…&tour=….
//
//	quit()      optional: ends the player, and gives the page a Quit button
//
// # What tests may rely on
//
// The element #session has the attributes data-state ("connecting", "playing",
// "paused", "jumping", "ended", "failed", "gone" or "closed"), data-game,
// data-tick, data-hash, data-pass, data-speed, data-shot, data-result,
// data-saved (where the last recording went), data-frames (the number of frames
// shown) and data-fps. #screen is the canvas, with the frame's exact pixels. The
// controls have the ids that index.html gives them, and #speed-1 to #speed-10,
// #pass-monitor and #pass-phone among them are buttons.
package page

import (
	"embed"
	"fmt"
	"path"
	"strings"

	"github.com/tickshot/tickshot/internal/theme"
)

//go:embed *.html *.css *.js
var folder embed.FS

// A Link is a way for the page to reach its session.
type Link string

// The links, by their files.
const (
	Server Link = "link-server.js"
	Wasm   Link = "link-wasm.js"
)

// A File is one file of the page.
type File struct {
	// Type is its Content-Type. Package mime would ask the machine, and some
	// call JavaScript plain text, which a browser refuses as a module.
	Type string
	Data []byte
}

var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
}

// Files returns the page's files by name, "index.html" among them, with the
// given link as "link.js". The files named after it, such as link-wasm-worker.js,
// keep their names, and the other link's are left out.
func Files(link Link) (map[string]File, error) {
	entries, err := folder.ReadDir(".")
	if err != nil {
		return nil, fmt.Errorf("list the page's files: %w", err)
	}
	ownPrefix := strings.TrimSuffix(string(link), ".js") + "-"
	files := make(map[string]File, len(entries))
	for _, entry := range entries {
		name := entry.Name()
		if name == string(link) {
			name = "link.js"
		} else if strings.HasPrefix(name, "link-") && !strings.HasPrefix(name, ownPrefix) {
			continue
		}
		data, err := folder.ReadFile(entry.Name())
		if err != nil {
			return nil, fmt.Errorf("read the page's files: %w", err)
		}
		if name == "page.css" {
			data = append([]byte(theme.CSS), data...)
		}
		files[name] = File{Type: contentTypes[path.Ext(name)], Data: data}
	}
	return files, nil
}
