package main

import (
	"fmt"
	"image"
	"os"
	"strconv"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// frameLength is how long the host works before it ends a frame. Ebitengine sleeps
// after a hidden window's frame that took less than a sixtieth of a second.
const frameLength = 50 * time.Millisecond

// server answers tickshot's requests.
type server struct {
	link *link
	game *guest

	screen *ebiten.Image
	pixels []byte
	ticks  int

	frameBegan time.Time
	endFrame   func()
}

func (s *server) serve(engine, renderer string) error {
	if err := s.boot(); err != nil {
		return err
	}
	if err := s.link.send(s.hello(engine, renderer), nil); err != nil {
		return err
	}
	for {
		next := <-s.link.requests
		if next.Do == "quit" {
			s.game.finish()
			return nil
		}
		message, pixels, err := s.answer(next)
		if err != nil {
			return err
		}
		if err := s.link.send(message, pixels); err != nil {
			return err
		}
		s.breathe()
	}
}

func (s *server) boot() error {
	width, height := setting("TICKSHOT_WIDTH"), setting("TICKSHOT_HEIGHT")
	if width <= 0 || height <= 0 {
		return fmt.Errorf("cannot draw a frame of %dx%d", width, height)
	}
	if err := s.game.connect(); err != nil {
		return err
	}
	s.screen = ebiten.NewImageWithOptions(image.Rect(0, 0, width, height), &ebiten.NewImageOptions{Unmanaged: true})
	s.pixels = make([]byte, 4*width*height)
	if err := s.game.SetOutsideScreen(s.screen); err != nil {
		return err
	}
	// Ebitengine promises a game one Update before its first Draw, and only then are its size and rate known.
	if err := s.game.tick(); err != nil {
		return err
	}
	// The window's corner is a different place in the game on each pass.
	return s.movePointer(0, 0)
}

func setting(name string) int {
	value, _ := strconv.Atoi(os.Getenv(name))
	return value
}

func (s *server) hello(engine, renderer string) reply {
	rate := setting("TICKSHOT_RATE")
	if rate <= 0 {
		rate = s.game.RequestedTPS()
	}
	if rate <= 0 {
		rate = ebiten.DefaultTPS
	}
	return reply{
		"engine": engine, "renderer": renderer, "rate": rate,
		"can": []string{"keys", "pointer", "typing"},
		"cannot": map[string]string{
			"state":    "Ebitengine shows nothing of a game's state; wait a number of ticks and take a shot",
			"texts":    "Ebitengine draws text as plain images; take a shot of it",
			"subjects": "Ebitengine does not name what it draws; take the shot without subjects",
			"controls": "Ebitengine has no controls of its own; use pointer tap X Y",
		},
	}
}

func (s *server) answer(r request) (message reply, pixels []byte, err error) {
	switch r.Do {
	case "step":
		err := s.step(r)
		return reply{"tick": s.ticks}, nil, err
	case "draw":
		return reply{}, nil, s.game.draw()
	case "shot":
		if err := s.game.draw(); err != nil {
			return nil, nil, err
		}
		if !s.game.CompositeFrame() {
			return nil, nil, s.game.explain(s.game.Err())
		}
		s.screen.ReadPixels(s.pixels)
		return reply{}, nil, nil
	case "frame":
		size := s.screen.Bounds().Size()
		return reply{"width": size.X, "height": size.Y, "bytes": len(s.pixels)}, s.pixels, nil
	}
	return nil, nil, fmt.Errorf("unknown request %q", r.Do)
}

func (s *server) step(r request) error {
	for _, e := range r.Input {
		if err := s.deliver(e); err != nil {
			return err
		}
	}
	for range r.Ticks {
		if err := s.game.tick(); err != nil {
			return err
		}
		s.ticks++
		s.breathe()
	}
	return nil
}

// breathe ends a long frame, so that the game's drawing does not pile up unflushed.
func (s *server) breathe() {
	if time.Since(s.frameBegan) > frameLength {
		s.endFrame()
	}
}
