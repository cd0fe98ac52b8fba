package godot3

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tickshot/tickshot/harness/engine/internal/godot"
)

// Godot logs an error as its message, and then where the engine raised it. Before
// 3.4 the message begins with the name of that function:
//
//	ERROR: call: no such door
//	   At: modules/gdscript/gdscript_functions.cpp:803.
//
// An error need not begin its line, since printraw leaves one unfinished.
var (
	// brokenCode is what Godot prints before it carries on with a game that cannot work.
	brokenCode = regexp.MustCompile(`(SCRIPT|SHADER) ERROR:|ERROR: .*(Parse Error:|Failed loading scene|Can't autoload)`)
	logged     = regexp.MustCompile(`(ERROR|WARNING): (.*)`)
	raisedAt   = regexp.MustCompile(`^\s+([Aa])t: (.*)`)
	// leftOut matches what Godot says before it carries on without a file of the game's, or a call of its code.
	leftOut = regexp.MustCompile(`Error calling (method from signal|deferred method)|Attempt to connect nonexistent signal|dynamic library|` +
		`(file not found|Failed loading resource|Cannot open file|Error opening file|No loader found for resource|source code from file):? '?res://`)
)

// allowedErrors match the messages of the errors that fail no run.
type allowedErrors []*regexp.Regexp

// diagnose is [process.Command.Diagnose]. Not every error is a failure, since healthy games print some.
func (a allowedErrors) diagnose(lines []string) string {
	var first []string
	for _, line := range lines {
		at := raisedAt.FindStringSubmatch(line)
		if at == nil {
			if found := logged.FindStringSubmatch(line); found != nil {
				first = found
			}
			continue
		}
		if first != nil && first[1] == "ERROR" {
			message := first[2]
			if at[1] == "A" {
				_, message, _ = strings.Cut(message, ": ")
			}
			if failure := a.judge(message, at[2]); failure != "" {
				return failure
			}
		}
		first = nil
	}
	return ""
}

func (a allowedErrors) judge(message, source string) string {
	// Of GDScript's own functions, only push_error and parse_json log an error.
	pushed := strings.Contains(source, "gdscript_functions.cpp") && !strings.HasPrefix(message, "Error parsing JSON")
	if !pushed && !leftOut.MatchString(message) || slices.ContainsFunc(a, func(pattern *regexp.Regexp) bool { return pattern.MatchString(message) }) {
		return ""
	}
	if pushed {
		message = "push_error: " + message
	}
	return message + godot.AllowAdvice
}
