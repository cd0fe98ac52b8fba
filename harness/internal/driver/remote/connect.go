package remote

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"sync/atomic"
	"time"

	"github.com/tickshot/tickshot/harness/internal/driver/remote/protocol"
)

// connect starts the game and waits for its hello.
func (g *Game) connect(ctx context.Context, settings BootSettings, box *sandbox) (*link, error) {
	listener, err := listen()
	if err != nil {
		return nil, fmt.Errorf("cannot listen for the engine on 127.0.0.1: %w", err)
	}
	defer listener.close()

	engine, err := g.options.start(ctx, LaunchEnv{Address: listener.socket.Addr(), Token: listener.token, BootSettings: settings}, box)
	if err != nil {
		return nil, err
	}
	l := &link{ctx: ctx, engine: engine, patience: g.options.Patience, stuck: g.options.Command.Stuck, stuckFile: box.stuckFile(), fullFrames: settings.FullFrames}
	const during = "before it said hello"
	select {
	case client := <-listener.clients:
		return l, l.greet(client)
	case <-engine.Done():
		// An engine that reports an error and exits at once has still said why.
		select {
		case client := <-listener.clients:
			return l, l.greet(client)
		case <-time.After(readGrace):
		}
		// An engine may connect first and crash later, which says nothing about its connection.
		if authErr := listener.rejected.Load(); authErr != nil && *authErr == protocol.ClosedUnused {
			return nil, l.fail(l.exited(during))
		}
		return nil, l.fail(listener.explain(l.exited(during)))
	case <-time.After(g.options.BootPatience):
		return nil, l.fail(listener.explain(l.hung(g.options.BootPatience, atBoot)))
	}
}

// readGrace is how long a hello may take to be read once its sender has gone.
const readGrace = 250 * time.Millisecond

// client is a connection that has shown the token.
type client struct {
	conn   net.Conn
	reader *protocol.Reader
	hello  protocol.Hello
	err    error
}

// listener waits for one boot's adapter. Each connection is read apart, so one
// that is silent or is someone else's holds nothing up.
type listener struct {
	socket   net.Listener
	token    string
	clients  chan client
	rejected atomic.Pointer[protocol.AuthError]
	open     context.Context
	cancel   context.CancelFunc
}

func listen() (*listener, error) {
	socket, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	l := &listener{socket: socket, token: rand.Text(), clients: make(chan client)}
	l.open, l.cancel = context.WithCancel(context.Background())
	go func() {
		for {
			conn, err := socket.Accept()
			if err != nil {
				return
			}
			go l.authenticate(conn)
		}
	}()
	return l, nil
}

func (l *listener) authenticate(conn net.Conn) {
	keep := context.AfterFunc(l.open, func() { _ = conn.Close() })
	c := client{conn: conn, reader: protocol.NewReader(conn)}
	c.hello, c.err = c.reader.Hello(l.token)
	keep()
	if authErr, ok := errors.AsType[protocol.AuthError](c.err); ok {
		l.rejected.Store(&authErr)
		_ = conn.Close()
		return
	}
	select {
	case l.clients <- c:
	case <-l.open.Done():
		_ = conn.Close()
	}
}

// explain adds to a failed boot the connection that may have been the adapter's.
func (l *listener) explain(cause error) error {
	if authErr := l.rejected.Load(); authErr != nil {
		return fmt.Errorf("%w; a connection was rejected: %w", cause, *authErr)
	}
	return cause
}

func (l *listener) close() {
	l.cancel()
	_ = l.socket.Close()
}
