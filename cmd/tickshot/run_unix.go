//go:build unix

package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// untilSignalled ends its context at Ctrl-C, SIGTERM or a closed terminal, so
// that a command can end its children first.
func untilSignalled(ctx context.Context) (context.Context, context.CancelFunc) {
	// Output that nobody reads, as after `| head`, is then an error and not the end.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}
