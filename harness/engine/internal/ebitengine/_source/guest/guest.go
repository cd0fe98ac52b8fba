// Package guest is linked into the game. It answers what exp/vmhost cannot ask,
// and ends the game when the host is gone, even in the middle of a tick.
package guest

import (
	"bufio"
	"bytes"
	"fmt"
	"net"
	"os"
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"
)

func init() {
	const variable = "TICKSHOT_HOST"
	address := os.Getenv(variable)
	if address == "" {
		return
	}
	// A game that starts itself again must not pass the address on.
	_ = os.Unsetenv(variable)
	host, err := net.Dial("tcp", address)
	if err != nil {
		fmt.Fprintln(os.Stderr, "cannot reach tickshot's host:", err)
		os.Exit(1)
	}
	go answer(host)
}

func answer(host net.Conn) {
	for questions := bufio.NewScanner(host); questions.Scan(); {
		switch questions.Text() {
		case "size":
			width, height := ebiten.ScreenSize()
			_, _ = fmt.Fprintln(host, width, height) // The next Scan fails too.
		case "where":
			fmt.Fprintf(os.Stderr, "tickshot: the game is still busy in\n%s\n", mainStack())
		}
	}
	os.Exit(1)
}

// mainStack returns the innermost calls of the goroutine that runs the game.
func mainStack() []byte {
	const calls = 4
	all := make([]byte, 1<<20)
	_, stack, _ := bytes.Cut(all[:runtime.Stack(all, true)], []byte("\ngoroutine 1 "))
	stack, _, _ = bytes.Cut(stack, []byte("\n\n"))
	lines := bytes.Split(stack, []byte("\n"))[1:]
	return bytes.Join(lines[:min(len(lines), 2*calls)], []byte("\n"))
}
