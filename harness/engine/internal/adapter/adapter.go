// Package adapter says what tickshot needs to know of an engine: how to tell
// its projects, and how to start one so that it speaks docs/protocol.md.
package adapter

import (
	"context"
	"regexp"

	"github.com/tickshot/tickshot/harness/internal/driver/remote/process"
)

// Engine is one kind of engine.
type Engine interface {
	// Name is the value of engine in tickshot.toml.
	Name() string
	// Recognise reads a folder and changes nothing. It returns nil if the
	// folder is not this engine's, and an error if it is but cannot be played.
	Recognise(dir string) (*Project, error)
	// Prepare does what all runs share, such as importing assets or building,
	// and returns the command that each boot starts. Several may run at once.
	// It leaves the game's folder as it was.
	Prepare(ctx context.Context, site Site) (process.Command, error)
}

// Windowless is an [Engine] whose games need no display, so that none is started.
type Windowless interface {
	Engine
	Windowless()
}

// KeepFreedMemory returns variables for an engine that frees megabytes after each frame,
// which glibc would hand back and fault in again.
func KeepFreedMemory() []string {
	return []string{"MALLOC_TRIM_THRESHOLD_=268435456", "MALLOC_MMAP_THRESHOLD_=33554432", "MALLOC_TOP_PAD_=67108864"}
}

// Project is what tickshot init learns of a game.
type Project struct {
	// Title is the game's own name for itself, if it has one.
	Title string
	// Width and Height are those of its window, or zero if they are not known.
	Width, Height int
	// Actions are the inputs that it names.
	Actions []string
}

// Site is where a game is prepared. Its paths are absolute.
type Site struct {
	// Game is the game's folder.
	Game string
	// Package is the folder of its main package, within Game, if the settings name one.
	Package string
	// Neighbours are the files and folders outside Game that it needs, as seen from it, with slashes.
	Neighbours []string
	// Skip lists the files and folders that are tickshot's own.
	Skip []string
	// Program is the engine's executable, if TICKSHOT_PROGRAM or the settings name one.
	Program string
	// Args are passed to the game.
	Args []string
	// Rate is the ticks in a second, if the settings name one.
	Rate int
	// AllowErrors match the messages of those errors in the engine's log that fail no run.
	AllowErrors []*regexp.Regexp
	// Scratch is an empty folder that is removed after the last run.
	Scratch string
	// Cache is a folder that this game and engine get again at the next check,
	// unless it has been removed. Nobody else uses it until the last run is over.
	// If it is empty, Mirror and Once use Scratch.
	Cache string
	// ProgramCache, if not nil, returns a folder that lasts like Cache, and that all
	// the games of one program use, even at the same time.
	ProgramCache func(program string) string
	// Say, if not nil, prints lines for the user. Any goroutine may call it.
	Say func(text string)
	// DependOn, if not nil, must be told each folder outside Game that the game is made from.
	DependOn func(dir string)
	// Run runs a command to its end, on the display that the game will have,
	// and returns the end of its log. The error quotes that log. No child of
	// the command outlives the call.
	Run func(ctx context.Context, command process.Command) (log string, err error)
}
