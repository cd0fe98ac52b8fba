package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/harness/internal/checks"
	"github.com/tickshot/tickshot/harness/internal/keys"
	"github.com/tickshot/tickshot/harness/internal/tour"
	"github.com/tickshot/tickshot/harness/internal/usertext"
	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/internal/paths"
)

// A checker gathers the mistakes in a file's values.
type checker struct {
	path     string
	mistakes []error
}

func (k *checker) fail(format string, args ...any) {
	k.mistakes = append(k.mistakes, fmt.Errorf("%s: %s", k.path, fmt.Sprintf(format, args...)))
}

func (d *document) resolve(dir string, engines []string) (*Config, error) {
	const most = 1 << 29
	k := &checker{path: filepath.Join(dir, File)}
	if d.Format < 1 {
		k.fail("the file must begin with the line: format = %d", Format)
	}
	c := &Config{
		Dir: dir, Name: d.Name, Engine: strings.ToLower(d.Engine), Command: d.Command, Args: d.Args,
		Game:    within(dir, d.Game),
		Program: program(dir, d.Program),
		Tours:   within(dir, d.Tours),
		Goldens: within(dir, cmp.Or(d.Goldens, path.Join(d.Tours, DefaultGoldens))),
		Passes:  k.passes(d.Passes),
		Boot:    k.seconds("deadlines.boot", d.Deadlines.Boot),
		Reply:   k.seconds("deadlines.reply", d.Deadlines.Reply),
		Actions: k.actions(d.Actions),
		Limits:  checks.Defaults(),
	}
	if d.Game == "" || d.Tours == "" {
		k.fail(`game and tours must not be empty (write "." for this folder)`)
	}
	k.legible("game", d.Game)
	k.legible("program", d.Program)
	k.legible("tours", d.Tours)
	k.legible("goldens", d.Goldens)
	k.legible("command", d.Command...)
	k.legible("args", d.Args...)
	if d.Rate != nil {
		c.Rate = k.whole("rate", *d.Rate, 1, 1000)
	}
	c.Tolerance.Level = k.whole("tolerance.level", d.Tolerance.Level, 0, 255)
	c.Tolerance.Pixels = k.whole("tolerance.pixels", d.Tolerance.Pixels, 0, most)
	c.Limits.TextPoints = float32(k.number("limits.text_points", d.Limits.TextPoints, 0, most))
	c.Limits.TouchTextPoints = float32(k.number("limits.touch_text_points", d.Limits.TouchTextPoints, 0, most))
	c.Limits.Contrast = float32(k.number("limits.contrast", d.Limits.Contrast, 0, 21))
	c.Limits.LargeContrast = float32(k.number("limits.large_contrast", d.Limits.LargeContrast, 0, 21))
	c.Limits.LargeTextPoints = float32(k.number("limits.large_text_points", d.Limits.LargeTextPoints, 0, most))
	c.Limits.CoveredPercent = float32(k.number("limits.covered_percent", d.Limits.CoveredPercent, 0, 100))
	c.Limits.TargetPoints = float32(k.number("limits.target_points", d.Limits.TargetPoints, 0, most))
	c.Limits.SubjectPixels = k.whole("limits.subject_pixels", d.Limits.SubjectPixels, 0, most)
	c.Limits.Unchecked = strings.ToLower(strings.Join(d.ChecksOff, " "))
	if err := checks.CheckNames(c.Limits.Unchecked); err != nil {
		k.fail("checks_off has %v", err)
	}
	c.Gamepads = k.whole("gamepads", d.Gamepads, 0, keys.MaxPads)
	c.Hash, c.Enums = k.hashed(d.Hash), k.enums(d.Enums)
	c.AllowErrors = k.allowedErrors(d.AllowErrors, c.Engine)
	c.Package = k.mainPackage(d.Package, c.Engine)
	c.Neighbours = k.neighbours(d.Neighbours, c)
	k.identity(c, append(slices.Clone(engines), Custom))
	if len(k.mistakes) > 0 {
		return nil, errors.Join(k.mistakes...)
	}
	if len(c.Command) > 0 {
		c.Command[0] = program(dir, c.Command[0])
	}
	return c, nil
}

func (k *checker) identity(c *Config, engines []string) {
	if c.Name == "" {
		k.fail(`the game has no name (add a line such as: name = "my-game")`)
	} else if err := tour.CheckName("game", c.Name); err != nil {
		k.fail("%v", err)
	}
	switch {
	case c.Engine == "":
		k.fail("no engine is named (set engine to one of %s)", usertext.List(engines))
	case !slices.Contains(engines, c.Engine):
		// No nearest name: godot3 is no stand-in for another Godot.
		k.fail("unknown engine %q (the engines are %s)", c.Engine, usertext.List(engines))
	case c.Engine == Custom && len(c.Command) == 0:
		k.fail(`a custom engine needs the command that starts it, such as: command = ["./game", "--tickshot"]`)
	case c.Engine == Custom && c.Program != "":
		k.fail("a custom engine has no program (put it first in command)")
	case c.Engine != Custom && len(c.Command) > 0:
		k.fail(`command is only for engine = "custom" (name this engine's executable with program)`)
	}
}

