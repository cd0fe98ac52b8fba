// Package driver is the seam between the runner and a game. The runner knows a
// game only through these interfaces, so it cannot tell a Go game from an
// engine in another process.
package driver

import (
	"image"
	"slices"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/harness/internal/tour"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// Game opens a [Driver] for each run. Several runs may use it at once.
type Game interface {
	Name() string
	Vocabulary() tour.Vocabulary
	// Keys are those that it chooses for its actions, for a person who plays.
	Keys() map[string][]string
	// Open prepares a run. It must not wait for the game: that is for Boot,
	// which the watchdog covers.
	Open(setup Setup) (Driver, error)
}

// Saves holds the bytes of each save slot.
type Saves map[string][]byte

// Setup is what a run starts with.
type Setup struct {
	Seed uint64
	Pass harness.Pass
	// Headless runs the sim alone. No [Drawing] method is called.
	Headless bool
	// MeasureInk asks for the Ink of each frame, if the game can give it.
	MeasureInk bool
	// Watch, if not nil, asks that a view which changes the sim be a [ViewMutationError]
	// error, if the game can tell.
	Watch *Watch
	// FullFrames asks a game with [EveryFrame] for its plain loop, which skips no pixel.
	FullFrames bool
	// Saves is the first content of the run's own storage.
	Saves Saves
}

// Driver is one run of a game. Only Tick and Abandon may be called while
// another call is under way. A call that needs a [Capability] which it has not
// declared gives a [*MissingError].
type Driver interface {
	// Capabilities are those of the latest boot.
	Capabilities() Capabilities
	// Boot starts the game, or starts it again with the same seed and saves.
	Boot() error
	// Step plays some ticks with the same intent. It does not keep the intent.
	Step(intent sim.Intent, ticks int64) error
	// Tick counts the ticks begun since the first boot.
	Tick() int64
	// Start begins a line of one of the game's own verbs.
	Start(verb string, args []string) (Errand, error)

	Save(slot string) error
	Load(slot string) error
	// Reload saves a headless game, boots another and loads the save into that.
	// The run's storage and the input that is held stay as they were.
	Reload() error
	// Saves returns what the run's storage holds now.
	Saves() (Saves, error)

	Inspecting
	Drawing
	Interactive

	// Abandon gives up on a call that has not returned. The game can write
	// nothing from then on.
	Abandon()
	// Close frees what the run holds, frames included.
	Close() error
}

// Inspecting is the part of a [Driver] that reads the state.
type Inspecting interface {
	State() (sim.State, error)
	// Lookup returns a field as a bool, int64, uint64, float64 or string.
	Lookup(field string) (any, error)
	// Children lists the fields directly within one, or at the top for "".
	Children(field string) (Children, error)
	// Values spells those fields of the latest State that are short enough to
	// keep beside its hashes. It is nil if the driver keeps none.
	Values() map[string]string
	// Describe returns the state as a line of a failure message.
	Describe() string
	// Screen gives a [*MissingError] too while the game names none.
	Screen() (string, error)
	Controls() ([]sim.Control, error)
}

// Drawing is the part of a [Driver] that makes pictures. What it returns is
// valid until the next Step, Present or Compose.
type Drawing interface {
	// Present does the work of a frame that nobody will look at.
	Present(alpha float32) error
	// PresentOnly is the cheap half of Present, in which no view draws.
	PresentOnly(alpha float32) error
	// Compose settles the views and says what a shot would show. It need not
	// make pixels.
	Compose() (Scene, error)
	// PeekTexts is the texts of Compose, with no frame drawn.
	PeekTexts() ([]raster.Text, error)
	// Render draws the scene just composed, with bounds that start at 0,0.
	Render() (*raster.Frame, error)
	// RenderWithout draws the scene just rendered without one of its subjects,
	// in place of the last such frame. Outside its Redrawn nothing differs, and its pixels may be any.
	RenderWithout(subject string) (*raster.Frame, error)
	// Owners finds who drew each pixel of an area of the scene just rendered.
	Owners(area image.Rectangle) (func(x, y int) raster.Owner, error)
	// ViewNames lists the owners' views from the bottom up.
	ViewNames() []string
}

// Interactive is the part of a [Driver] that lets a person see, point and hear.
// Places are in the pixels of the latest Present or Compose.
type Interactive interface {
	// Show draws the latest Present or Compose, and measures nothing.
	Show() (*image.NRGBA, error)
	// ControlAt finds the topmost control at a place.
	ControlAt(x, y float32) (id string, ok bool)
	// Locate gives a place in the units of the sim's pointer, if it has any there.
	Locate(x, y float32) (gameX, gameY float32, ok bool)
	// Sound adds the game's next samples to a buffer.
	Sound(samples []float32) error
}

// Scene is what a shot shows.
type Scene struct {
	Texts    []raster.Text
	Subjects []string
	Controls []raster.Control
	// Lettering is nil unless the texts are an engine's.
	Lettering *Lettering
	// Captured says that the game wants a mouse's motion, and not its place.
	Captured bool
}

// ControlAt finds the topmost control at a place in the frame.
func (s Scene) ControlAt(x, y float32) (id string, ok bool) {
	for _, c := range slices.Backward(s.Controls) {
		if b := c.Box; x >= float32(b.Min.X) && x < float32(b.Max.X) && y >= float32(b.Min.Y) && y < float32(b.Max.Y) {
			return c.ID, true
		}
	}
	return "", false
}

// Errand returns the input for the next tick of a game's own verb, or that the
// verb is done.
type Errand func() (next sim.Intent, done bool, err error)
