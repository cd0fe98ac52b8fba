package godot4

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tickshot/tickshot/harness/engine/internal/godot"
)

// Godot logs an error as its message, a line that says where it was raised and,
// from 4.5 on, the stack of the script:
//
//	ERROR: no such door
//	   at: push_error (core/variant/variant_utility.cpp:1024)
//	   GDScript backtrace (most recent call first):
//	       [0] _ready (res://door.gd:12)
var (
	scriptError = regexp.MustCompile(`(?:SCRIPT|SHADER) ERROR: `)
	errorLine   = regexp.MustCompile(`(SCRIPT |SHADER )?(ERROR|WARNING): (.*)`)
	placeLine   = regexp.MustCompile(`^\s+(?:at:|\[\d+\]) .*\((res://.+:\d+)\)$`)
	// missing matches what Godot says before it carries on without a part of the game.
	missing = regexp.MustCompile(`Parse Error|Failed loading scene|Failed to instantiate an autoload|Unrecognized UID|dynamic library|` +
		`(?:not found|Failed loading resource|Cannot open file|Error opening file|No loader found for resource|Unable to open file):? '?(?:res|uid)://`)
	// notCalled matches what it says when a signal, a deferred call or a tween cannot reach its method.
	notCalled = regexp.MustCompile(`^Error calling |Attempt to connect nonexistent signal`)
	imported  = regexp.MustCompile(`res://\.godot/imported/(.+)-[0-9a-f]{32}\.`)
	noDriver  = regexp.MustCompile(`(?i)seem not to support the required (Vulkan|OpenGL)|Could not initialize (vulkan)|Unable to initialize (Vulkan|OpenGL)`)
)

// A logReader finds the error that fails a run.
type logReader struct {
	allowed []*regexp.Regexp
	// icon is the window's, which is no part of the game and is often a stale path.
	icon string
	// hint follows a failure.
	hint string
}

// diagnose is [process.Command.Diagnose].
func (r logReader) diagnose(lines []string) string {
	for i, line := range lines {
		if strings.HasPrefix(line, "GDScript backtrace") { // Only a crash leaves it unindented.
			if place := firstPlace(lines[i:]); place != "" {
				return place + ": the engine crashed"
			}
		}
		if !strings.Contains(line, "ERROR: ") {
			continue
		}
		rest := lines[i+1:]
		if next := slices.IndexFunc(rest, errorLine.MatchString); next >= 0 {
			rest = rest[:next]
		}
		if failure := r.judge(errorLine.FindStringSubmatch(line), rest); failure != "" {
			return failure
		}
	}
	return ""
}

// judge is given an error's first line, as errorLine matches it, and its others.
func (r logReader) judge(first, rest []string) string {
	inScript, message := first[1] != "", first[3]
	pushed := slices.ContainsFunc(rest, func(line string) bool { return strings.Contains(line, "at: push_error (") })
	advice := r.hint
	switch driver := noDriver.FindStringSubmatch(message); {
	case first[2] != "ERROR":
		return ""
	case inScript:
	case driver != nil && strings.EqualFold(cmp.Or(driver[1:]...), "Vulkan"):
		return "the project's renderer needs Vulkan, and there is no driver for it (on Debian and Ubuntu: apt install mesa-vulkan-drivers libvulkan1)"
	case driver != nil:
		return "the project's renderer needs OpenGL 3.3, and there is no driver for it (on Debian and Ubuntu: apt install libgl1 libgl1-mesa-dri)"
	case !pushed && !missing.MatchString(message) && !notCalled.MatchString(message),
		!pushed && r.icon != "" && strings.Contains(message, r.icon) && firstPlace(rest) == "",
		slices.ContainsFunc(r.allowed, func(pattern *regexp.Regexp) bool { return pattern.MatchString(message) }):
		return ""
	case pushed:
		message, advice = "push_error: "+message, godot.AllowAdvice
	case notCalled.MatchString(message):
		advice = godot.AllowAdvice
	case imported.MatchString(message):
		advice = " (the editor did not import " + imported.FindStringSubmatch(message)[1] + ": see that it is there and whole, and not a pointer of Git LFS)"
	}
	if place := firstPlace(rest); place != "" {
		message = place + ": " + message
	}
	return message + advice
}

func firstPlace(lines []string) (place string) {
	for _, line := range lines {
		place = cmp.Or(place, gamePlace(line))
	}
	return place
}

// gamePlace returns the file and line that a line of a stack names, if they are the game's.
func gamePlace(line string) string {
	if m := placeLine.FindStringSubmatch(line); m != nil && !strings.Contains(m[1], "/"+godot.ScriptFolder+"/") {
		return m[1]
	}
	return ""
}
