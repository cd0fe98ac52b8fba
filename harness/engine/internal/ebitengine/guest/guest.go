// Package guest is the part of tickshot that is built into an Ebitengine game.
// It speaks docs/protocol.md, and draws with package softgpu.
//
// It knows neither Ebitengine nor the changed runtime. The files in ../_source
// join it to those, through [Engine] and [Runtime].
package guest

import (
	"fmt"
	"math"
	"os"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/tickshot/tickshot/internal/softgpu"
)

// The variables that the adapter adds to the protocol's.
const (
	// EnvEngine is the engine's name and version.
	EnvEngine = "TICKSHOT_ENGINE"
	// EnvModules is the paths of the game's own modules, with spaces between.
	EnvModules = "TICKSHOT_MODULES"
)

// Renderer is recorded beside the goldens. Its number is that of the pixel rules.
const Renderer = "softgpu 1"

// Runtime is what is added to Go's, whose goroutines run by turns and by the game's clock.
type Runtime struct {
	// Hold keeps the caller's turn until Unhold. Meanwhile its sleeps are real, and the goroutines that it starts run freely.
	Hold, Unhold func()
	// AwaitTick lets the other goroutines run, for some of the game's time.
	AwaitTick func(time.Duration)
	// Turn returns the number of the turn and its goroutine, or zeros. Release ends that turn.
	Turn    func() (turn, goroutine uint64)
	Release func(turn uint64)
	Callers func(pcs []uintptr) int
	CPUs    int
}

// Engine is Ebitengine, while it runs a game.
type Engine interface {
	// Frame runs one Update and one Draw, and Redraw only the Draw.
	Frame() error
	Redraw() error
	// AskToClose does what the window's close button would, and says whether the game handles that itself.
	AskToClose() bool
	// TPS is the game's ticks in a second, if that is above 0.
	TPS() int
	// Screen is nil until something is drawn.
	Screen() *softgpu.Image
	// Fit returns the pixels in one of the game's units, and the pixel of its origin.
	Fit() (scale, x, y float64)
	Devices
}

// A Session is the one run of a game that a process has.
type Session struct {
	Graphics
	Speakers
	// Game is the value that was given to RunGame.
	Game any
	// Width and Height are the frame's, and Scale is its pixels in a point.
	Width, Height int
	Scale         float64
	// Touches are the fingers that are down, in the order that they landed.
	Touches []Touch
	Pads    [4]Pad

	link   *link // nil if tickshot did not start the process
	engine Engine
	clock  tickClock
	ticks  atomic.Int64
	// ownFields says that the game had chosen no state at its hello.
	ownFields bool
	// inFrame is set while the game's Update or Draw runs.
	inFrame atomic.Bool
	// subjects are those of the last shot, each with the name of the function that draws it.
	subjects map[string]string
	// earlier has the texts of the frame before the last.
	earlier []softgpu.Text
}

// Open connects to tickshot, if that started this process.
func Open(runtime Runtime) *Session {
	runtime.Hold()
	defer runtime.Unhold()
	s := &Session{Width: setting("TICKSHOT_WIDTH", 640), Height: setting("TICKSHOT_HEIGHT", 480)}
	if s.Scale, _ = strconv.ParseFloat(os.Getenv("TICKSHOT_SCALE"), 64); s.Scale == 0 {
		s.Scale = 1
	}
	for pad := range setting("TICKSHOT_GAMEPADS", 0) {
		s.Pads[pad].plug()
	}
	s.open(runtime)
	if port := os.Getenv("TICKSHOT_PORT"); port != "" {
		var err error
		if s.link, err = dial(port, os.Getenv("TICKSHOT_TOKEN")); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		// A game that starts itself again must not pass them on.
		_, _ = os.Unsetenv("TICKSHOT_PORT"), os.Unsetenv("TICKSHOT_TOKEN")
		go s.watch()
	}
	return s
}

func setting(name string, otherwise int) int {
	if value, _ := strconv.Atoi(os.Getenv(name)); value > 0 {
		return value
	}
	return otherwise
}

// Points returns the frame's size in points. Scaled up again, they are never past it.
func (s *Session) Points() (width, height float64) {
	points := func(pixels int) float64 {
		n := float64(pixels) / s.Scale
		if n*s.Scale > float64(pixels) {
			return math.Nextafter(n, 0)
		}
		return n
	}
	return points(s.Width), points(s.Height)
}

// Rate returns the game's ticks in a second.
func (s *Session) Rate() int {
	if s.engine != nil && s.engine.TPS() > 0 {
		return s.engine.TPS()
	}
	return setting("TICKSHOT_RATE", 60)
}

// tick plays a whole frame. Its drawing is only recorded, so there is no need to leave it pending.
func (s *Session) tick() error {
	s.runtime.AwaitTick(s.clock.next(time.Now(), s.Rate()))
	s.advance(time.Now())
	s.keepTexts()
	// The last frame ends only now, so that a shot of it still finds its draws.
	if err := s.endFrame(); err != nil {
		return err
	}
	s.inFrame.Store(true)
	defer s.inFrame.Store(false)
	return s.engine.Frame()
}

// A tickClock spaces ticks evenly, with no drift.
type tickClock struct {
	start       time.Time
	ticks, rate int
}

// next returns the time until the next tick. One that is late, since the game slept, puts off the rest.
func (c *tickClock) next(now time.Time, rate int) time.Duration {
	due := func() time.Time { return c.start.Add(time.Duration(c.ticks) * time.Second / time.Duration(c.rate)) }
	if c.rate == 0 {
		*c = tickClock{now, 0, rate}
		return 0
	}
	if rate != c.rate {
		*c = tickClock{due(), 0, rate}
	}
	if c.ticks++; due().Before(now) {
		*c = tickClock{now, 0, rate}
	}
	return due().Sub(now)
}
