package guest

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
)

// ErrTerminated is what an [Engine] returns for ebiten.Termination.
var ErrTerminated = errors.New("it exited before the tour's end: its Update returned ebiten.Termination")

// Run plays the game until tickshot has it quit. Without tickshot, it plays until the game ends.
func (s *Session) Run(engine Engine) (err error) {
	s.engine = engine
	for s.link == nil {
		if err := s.tick(); err != nil {
			return err
		}
	}
	defer func() {
		if cause := recover(); cause != nil {
			_ = s.send(reply{"error": fmt.Sprint("it crashed: panic: ", cause), "trace": panicTrace()}, nil)
			panic(cause)
		}
	}()
	if err = s.serve(); err != nil {
		_ = s.send(reply{"error": err.Error()}, nil)
	}
	return err
}

// panicTrace returns the innermost calls of the panic that is being recovered. It leaves out the engine's internals.
func panicTrace() string {
	const shown = 6
	pcs := make([]uintptr, 64)
	var lines []string
	for _, f := range framesOf(pcs[:runtime.Callers(3, pcs)]) {
		if len(lines) < shown && !strings.HasPrefix(f.Function, "runtime.") && !isOurs(f.Function) && !within(f.Function, enginePath+"/internal") {
			lines = append(lines, fmt.Sprintf("%s\n\t%s:%d", f.Function, f.File, f.Line))
		}
	}
	return strings.Join(lines, "\n")
}

func (s *Session) send(message reply, data []byte) error {
	s.runtime.Hold()
	defer s.runtime.Unhold()
	return s.link.send(message, data)
}

func (s *Session) serve() error {
	// Ebitengine promises a game one Update before its first Draw, and only then is its rate known.
	if err := s.tick(); err != nil {
		return err
	}
	message, data := s.hello(), []byte(nil)
	for {
		if err := s.send(message, data); err != nil {
			return err
		}
		// The game stands still between requests.
		s.runtime.Hold()
		next := <-s.link.requests
		s.runtime.Unhold()
		if next.Do == "quit" {
			return s.quit()
		}
		var err error
		if message, data, err = s.answer(next); err != nil {
			return err
		}
	}
}

// quit closes the game as a player would, since many save then.
func (s *Session) quit() error {
	if s.engine.AskToClose() {
		if err := s.tick(); err != nil && !errors.Is(err, ErrTerminated) {
			// Games also end with errors of their own.
			fmt.Fprintln(os.Stderr, err)
		}
	}
	// A goroutine may be about to write a save.
	s.runtime.AwaitTick(0)
	return nil
}

func (s *Session) hello() reply {
	can := strings.Fields("frames exact keys allkeys pointer buttons wheel motion touch gamepads typing phone state lookup children texts peek ink owners")
	if _, ok := s.Game.(saver); ok {
		can = append(can, "saves")
	}
	if _, ok := s.Game.(hook); ok {
		can = append(can, "subjects")
	}
	if state, _ := s.chosen(); state == nil {
		s.ownFields = true
		can = append(can, "fields")
	}
	return reply{
		"engine": os.Getenv(EnvEngine), "renderer": Renderer, "rate": setting("TICKSHOT_RATE", s.Rate()), "can": can, "verbs": s.verbList(),
		"cannot": map[string]string{
			"subjects": "name them in a method of the game, " + hookSignature,
			"saves":    "give the game the methods " + saverSignature,
			"controls": "Ebitengine has no controls of its own; use pointer tap X Y",
		},
	}
}

func (s *Session) answer(r request) (message reply, data []byte, err error) {
	switch r.Do {
	case "step":
		err := s.step(r)
		return reply{"tick": s.ticks.Load()}, nil, err
	case "draw":
		return reply{}, nil, nil
	case "shot":
		message, err = s.shot()
		return message, nil, err
	case "texts":
		return s.lettering(), nil, nil
	case "frame":
		data, err = s.frame(r.Without)
		return reply{"width": s.Width, "height": s.Height, "bytes": len(data)}, data, err
	case "ink":
		return reply{"ink": s.inks()}, nil, nil
	case "owners":
		return s.owners(r.Box), nil, nil
	case "state":
		return s.state(), nil, nil
	case "lookup":
		return s.lookup(r.Path), nil, nil
	case "children":
		return s.children(r.Path), nil, nil
	case "verb":
		return s.verb(r), nil, nil
	case "save":
		return s.save(), nil, nil
	case "load":
		message, err = s.load(r.Data)
		return message, nil, err
	}
	return nil, nil, fmt.Errorf("unknown request %q", r.Do)
}

func (s *Session) step(r request) error {
	for _, e := range r.Input {
		if err := s.deliver(e); err != nil {
			return err
		}
	}
	for range r.Ticks {
		if err := s.tick(); err != nil {
			return err
		}
		s.ticks.Add(1)
	}
	return nil
}
