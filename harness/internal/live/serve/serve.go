// Package serve joins a live session to its page, over a WebSocket on loopback.
//
// The page sends a [live.Request] as a text message. The answer is a binary
// message of three parts, each a whole number of little-endian words: the
// lengths in bytes of the next two, the status as JSON, and the sound. If the
// status names any rows, their runs follow in a second. The page need not wait
// for those to ask again, so a slow game draws while its last frame is on the way.
package serve

import (
	"bytes"
	"cmp"
	"context"
	"net/http"
	"strings"

	"github.com/tickshot/tickshot/harness/internal/live/page"
	"github.com/tickshot/tickshot/internal/loopback"
)

const index = "index.html"

// Run serves the page until ctx is done or the page quits. Once it has returned,
// it makes no use of the session.
func Run(ctx context.Context, site *loopback.Site, session Session) error {
	files, err := page.Files()
	if err != nil {
		return err
	}
	home := files[index]
	meta := `<meta name="tickshot-token" content="` + site.Token() + `"></head>`
	home.Data = bytes.Replace(home.Data, []byte("</head>"), []byte(meta), 1)
	files[index] = home

	ctx, quit := context.WithCancel(ctx)
	defer quit()
	tabs := &tabs{session: session}
	defer tabs.close()

	routes := http.NewServeMux()
	routes.HandleFunc("GET /link", tabs.link)
	routes.HandleFunc("POST /quit", func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusNoContent)
		quit()
	})
	routes.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) {
		file, ok := files[cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), index)]
		if !ok {
			http.NotFound(w, r)
			return
		}
		site.Remember(w)
		w.Header().Set("Content-Type", file.Type)
		_, _ = w.Write(file.Data) // the browser has left
	})
	return site.Serve(ctx, routes)
}
