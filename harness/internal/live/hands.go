package live

import (
	"slices"

	"github.com/tickshot/tickshot/harness/internal/transcribe"
	"github.com/tickshot/tickshot/sim"
)

// hands is what a person has down.
type hands struct {
	bindings []Binding
	// codes and buttons are the keys and the page's buttons that are down.
	codes, buttons map[string]bool
	// fingers are the pointers that are down. If dragging, finger is the sim's.
	fingers  map[int]bool
	finger   int
	dragging bool
	// queue is nil until the take has reached the recording's end.
	queue *transcribe.Queue
}

func newHands(bindings []Binding) hands {
	return hands{bindings: bindings, codes: map[string]bool{}, buttons: map[string]bool{}, fingers: map[int]bool{}}
}

// holds reports whether any key or button of an action is down.
func (h *hands) holds(action string) bool {
	return h.buttons[action] || slices.ContainsFunc(h.bindings, func(b Binding) bool {
		return b.Action == action && slices.ContainsFunc(b.Codes, func(code string) bool { return h.codes[code] })
	})
}

// inCharge reports whether input reaches the game now. A press takes over from
// a recording that is playing.
func (s *Session) inCharge(pressed bool) bool {
	if pressed && s.state() == Playing {
		s.branch()
	}
	return s.running() && !s.behind()
}

// feel takes in one event.
func (s *Session) feel(e Event) {
	p := s.person
	switch e.Kind {
	case KeyEvent:
		if !s.press(p.codes, e.Code, e.Down, func(b Binding) bool { return slices.Contains(b.Codes, e.Code) }) && e.Down {
			s.typeText(e.Text)
		}
	case ActionEvent:
		s.press(p.buttons, e.Action, e.Down, func(b Binding) bool { return b.Action == e.Action })
	case TextEvent:
		s.typeText(e.Text)
	case PointerEvent:
		s.point(e)
	case ReleaseEvent:
		clear(p.codes)
		clear(p.buttons)
		clear(p.fingers)
		if p.dragging = false; s.inCharge(false) {
			p.input().ReleaseAll()
		}
	}
}

// press moves a key or a button, and reports whether it is an action's.
func (s *Session) press(down map[string]bool, name string, isDown bool, has func(Binding) bool) bool {
	p := s.person
	if !slices.ContainsFunc(p.bindings, has) {
		return false
	}
	pressed := isDown && !down[name]
	if down[name] = isDown; s.inCharge(pressed) {
		for _, b := range p.bindings {
			if has(b) {
				p.input().Hold(b.Action, p.holds(b.Action))
			}
		}
	}
	return true
}

func (s *Session) typeText(text string) {
	if text != "" && s.inCharge(false) {
		s.person.input().Type(text)
	}
}

// point gives a press to the control beneath it, or else to the sim's pointer,
// which follows one finger at a time.
func (s *Session) point(e Event) {
	p := s.person
	wasDown := p.fingers[e.ID]
	if p.fingers[e.ID] = true; !e.Down {
		delete(p.fingers, e.ID)
	}
	at := &place{take: s.take, x: e.X, y: e.Y, point: s.pass.Scale}
	pressed := e.Down && !wasDown
	if s.behind() && !pressed || !s.do(at.find) || !s.inCharge(pressed && (at.onControl || at.located)) {
		return
	}
	q := p.input()
	switch {
	case pressed && at.onControl:
		q.Click(at.control)
		return
	case p.dragging && e.ID != p.finger, !p.dragging && wasDown:
		return
	}
	if at.located {
		q.Move(at.x, at.y, at.grain)
	}
	p.finger, p.dragging = e.ID, e.Down && (p.dragging || at.located)
	q.Button(p.dragging)
}

// place is a job that finds what lies at x, y, and turns those into the game's units.
type place struct {
	take *take
	x, y float32
	// point is the size of a point in pixels, and grain its size in the game's units.
	point, grain       float32
	control            string
	onControl, located bool
}

func (p *place) find() error {
	game := p.take.game
	p.control, p.onControl = game.ControlAt(p.x, p.y)
	nextX, nextY, beside := game.Locate(p.x+p.point, p.y)
	if !beside {
		nextX, nextY, beside = game.Locate(p.x-p.point, p.y)
	}
	if p.x, p.y, p.located = game.Locate(p.x, p.y); beside {
		p.grain = sim.Hypot(nextX-p.x, nextY-p.y)
	}
	return nil
}
