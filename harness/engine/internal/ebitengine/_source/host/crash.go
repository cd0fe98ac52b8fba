package main

import (
	"regexp"
	"strings"
)

// crash is a panic or a fatal error of the Go runtime.
type crash struct{ cause, trace string }

func (c *crash) Error() string { return "the game crashed: " + c.cause }

// crashLog keeps the end of the game's standard error. A crash's cause comes
// before its stacks, which may be longer than the part of the log that tickshot quotes.
type crashLog struct{ text []byte }

func (l *crashLog) Write(p []byte) (int, error) {
	const keep = 1 << 20
	if l.text = append(l.text, p...); len(l.text) > 2*keep {
		l.text = append(l.text[:0], l.text[len(l.text)-keep:]...)
	}
	return len(p), nil
}

// crashReport matches the cause, and the innermost calls of the first goroutine.
var crashReport = regexp.MustCompile(`(?m)^((?:panic|fatal error): .*)\n(?s:.*?)^goroutine \d+ .*\n((?:.+\n){1,10})`)

func (l *crashLog) crash() *crash {
	found := crashReport.FindSubmatch(l.text)
	if found == nil {
		return nil
	}
	return &crash{cause: string(found[1]), trace: strings.TrimSpace(string(found[2]))}
}
