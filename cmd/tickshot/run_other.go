//go:build !unix

package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// untilSignalled ends its context at Ctrl-C or a closed console, so that a
// command can end its children first.
func untilSignalled(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
}
