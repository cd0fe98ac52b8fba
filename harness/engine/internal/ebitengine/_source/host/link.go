package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
)

const protocolVersion = 1

type request struct {
	Do    string
	Ticks int
	Input []event
}

type event struct {
	Type, Name, Text string
	Down             bool
	X, Y             float64
}

type reply map[string]any

// link is the connection to tickshot.
type link struct {
	conn     net.Conn
	requests chan request
	greeted  bool
}

func dial() (*link, error) {
	conn, err := net.Dial("tcp", net.JoinHostPort("127.0.0.1", os.Getenv("TICKSHOT_PORT")))
	if err != nil {
		return nil, fmt.Errorf("cannot reach tickshot: %w", err)
	}
	return &link{conn: conn, requests: make(chan request, 1)}, nil
}

// listen passes requests on until quit, and fails if the connection closes first.
func (l *link) listen() error {
	for decoder := json.NewDecoder(l.conn); ; {
		var next request
		if err := decoder.Decode(&next); err != nil {
			return err
		}
		l.requests <- next
		if next.Do == "quit" {
			return nil
		}
	}
}

// send writes a reply, and the bytes that it announces. The first one proves who is speaking.
func (l *link) send(message reply, pixels []byte) error {
	if !l.greeted {
		message["protocol"], message["token"] = protocolVersion, os.Getenv("TICKSHOT_TOKEN")
		l.greeted = true
	}
	line, err := json.Marshal(message)
	if err != nil {
		return err
	}
	_, err = (&net.Buffers{append(line, '\n'), pixels}).WriteTo(l.conn)
	return err
}

// fail reports err to tickshot, and returns it only if that cannot be done.
func (l *link) fail(err error) error {
	message := reply{"error": err.Error()}
	var crashed *crash
	if errors.As(err, &crashed) {
		message["trace"] = crashed.trace
	}
	if l.send(message, nil) != nil {
		return err
	}
	return nil
}
