package main

import (
	"fmt"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

// Ebitengine knows the protocol's other keys by name. Its own shift, control
// and alt stand for either of two real keys, and cannot be pressed.
var keyNames = map[string]string{
	"shift": "ShiftLeft", "control": "ControlLeft", "alt": "AltLeft",
	"leftbracket": "BracketLeft", "rightbracket": "BracketRight",
}

func (s *server) deliver(e event) error {
	switch e.Type {
	case "key":
		return s.setKey(e.Name, e.Down)
	case "pointer":
		return s.movePointer(e.X, e.Y)
	case "button":
		if e.Down {
			s.game.PressMouseButton(ebiten.MouseButtonLeft)
		} else {
			s.game.ReleaseMouseButton(ebiten.MouseButtonLeft)
		}
	case "text":
		s.typeText(e.Text)
	default:
		return fmt.Errorf("unknown kind of input %q", e.Type)
	}
	return nil
}

func (s *server) setKey(name string, down bool) error {
	if own, ok := keyNames[name]; ok {
		name = own
	}
	var key ebiten.Key
	if key.UnmarshalText([]byte(name)) != nil {
		return fmt.Errorf("unknown key %q", name)
	}
	if down {
		s.game.PressKey(key)
	} else {
		s.game.ReleaseKey(key)
	}
	return nil
}

func (s *server) typeText(text string) {
	if field := s.game.textInput; field != nil && !field.IsClosed() {
		field.Commit(text)
		return
	}
	for _, r := range text {
		s.game.TypeRune(r)
	}
}

// movePointer takes a place in the units of the game's Layout, which Ebitengine centres in the frame.
func (s *server) movePointer(x, y float64) error {
	width, height, err := s.game.layout()
	if err != nil {
		return err
	}
	frame := s.screen.Bounds().Size()
	scale := min(float64(frame.X)/width, float64(frame.Y)/height)
	place := func(at, length float64, pixels int) float64 {
		// The game converts back and truncates, so 10 must not arrive as 9.999….
		at += math.Copysign(1e-9, at)
		return (float64(pixels)/2 + (at-length/2)*scale) / ebiten.Monitor().DeviceScaleFactor()
	}
	s.game.MoveCursor(place(x, width, frame.X), place(y, height, frame.Y))
	return nil
}
