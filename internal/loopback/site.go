// Package loopback serves a page to the person at this machine and to nobody
// else: it listens on 127.0.0.1, and checks every request's host, origin and token.
package loopback

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"time"
)

// TokenHeader carries the token of a request that changes anything.
const TokenHeader = "X-Tickshot-Token"

// A Site is a port of 127.0.0.1, and the token that opens it.
type Site struct {
	listener       net.Listener
	port           int
	program, token string
}

// Listen takes a port, or any free one if port is 0. Program is what refusals
// call the command that printed the address. End it with Close.
func Listen(program string, port uint16) (*Site, error) {
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: int(port)})
	if err != nil {
		return nil, fmt.Errorf("%w; choose another --port, or leave it out", err)
	}
	return &Site{listener, listener.Addr().(*net.TCPAddr).Port, program, rand.Text()}, nil
}

// Close gives up the port.
func (s *Site) Close() { _ = s.listener.Close() } // Serve may have closed it

// Token is what a page sends in [TokenHeader].
func (s *Site) Token() string { return s.token }

// Address is the link that opens the page.
func (s *Site) Address() string {
	return fmt.Sprintf("http://127.0.0.1:%d/?token=%s", s.port, s.token)
}

// Remember lets the browser that w answers fetch the page's files without the token.
func (s *Site) Remember(w http.ResponseWriter) {
	http.SetCookie(w, &http.Cookie{Name: s.cookie(), Value: s.token, Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode})
}

// cookie has the port in its name, since a browser shares cookies between ports.
func (s *Site) cookie() string { return fmt.Sprint("tickshot-", s.port) }

// Serve gives handler the requests that pass the checks, until ctx is done.
// Answers under way then have a moment to finish.
func (s *Site) Serve(ctx context.Context, handler http.Handler) error {
	server := &http.Server{Handler: s.guard(handler), ReadHeaderTimeout: 10 * time.Second}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(s.listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		moment, cancel := context.WithTimeout(context.WithoutCancel(ctx), 250*time.Millisecond)
		defer cancel()
		_ = server.Shutdown(moment) // a browser keeps spare connections that never end
		return server.Close()
	}
}

func (s *Site) guard(handler http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Cache-Control", "no-store")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("X-Frame-Options", "DENY")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		switch err := s.admit(r); {
		case err != nil && r.Method == http.MethodPost:
			Refuse(w, http.StatusForbidden, err)
		case err != nil:
			http.Error(w, err.Error(), http.StatusForbidden)
		case r.URL.Path == "/favicon.ico":
			w.WriteHeader(http.StatusNoContent)
		default:
			handler.ServeHTTP(w, r)
		}
	})
}

// Refuse answers a page's script with {"error":"…"}.
func Refuse(w http.ResponseWriter, status int, err error) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]string{"error": err.Error()}) // the browser has left
}

func (s *Site) admit(r *http.Request) error {
	// Another name that resolves to this machine is a stranger's site.
	if !slices.ContainsFunc([]string{"127.0.0.1", "localhost"}, func(host string) bool {
		return r.Host == fmt.Sprint(host, ":", s.port) || s.port == 80 && r.Host == host
	}) {
		return fmt.Errorf("wrong host; open the address that %s printed", s.program)
	}
	if origin := r.Header.Get("Origin"); origin != "" && origin != "http://"+r.Host {
		return errors.New("wrong origin; only this server's own page may ask")
	}
	offered := []string{r.Header.Get(TokenHeader)}
	if r.Method == http.MethodGet || r.Method == http.MethodHead {
		offered = append(offered, r.URL.Query().Get("token"))
		// A browser sends the cookie unasked, so it is good only for looking, and opens no WebSocket.
		if cookie, err := r.Cookie(s.cookie()); err == nil && r.Header.Get("Upgrade") == "" {
			offered = append(offered, cookie.Value)
		}
	}
	if !slices.ContainsFunc(offered, func(token string) bool { return subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) == 1 }) {
		return fmt.Errorf("wrong or missing token; open the address that %s printed", s.program)
	}
	return nil
}
