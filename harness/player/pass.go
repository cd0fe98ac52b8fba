package player

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tickshot/tickshot/harness"
)

const (
	defaultPhone = "390x844"
	maxSide      = 8192
	// minPhoneSide leaves something inside a phone's safe area.
	minPhoneSide = 120
)

// size is the value of --phone or --size. It is zero if the flag is not given.
type size struct{ width, height int }

func (s *size) set(text string) error {
	w, h, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(text), "x")
	width, errW := strconv.Atoi(w)
	height, errH := strconv.Atoi(h)
	if errW != nil || errH != nil || min(width, height) < 1 || max(width, height) > maxSide {
		return fmt.Errorf("it needs a width and a height from 1 to %d, such as %s", maxSide, defaultPhone)
	}
	*s = size{width, height}
	return nil
}

func (s size) String() string { return fmt.Sprintf("%dx%d", s.width, s.height) }

func choosePass(phone, frame size) (harness.Pass, error) {
	if phone == (size{}) {
		pass := harness.Monitor()
		if frame != (size{}) && frame != (size{pass.Width, pass.Height}) {
			pass.Name, pass.Width, pass.Height = frame.String(), frame.width, frame.height
		}
		return pass, nil
	}
	if min(phone.width, phone.height) < minPhoneSide {
		return harness.Pass{}, fmt.Errorf("--phone %v is too small (each side needs %d points)", phone, minPhoneSide)
	}
	pass := harness.PhoneSized(phone.width, phone.height)
	if frame != (size{}) {
		if frame.width*pass.Height != frame.height*pass.Width {
			return harness.Pass{}, fmt.Errorf("a phone's frame is 16:9, and --size %v is not (try 1280x720)", frame)
		}
		pass.Scale *= float32(frame.width) / float32(pass.Width)
		pass.Width, pass.Height = frame.width, frame.height
	}
	return pass, nil
}
