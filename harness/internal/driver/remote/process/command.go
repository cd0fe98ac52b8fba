package process

import "os"

// Command is a process to start.
type Command struct {
	Path string
	Args []string
	Dir  string
	// Env is added to the environment. It beats Defaults, which are tickshot's own additions.
	Env, Defaults []string
	// Unset names the variables that it must not inherit. A name may end in *.
	Unset []string
	// Fatal, if not nil, reports whether a line of the log means that the game
	// has failed, for an engine that carries on or hangs after an error. The
	// error may follow text that had no newline, anywhere in the line.
	Fatal func(line string) bool
	// Diagnose, if not nil, is for errors of several lines. It is given the end of
	// the log after each line, and returns the first failure there, or "". It is
	// asked again for a few lines after a failure, since those may say where it is.
	Diagnose func(lines []string) string

	// The rest is for the command that boots a game.

	// Files, if set, is a folder of which each run gets a copy of its own. The
	// copy's path takes its place in Path, Args, Dir and Env.
	Files string
	// Caches are folders within the save folder, with slashes, that hold no saves
	// and are kept, by their last name, for later runs of any game in this program.
	Caches []string
	// Stuck, if not nil, says how to learn where a game hangs.
	Stuck *Stuck

	displays *displays // set by [Machine.Isolate]
}

// Stuck is how an adapter names the place of a hang, once the file that
// TICKSHOT_STUCK names has been made. It logs [StuckPrefix] and the place, or has
// the engine log something that Where can read.
type Stuck struct {
	// Signal, if not nil, is sent to the process on the systems that have signals.
	Signal os.Signal
	// Where, if not nil, is given each later line of the log until it returns a
	// file and line of the game.
	Where func(line string) string
	// Again asks that a run whose process names no place be played once more, with
	// TICKSHOT_TRACE set, for an adapter that can tell only in a slower mode.
	Again bool
}

// StuckPrefix begins the line of the log that names the place of a hang.
const StuckPrefix = "tickshot: stuck at "
