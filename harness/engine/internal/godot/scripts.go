package godot

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A Rule replaces some code in a game's scripts. It must keep every line where
// it was, so that errors name the right one.
type Rule struct {
	// Find sees no comments, strings as quotes round spaces, and the path $A/B as $___.
	Find *regexp.Regexp
	// Replace may name the groups of Find, as in [regexp.Regexp.Expand].
	Replace string
	// Word, if set, is text that every match has. It spares the search of most scripts.
	Word string
	// At, if not nil, returns the Replace for a match that ends at a place such as res://player.gd:12.
	At func(place string) string
	// If, if not nil, chooses the scripts that the rule applies to, by their code as Find sees it.
	If func(code []byte) bool
}

// Call returns the rule that renames a function, or a method of a singleton such
// as OS.get_ticks_msec, wherever it is called. name is a regular expression,
// whose groups are numbered from 2.
func Call(name, replacement string) Rule {
	return Rule{Find: regexp.MustCompile(`(?m)(^|[^\w.])(?:` + name + `)[ \t]*\(`), Replace: "${1}" + replacement + "("}
}

// Scripts are the GDScript of a game: its files, and what is built into its scenes and resources.
type Scripts struct{ files []scriptFile }

type scriptFile struct {
	// name is the path as Godot gives it.
	path, name string
	// code is that of all its scripts, as [Rule.Find] sees it.
	code []byte
}

// ReadScripts reads those of a working copy, but for the adapter's own.
func ReadScripts(dir string) (Scripts, error) {
	var s Scripts
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{ScriptFolder, ".godot", ".import"}, entry.Name()):
			return fs.SkipDir
		case entry.IsDir() || !slices.Contains([]string{".gd", ".tscn", ".tres"}, filepath.Ext(path)):
			return nil
		}
		text, err := os.ReadFile(path)
		var code []byte
		eachScript(path, text, func(source []byte, _ int) []byte {
			code = append(append(code, codeOf(source)...), '\n')
			return source
		})
		if code != nil {
			s.files = append(s.files, scriptFile{path, "res:/" + filepath.ToSlash(strings.TrimPrefix(path, filepath.Clean(dir))), code})
		}
		return err
	})
	return s, err
}

// Have reports whether any script has some code.
func (s Scripts) Have(code *regexp.Regexp) bool {
	return slices.ContainsFunc(s.files, func(f scriptFile) bool { return code.Match(f.code) })
}

// Mention reports whether any script's code has some text.
func (s Scripts) Mention(text string) bool {
	return slices.ContainsFunc(s.files, func(f scriptFile) bool { return bytes.Contains(f.code, []byte(text)) })
}

var ownRandomize = regexp.MustCompile(`func[ \t]+randomize\b`)

// SeedRules make randomize, which reads the clock, take its seed from a call such as Adapter.next_seed().
func (s Scripts) SeedRules(next string) []Rule {
	const word, call = "randomize", `randomize[ \t]*\([ \t]*\)`
	rules := []Rule{{Word: word, Find: regexp.MustCompile(`(?m)(^|[^\w.])` + call), Replace: "${1}seed(" + next + ")"}}
	if !s.Have(ownRandomize) { // x.randomize() can only be a RandomNumberGenerator's.
		rules = append(rules, Rule{Word: word, Find: regexp.MustCompile(`\.[ \t]*` + call), Replace: ".set_seed(" + next + ")"})
	}
	return rules
}

var stateHook = regexp.MustCompile(`func[ \t]+tickshot_(state|screen)\b`)

// GiveState reports whether any script has a hook for the state. Its node may not be there at the start.
func (s Scripts) GiveState() bool { return s.Have(stateHook) }

// Rewrite applies the rules, in order, to every script.
func (s Scripts) Rewrite(rules []Rule) error {
	for _, file := range s.files {
		if !slices.ContainsFunc(rules, func(r Rule) bool { return bytes.Contains(file.code, []byte(r.Word)) && r.Find.Match(file.code) }) {
			continue
		}
		err := Edit(file.path, func(text []byte) []byte {
			return eachScript(file.path, text, func(source []byte, line int) []byte { return rewrite(source, rules, file.name, line) })
		})
		if err != nil {
			return err
		}
	}
	return nil
}

var definition = regexp.MustCompile(`\bfunc$`)

// Rewrite applies the rules, in order, to the source of one script. It leaves the name in a function's definition alone.
func Rewrite(source []byte, rules []Rule) []byte { return rewrite(source, rules, "", 1) }

// rewrite is for a script that begins at some line of a file.
func rewrite(source []byte, rules []Rule, file string, line int) []byte {
	code := codeOf(source)
	for _, rule := range rules {
		if !bytes.Contains(code, []byte(rule.Word)) || rule.If != nil && !rule.If(code) {
			continue
		}
		var changed []byte
		done := 0
		for _, match := range rule.Find.FindAllSubmatchIndex(code, -1) {
			before := bytes.TrimRight(code[:match[0]], " \t")
			if definition.Match(before[max(0, len(before)-len(" func")):]) {
				continue
			}
			if rule.At != nil {
				rule.Replace = rule.At(fmt.Sprintf("%s:%d", file, line+bytes.Count(source[:match[1]], []byte("\n"))))
			}
			changed = rule.Find.Expand(append(changed, source[done:match[0]]...), []byte(rule.Replace), source, match)
			done = match[1]
		}
		if done > 0 {
			source = append(changed, source[done:]...)
			code = codeOf(source)
		}
	}
	return source
}

var notCode = regexp.MustCompile(`(?s)"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\\n])*'|#[^\n]*`)

// nodePath has a path without its first sign. After a value, % is an operator.
var nodePath = regexp.MustCompile(`(?m)(?:\$|(?:^|[^\w)\]}" \t]|\b(?:and|assert|await|elif|else|if|in|match|not|or|return|when|while))[ \t]*%)([\pL\w/%]+)`)

// codeOf blanks comments, the contents of strings and the paths of nodes, and keeps every offset.
func codeOf(source []byte) []byte {
	code := notCode.ReplaceAllFunc(source, func(found []byte) []byte {
		blank := bytes.Repeat([]byte(" "), len(found))
		if found[0] != '#' {
			blank[0], blank[len(blank)-1] = '"', '"'
		}
		return blank
	})
	for _, match := range nodePath.FindAllSubmatchIndex(code, -1) {
		copy(code[match[2]:], bytes.Repeat([]byte("_"), match[3]-match[2]))
	}
	return code
}

var (
	builtIn          = regexp.MustCompile(`(?s)\nscript/source = "(?:\\.|[^"\\])*"`)
	escaped, special = regexp.MustCompile(`\\(["\\])`), regexp.MustCompile(`["\\]`)
)

// eachScript returns a file with each of its scripts changed. line is where the script begins in it.
func eachScript(path string, text []byte, change func(source []byte, line int) []byte) []byte {
	if filepath.Ext(path) == ".gd" {
		return change(text, 1)
	}
	var changed []byte
	done := 0
	for _, match := range builtIn.FindAllIndex(text, -1) {
		start, end := match[0]+bytes.IndexByte(text[match[0]:], '"')+1, match[1]-1
		source := change(escaped.ReplaceAll(text[start:end], []byte("$1")), 1+bytes.Count(text[:start], []byte("\n")))
		changed = slices.Concat(changed, text[done:start], special.ReplaceAll(source, []byte(`\$0`)))
		done = end
	}
	return append(changed, text[done:]...)
}
