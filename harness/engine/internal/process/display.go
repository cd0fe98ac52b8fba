package process

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tickshot/tickshot/harness/engine/internal/adapter"
)

const displayPatience = 30 * time.Second

// Display is where engines open their windows. All runs share one.
type Display struct {
	env    []string
	server *Process // nil for the user's own display
}

// OpenDisplay starts Xvfb if this is Linux and there is no X display. Otherwise
// it returns the user's own.
func OpenDisplay(ctx context.Context) (*Display, error) {
	if runtime.GOOS != "linux" || os.Getenv("DISPLAY") != "" {
		return &Display{env: authority()}, nil
	}
	return startXvfb(ctx)
}

// authority names the user's key to their display, which a game with a home
// folder of its own would not find.
func authority() []string {
	home, err := os.UserHomeDir()
	if err != nil || os.Getenv("XAUTHORITY") != "" {
		return nil
	}
	file := filepath.Join(home, ".Xauthority")
	if _, err := os.Stat(file); err != nil {
		return nil
	}
	return []string{"XAUTHORITY=" + file}
}

func startXvfb(ctx context.Context) (*Display, error) {
	ready, announce, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = ready.Close() }()
	// Xvfb picks a free number, and writes it once it takes connections. Without
	// -noreset it would turn a game away whenever another had just left.
	server, err := start(ctx, adapter.Command{
		Path: "Xvfb", Args: []string{"-displayfd", "3", "-screen", "0", "3840x2160x24", "-nolisten", "tcp", "-noreset"},
	}, manner{gentle: true, files: []*os.File{announce}})
	_ = announce.Close()
	if _, missing := errors.AsType[*Missing](err); missing {
		return nil, &Missing{"Xvfb", "there is no display, so install Xvfb and Mesa: apt-get install xvfb libgl1-mesa-dri"}
	} else if err != nil {
		return nil, err
	}
	_ = ready.SetReadDeadline(time.Now().Add(displayPatience))
	line, _ := bufio.NewReader(ready).ReadString('\n')
	number, err := strconv.Atoi(strings.TrimSpace(line))
	if err != nil {
		server.Close()
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		return nil, &Error{Cause: fmt.Errorf("no display came from Xvfb, which ended with %s (mend it, or set DISPLAY)", server.Status()), Log: server.Log()}
	}
	return &Display{env: []string{fmt.Sprintf("DISPLAY=:%d", number), "SDL_VIDEODRIVER=x11"}, server: server}, nil
}

// Env returns the variables that put a command on the display.
func (d *Display) Env() []string { return slices.Clone(d.env) }

// Run is [Run] on the display. It fits [adapter.Site].
func (d *Display) Run(ctx context.Context, command adapter.Command) (log string, err error) {
	command.Env = slices.Concat(d.env, command.Env)
	return Run(ctx, command)
}

// Close stops the display if it was started here, and waits until it is gone.
func (d *Display) Close() {
	if d.server != nil {
		d.server.Close()
	}
}
