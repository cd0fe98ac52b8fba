package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/vmhost"
)

const (
	// exitGrace is how long a game that is ending may take to do so.
	exitGrace = 5 * time.Second
	// slowCall is how long the game may be silent before it is asked to log where it is.
	slowCall = time.Second
)

// guest is the game's process.
type guest struct {
	*vmhost.GuestSession
	// textInput is the latest text field that the game opened with exp/textinput.
	textInput *vmhost.GuestTextInput

	cmd    *exec.Cmd
	log    crashLog
	exited chan struct{}

	sessionPort, questionPort net.Listener
	questions                 net.Conn
	answers                   *bufio.Reader
}

func startGuest(command []string) (_ *guest, err error) {
	g := &guest{cmd: exec.Command(command[0], command[1:]...), exited: make(chan struct{})}
	if g.sessionPort, err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
		return nil, err
	}
	if g.questionPort, err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
		return nil, err
	}
	endpoint, err := vmhost.EndpointURLFromAddr(g.sessionPort.Addr())
	if err != nil {
		return nil, err
	}
	g.cmd.Env = append(os.Environ(), "TICKSHOT_TOKEN=", "EBITENGINE_VM_ENDPOINT="+endpoint, "TICKSHOT_HOST="+g.questionPort.Addr().String())
	g.cmd.Stdout, g.cmd.Stderr = os.Stdout, io.MultiWriter(os.Stderr, &g.log)
	// A child of the game may keep its standard error open.
	g.cmd.WaitDelay = time.Second
	if err := g.cmd.Start(); err != nil {
		return nil, fmt.Errorf("cannot start the game: %w", err)
	}
	go func() {
		_ = g.cmd.Wait() // ProcessState has the outcome.
		close(g.exited)
		g.closePorts()
	}()
	return g, nil
}

func (g *guest) closePorts() {
	_ = g.sessionPort.Close()
	_ = g.questionPort.Close()
}

// connect waits until the game calls ebiten.RunGame.
func (g *guest) connect() (err error) {
	defer g.closePorts()
	if g.questions, err = g.questionPort.Accept(); err != nil {
		return g.explain(err)
	}
	g.answers = bufio.NewReader(g.questions)
	defer g.watch().Stop()
	conn, err := g.sessionPort.Accept()
	if err != nil {
		return g.explain(err)
	}
	g.GuestSession, err = vmhost.NewGuestSession(conn, &vmhost.NewGuestSessionOptions{
		OnTextInput: func(field *vmhost.GuestTextInput) { g.textInput = field },
	})
	if err != nil {
		return g.explain(err)
	}
	return nil
}

// watch has the game log where it is, unless stopped in time. The deadlines are tickshot's, which
// quotes the log of a game that misses one.
func (g *guest) watch() *time.Timer {
	return time.AfterFunc(slowCall, func() { _, _ = fmt.Fprintln(g.questions, "where") })
}

func (g *guest) tick() error {
	defer g.watch().Stop()
	g.AdvanceTicks(1)
	if !g.WaitTicks() {
		return g.explain(g.Err())
	}
	return nil
}

// draw runs the game's Draw. The picture waits for CompositeFrame, or is dropped at the next draw.
func (g *guest) draw() error {
	defer g.watch().Stop()
	g.AdvanceFrame()
	if !g.WaitFrame() {
		return g.explain(g.Err())
	}
	return nil
}

// layout returns the size that the game's Layout last chose.
func (g *guest) layout() (width, height float64, err error) {
	if _, err = fmt.Fprintln(g.questions, "size"); err == nil {
		_, err = fmt.Fscanln(g.answers, &width, &height)
	}
	if err != nil {
		return 0, 0, g.explain(err)
	}
	return width, height, nil
}

// finish makes the game's RunGame return, as closing its window would, and reports whether it then exited.
func (g *guest) finish() bool {
	if g.GuestSession != nil {
		_ = g.Close() // A session that has already failed cannot be closed politely.
	}
	select {
	case <-g.exited:
		return true
	case <-time.After(exitGrace):
		return false
	}
}

func (g *guest) kill() {
	_ = g.cmd.Process.Kill() // It may have exited.
	<-g.exited
}

// explain ends the game, and says why it stopped answering.
func (g *guest) explain(err error) error {
	var broken net.Error
	lost := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.As(err, &broken)
	exited := g.finish()
	switch {
	case errors.Is(err, ebiten.Termination):
		return errors.New("the game exited before the tour's end: its Update returned ebiten.Termination")
	case err == nil:
		return errors.New("the game gave no frame")
	case !lost || !exited:
		return fmt.Errorf("the game failed: %w", err)
	}
	if crashed := g.log.crash(); crashed != nil {
		return crashed
	}
	if g.GuestSession == nil {
		return fmt.Errorf("the game exited before it called ebiten.RunGame (%s)", g.cmd.ProcessState)
	}
	return fmt.Errorf("the game exited before the tour's end (%s)", g.cmd.ProcessState)
}
