// Host plays an Ebitengine game as a guest of exp/vmhost, and speaks tickshot's engine protocol.
//
//	host renderer                            print the renderer's name
//	host play ENGINE RENDERER GAME [ARG...]  play, giving those names in hello
package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

func main() {
	var err error
	switch args := os.Args[1:]; {
	case len(args) == 1 && args[0] == "renderer":
		err = printRenderer()
	case len(args) >= 4 && args[0] == "play":
		err = play(args[1], args[2], args[3:])
	default:
		err = errors.New("this program is started by tickshot run")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func printRenderer() error {
	// Only on a single thread is the graphics context current in Update.
	return inWindow(&ebiten.RunGameOptions{SingleThread: true}, func() error {
		var info ebiten.DebugInfo
		ebiten.ReadDebugInfo(&info)
		fmt.Println("renderer:", rendererName(info.GraphicsLibrary))
		return ebiten.Termination
	})
}

func play(engine, renderer string, command []string) error {
	link, err := dial()
	if err != nil {
		return err
	}
	game, err := startGuest(command)
	if err != nil {
		return link.fail(err)
	}
	defer game.kill()
	go func() {
		if link.listen() != nil {
			// The main goroutine may be waiting for a tick that never ends.
			game.kill()
			os.Exit(1)
		}
	}()

	// Images can be read only within one of the host's frames, and are freed only between them. So
	// the server runs while Update waits, and now and then waits in its turn for the frame to end.
	began, ended := make(chan time.Time), make(chan error)
	s := &server{link: link, game: game}
	s.endFrame = func() {
		ended <- nil
		s.frameBegan = <-began
	}
	go func() {
		s.frameBegan = <-began
		ended <- cmp.Or(s.serve(engine, renderer), ebiten.Termination)
	}()
	err = inWindow(&ebiten.RunGameOptions{}, func() error {
		began <- time.Now()
		return <-ended
	})
	if err != nil {
		return link.fail(err)
	}
	return nil
}

// hiddenWindow is an ebiten.Game that only updates.
type hiddenWindow func() error

func (w hiddenWindow) Update() error            { return w() }
func (hiddenWindow) Draw(*ebiten.Image)         {}
func (hiddenWindow) Layout(_, _ int) (int, int) { return 1, 1 }

func inWindow(options *ebiten.RunGameOptions, update hiddenWindow) error {
	options.InitUnfocused = true
	ebiten.SetWindowVisible(false)
	ebiten.SetWindowSize(64, 64)
	ebiten.SetVsyncEnabled(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	return ebiten.RunGameWithOptions(update, options)
}
