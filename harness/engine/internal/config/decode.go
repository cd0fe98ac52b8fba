package config

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/tickshot/tickshot/harness/internal/checks"
	"github.com/tickshot/tickshot/harness/internal/usertext"
	"github.com/tickshot/tickshot/internal/outcome"
)

// A document is the file's values before they are checked. Whole numbers are
// floats here, since 30.0 will do for 30.
type document struct {
	Format      int            `toml:"format"`
	Name        string         `toml:"name"`
	Engine      string         `toml:"engine"`
	Command     []string       `toml:"command"`
	Game        string         `toml:"game"`
	Package     string         `toml:"package"`
	Neighbours  []string       `toml:"neighbours"`
	Program     string         `toml:"program"`
	Args        []string       `toml:"args"`
	Tours       string         `toml:"tours"`
	Goldens     string         `toml:"goldens"`
	Rate        *float64       `toml:"rate"`
	Passes      []string       `toml:"passes"`
	AllowErrors []string       `toml:"allow_errors"`
	Actions     map[string]any `toml:"actions"`
	Gamepads    float64        `toml:"gamepads"`
	Hash        []string       `toml:"hash"`
	ChecksOff   []string       `toml:"checks_off"`
	Enums       map[string]any `toml:"enums"`
	Deadlines   struct {
		Boot  float64 `toml:"boot"`
		Reply float64 `toml:"reply"`
	} `toml:"deadlines"`
	Limits struct {
		TextPoints      float64 `toml:"text_points"`
		TouchTextPoints float64 `toml:"touch_text_points"`
		Contrast        float64 `toml:"contrast"`
		LargeContrast   float64 `toml:"large_contrast"`
		LargeTextPoints float64 `toml:"large_text_points"`
		CoveredPercent  float64 `toml:"covered_percent"`
		TargetPoints    float64 `toml:"target_points"`
		SubjectPixels   float64 `toml:"subject_pixels"`
	} `toml:"limits"`
	Tolerance struct {
		Level  float64 `toml:"level"`
		Pixels float64 `toml:"pixels"`
	} `toml:"tolerance"`
}

// homes has the table of each key, or "" for a key at the top.
var homes = map[string]string{}

func init() {
	for field := range reflect.TypeFor[document]().Fields() {
		homes[field.Tag.Get("toml")] = ""
		if field.Type.Kind() == reflect.Struct {
			for inner := range field.Type.Fields() {
				homes[inner.Tag.Get("toml")] = field.Tag.Get("toml")
			}
		}
	}
}

const (
	maxBytes = 64 << 10
	// maxLines bounds the time, which grows with the square of the number of keys.
	maxLines = 1000
)

// A game that was not written to these checks is held only to what no player could miss.
// The digits of 2048, which people read, have a contrast of 1.7.
const defaultContrast, defaultCoveredPercent = 1.5, 10

func decode(path string, data []byte) (*document, error) {
	if len(data) > maxBytes {
		return nil, fmt.Errorf("%s is larger than %d KiB, so it is no file of settings", path, maxBytes>>10)
	}
	lines, err := usertext.Lines(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(lines) > maxLines+1 { // the last line's end begins no other
		return nil, fmt.Errorf("%s has more than %d lines, so it is no file of settings", path, maxLines)
	}
	d, limits := &document{Game: ".", Tours: DefaultTours, Passes: []string{"monitor"}}, checks.Defaults()
	d.Deadlines.Boot, d.Deadlines.Reply = 60, 20
	d.Limits.TextPoints, d.Limits.TouchTextPoints = float64(limits.TextPoints), float64(limits.TouchTextPoints)
	d.Limits.Contrast, d.Limits.LargeContrast = defaultContrast, float64(limits.LargeContrast)
	d.Limits.LargeTextPoints, d.Limits.CoveredPercent = float64(limits.LargeTextPoints), defaultCoveredPercent
	d.Limits.TargetPoints, d.Limits.SubjectPixels = float64(limits.TargetPoints), float64(limits.SubjectPixels)

	err = toml.NewDecoder(strings.NewReader(strings.Join(lines, "\n"))).DisallowUnknownFields().Decode(d)
	// A newer file's keys would all look like mistakes.
	if d.Format > Format {
		return nil, outcome.NewerFormat(path, d.Format, Format)
	}
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		var mistakes []error
		for _, e := range unknown.Errors {
			row, _ := e.Position()
			mistakes = append(mistakes, fmt.Errorf("%s:%d: %s", path, row, unknownKey(e.Key())))
		}
		return nil, errors.Join(mistakes...)
	} else if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		row, _ := syntax.Position()
		line := lines[min(row, len(lines))-1]
		return nil, fmt.Errorf("%s:%d: %s\n    %s", path, row, explain(strings.TrimPrefix(err.Error(), "toml: "), line), strings.TrimSpace(line))
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return d, nil
}

func unknownKey(key toml.Key) string {
	table, name := strings.Join(key[:len(key)-1], "."), key[len(key)-1]
	switch home, known := homes[name]; {
	case known && home == "":
		return fmt.Sprintf("unknown key %q here (move it above the first [table])", name)
	case known:
		return fmt.Sprintf("unknown key %q here (move it below [%s])", name, home)
	}
	var siblings []string
	for other, home := range homes {
		if home == table || table == "" { // the decoder does not name an inline table
			siblings = append(siblings, other)
		}
	}
	slices.Sort(siblings)
	return fmt.Sprintf("unknown key %q%s", name, usertext.Hint(name, "keys", siblings))
}

const backslashAdvice = ` (write a path with /, or in single quotes: 'C:\Games')`

// explain adds the likely cause to the decoder's message about a line.
func explain(message, line string) string {
	if strings.HasPrefix(message, "cannot decode") || strings.HasPrefix(message, "cannot store") {
		return "this is the wrong kind of value (a text has quotes, a number has no quotes or unit, a list is [\"a\", \"b\"], and a table's keys go below its [name])"
	}
	for _, r := range line {
		if plain := usertext.Straighten(string(r)); plain != string(r) {
			return fmt.Sprintf("%s (the line has a curly quote, %c; type %s in its place)", message, r, plain)
		} else if usertext.Rune(r) != r {
			return fmt.Sprintf("%s (the line has %U, a space, dash or hidden character from pasted text; type the line again)", message, r)
		}
	}
	_, value, assigns := strings.Cut(line, "=")
	switch value = strings.TrimSpace(value); {
	case strings.Contains(value, `\`):
		return message + backslashAdvice
	case assigns && value != "" && !strings.ContainsAny(value[:1], `"'[{0123456789+-`):
		return message + " (put a text in quotes)"
	case !assigns && !strings.ContainsAny(line, `["'`):
		return message + ` (a setting is written key = "value", and a comment starts with #)`
	}
	return message
}
