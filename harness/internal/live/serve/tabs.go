package serve

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/sync/errgroup"

	"github.com/tickshot/tickshot/harness/internal/live"
)

// Session is the part of [live.Session] that a page drives.
type Session interface {
	Exchange(request live.Request, elapsed time.Duration) live.Reply
}

const maxRequest = 1 << 20

// The page shows these. A WebSocket's close reason holds 123 bytes.
var (
	errTaken  = errors.New("the game is now open in another tab; Retry brings it back here")
	errClosed = errors.New("the player has ended")
)

// tabs lets one tab at a time drive the session: the last to connect. Two at
// once would each add their own time to the game's.
type tabs struct {
	mu      sync.Mutex
	session Session
	active  *tab
	closed  bool
}

// tab is one connection from a page.
type tab struct {
	conn *websocket.Conn
	// asked is when it last made a request.
	asked time.Time

	// The next answer: its first message, and the rows for its second.
	out, pixels []byte
	frame       live.Frame

	// painter sends the last answer's rows. While it runs, the fields below are its own.
	painter        errgroup.Group
	painting, runs []byte
	delta          delta
}

func (s *tabs) link(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	conn.SetReadLimit(maxRequest)
	t := &tab{conn: conn}
	for err = s.activate(t); err == nil; {
		var message []byte
		if _, message, err = conn.Read(r.Context()); err == nil {
			err = s.exchange(t, message)
		}
		if err == nil {
			err = t.answer(r.Context())
		}
	}
	t.dismiss(err)
	_ = t.painter.Wait() // the connection is closed
}

func (t *tab) answer(ctx context.Context) error {
	if err := t.painter.Wait(); err != nil {
		return err
	}
	if err := t.conn.Write(ctx, websocket.MessageBinary, t.out); err != nil || len(t.pixels) == 0 {
		return err
	}
	frame := t.frame
	t.pixels, t.painting = t.painting, t.pixels
	t.painter.Go(func() error {
		t.runs = t.delta.appendRuns(t.runs[:0], frame, t.painting)
		return t.conn.Write(ctx, websocket.MessageBinary, t.runs)
	})
	return nil
}

func (t *tab) dismiss(why error) {
	_ = t.conn.Close(websocket.StatusGoingAway, fmt.Sprintf("%.100s", why)) // usually the page has left first
}

func (s *tabs) activate(t *tab) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return errClosed
	}
	if s.active != nil {
		go s.active.dismiss(errTaken) // a frozen tab is slow to agree
	}
	s.active = t
	return nil
}

// close waits for an exchange that is under way, and lets no other begin.
func (s *tabs) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed = true; s.active != nil {
		go s.active.dismiss(errClosed)
	}
}

// exchange leaves the answer to a message in the tab.
func (s *tabs) exchange(t *tab, message []byte) error {
	var request live.Request
	if err := json.Unmarshal(message, &request); err != nil {
		return errors.New("the page's request cannot be read; reload it")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return errClosed
	} else if s.active != t {
		return errTaken
	}
	now := time.Now()
	if t.asked.IsZero() {
		// This tab has no picture yet, and holds none of the last one's keys.
		t.asked, request.Seen = now, 0
		request.Events = append([]live.Event{{Kind: live.ReleaseEvent}}, request.Events...)
	}
	reply := s.session.Exchange(request, now.Sub(t.asked))
	t.asked = now
	return t.encode(reply)
}

func (t *tab) encode(reply live.Reply) error {
	status, err := json.Marshal(reply.Status)
	if err != nil {
		return err
	}
	status = append(status, "   "[:-len(status)&3]...)
	out := binary.LittleEndian.AppendUint32(t.out[:0], uint32(len(status)))
	out = binary.LittleEndian.AppendUint32(out, uint32(4*len(reply.Sound)))
	out = append(out, status...)
	for _, sample := range reply.Sound {
		out = binary.LittleEndian.AppendUint32(out, math.Float32bits(sample))
	}
	t.out, t.frame, t.pixels = out, reply.Status.Frame, append(t.pixels[:0], reply.Pixels...)
	return nil
}