func (k *checker) mainPackage(name, engine string) string {
	folder := filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
	if name != "" && engine != "ebitengine" {
		k.fail("package is only for Ebitengine (remove it)")
	} else if name != "" && !filepath.IsLocal(folder) {
		k.fail(`package is %q, which is not within the game's folder (write one such as "cmd/game")`, name)
	}
	return folder
}

func (k *checker) neighbours(names []string, c *Config) (clean []string) {
	if len(names) > 0 && c.Engine != "ebitengine" && c.Engine != Custom {
		k.fail("neighbours is only for Ebitengine and custom engines (remove it)")
	}
	k.legible("neighbours", names...)
	for _, name := range names {
		way := path.Clean(strings.ReplaceAll(name, `\`, "/"))
		if !strings.HasPrefix(way+"/", "../") || !paths.Exists(paths.Resolve(c.Game), way) {
			k.fail(`neighbours has %q, which is nothing outside the game's folder (write it as the game does, such as "../assets")`, name)
		}
		clean = append(clean, way)
	}
	return clean
}

func (k *checker) allowedErrors(texts []string, engine string) (patterns []*regexp.Regexp) {
	if len(texts) > 0 && engine != "godot4" && engine != "godot3" {
		k.fail(`allow_errors is only for Godot (remove it)`)
	}
	for _, text := range texts {
		if pattern, err := regexp.Compile(text); err != nil {
			k.fail("allow_errors has %q, which is no regular expression (%v)", text, err)
		} else {
			patterns = append(patterns, pattern)
		}
	}
	return patterns
}

// neverTexts are the keys whose values are never texts, so that an action may have their names.
var neverTexts = map[string]bool{"gamepads": true, "hash": true, "neighbours": true, "checks_off": true, "enums": true}

func (k *checker) actions(table map[string]any) map[string]string {
	actions := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(table)) {
		target, _ := table[name].(string)
		// A setting that has slipped below [actions] is more likely than an action called so.
		if home, known := homes[name]; known && home == "" && !strings.HasPrefix(target, "key:") && !strings.HasPrefix(target, "pad") && (target == "" || !neverTexts[name]) {
			k.fail("%s", unknownKey([]string{"actions", name}))
		} else if target == "" {
			k.fail("actions.%s must be a text in quotes, and not empty", name)
		}
		k.legible("actions."+name, target)
		actions[usertext.Clean(name)] = target // as a tour's words are read
	}
	return actions
}

var frameSize = regexp.MustCompile(`^([1-9]\d*)[xX×]([1-9]\d*)$`)

func (k *checker) passes(names []string) (passes []harness.Pass) {
	if len(names) == 0 {
		k.fail(`there are no passes (list some of ["monitor", "phone", "640x360"])`)
	}
	named := []harness.Pass{harness.Monitor(), harness.Phone()}
	for _, name := range names {
		pass := harness.Monitor()
		screen, language, hasLanguage := strings.Cut(name, "-")
		if i := slices.IndexFunc(named, func(p harness.Pass) bool { return strings.EqualFold(p.Name, screen) }); i >= 0 {
			pass = named[i]
		} else if size := frameSize.FindStringSubmatch(screen); size != nil {
			pass.Name = size[1] + "x" + size[2]
			pass.Width, _ = strconv.Atoi(size[1]) // too many digits give the largest int
			pass.Height, _ = strconv.Atoi(size[2])
		} else {
			k.fail("unknown pass %q%s", name, usertext.Hint(name, "passes", []string{"monitor", "phone", "WIDTHxHEIGHT"}))
			continue
		}
		if hasLanguage {
			var err error
			if pass.Language, err = tour.ParseLanguage(language); err != nil {
				k.fail("in pass %q, %v", name, err)
				continue
			}
			pass.Name += "-" + pass.Language
		}
		if max(pass.Width, pass.Height) > display.MaxSide {
			k.fail("pass %s is too large (each side may have %d pixels)", name, display.MaxSide)
		} else if slices.Contains(passes, pass) {
			k.fail("pass %s is listed twice (keep one)", name)
		}
		passes = append(passes, pass)
	}
	return passes
}

func (k *checker) legible(key string, texts ...string) {
	for _, text := range texts {
		if strings.ContainsRune(text, unicode.ReplacementChar) {
			k.fail("%s is not valid UTF-8 (save the file as UTF-8)", key)
		} else if strings.ContainsFunc(text, unicode.IsControl) {
			k.fail("%s has a control character, %q%s", key, text, backslashAdvice)
		}
	}
}

func (k *checker) number(key string, n, least, most float64) float64 {
	if math.IsNaN(n) || n < least || n > most {
		k.fail("%s must be a number from %g to %.0f", key, least, most)
		return least
	}
	return n
}

func (k *checker) whole(key string, n, least, most float64) int {
	if n = k.number(key, n, least, most); n != math.Trunc(n) {
		k.fail("%s must be a whole number, and is %g", key, n)
	}
	return int(n)
}

func (k *checker) seconds(key string, n float64) time.Duration {
	const day = 24 * 60 * 60
	return time.Duration(k.number(key, n, 0.1, day) * float64(time.Second))
}

// program leaves a bare name for PATH. A path becomes absolute, since the game
// starts in another folder.
func program(dir, name string) string {
	if !strings.ContainsAny(name, `/\`) {
		return name
	}
	return paths.Absolute(within(dir, name))
}

// within reads a path as the file's folder does. Either slash will do, so that
// one file serves every system.
func within(dir, path string) string {
	if path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/")); filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
