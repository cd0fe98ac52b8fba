package godot3

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

var (
	// token matches a string, a comment or a call of randomize, so that the last is never found within the others.
	token = regexp.MustCompile(`(?s)""".*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\\n])*'|#[^\n]*|(?:\bfunc[ \t]+|\.[ \t]*)?\brandomize[ \t]*\([ \t]*\)`)
	// builtIn matches a script that is kept within a scene or a resource.
	builtIn      = regexp.MustCompile(`(?sm)^script/source = "(?:\\.|[^"\\])*"`)
	ownRandomize = regexp.MustCompile(`\bfunc[ \t]+randomize\b`)
	stateHook    = regexp.MustCompile(`\bfunc[ \t]+tickshot_(state|screen)\b`)
)

// adaptScripts makes randomize, which reads the clock, take the tour's seed. It
// reports whether any script gives state: its node may not be there at the start.
func adaptScripts(dir string) (hasState bool, err error) {
	var callers []string
	methods := true
	err = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !slices.Contains([]string{".gd", ".tscn", ".tres"}, filepath.Ext(path)) {
			return err
		}
		text, err := os.ReadFile(path)
		hasState = hasState || bytes.Contains(text, []byte("tickshot_s")) && stateHook.Match(text)
		if bytes.Contains(text, []byte("randomize")) {
			callers = append(callers, path)
			methods = methods && !ownRandomize.Match(text)
		}
		return err
	})
	if err != nil {
		return false, err
	}
	for _, path := range callers {
		change := seedScene
		if filepath.Ext(path) == ".gd" {
			change = seedScript
		}
		if err := edit(path, func(text []byte) []byte { return change(text, methods) }); err != nil {
			return false, err
		}
	}
	return hasState, nil
}

// seedScript keeps every line where it was, so that errors name the right one.
// methods says that x.randomize() can only be a RandomNumberGenerator's.
func seedScript(source []byte, methods bool) []byte {
	return token.ReplaceAllFunc(source, func(found []byte) []byte {
		switch {
		case found[0] == 'r':
			return []byte("seed(" + singleton + ".next_seed())")
		case found[0] == '.' && methods:
			return []byte(".set_seed(" + singleton + ".next_seed())")
		}
		return found
	})
}

var escaped, special = regexp.MustCompile(`\\(["\\])`), regexp.MustCompile(`["\\]`)

func seedScene(scene []byte, methods bool) []byte {
	return builtIn.ReplaceAllFunc(scene, func(found []byte) []byte {
		start := bytes.IndexByte(found, '"') + 1
		source := seedScript(escaped.ReplaceAll(found[start:len(found)-1], []byte("$1")), methods)
		return slices.Concat(found[:start], special.ReplaceAll(source, []byte(`\$0`)), []byte(`"`))
	})
}
