package config

import (
	"math"
	"path/filepath"
	"strings"
	"time"
	"unicode"
)

// Each of these returns a key's value or, if it is absent or wrong, the default.

func (d *document) take(key string) (value any, set bool) {
	d.known = append(d.known, key)
	value, set = d.values[key]
	return value, set
}

func (d *document) text(key, otherwise string) string {
	value, set := d.take(key)
	if !set {
		return otherwise
	}
	text, ok := value.(string)
	if !ok || text == "" {
		d.fail(key, "%s must be a text in quotes, and not empty", key)
	} else if d.legible(key, text) {
		return text
	}
	return otherwise
}

func (d *document) legible(key, text string) bool {
	switch {
	case strings.ContainsRune(text, unicode.ReplacementChar):
		d.fail(key, "%s is not valid UTF-8 (save the file as UTF-8)", key)
	case strings.ContainsFunc(text, unicode.IsControl):
		d.fail(key, "%s has a control character, %q%s", key, text, backslashAdvice)
	default:
		return true
	}
	return false
}

func (d *document) texts(key, example string) (texts []string) {
	value, set := d.take(key)
	list, ok := value.([]any)
	for _, item := range list {
		text, isText := item.(string)
		if ok = ok && isText; isText && d.legible(key, text) {
			texts = append(texts, text)
		}
	}
	if set && !ok {
		d.fail(key, "%s must be a list of texts, such as %s", key, example)
		return nil
	}
	return texts
}

func (d *document) number(key string, otherwise, least, most float64) float64 {
	value, set := d.take(key)
	n, ok := value.(float64)
	if whole, isWhole := value.(int64); isWhole {
		n, ok = float64(whole), true
	}
	if ok && n >= least && n <= most {
		return n
	} else if set {
		d.fail(key, "%s must be a number from %g to %.0f, with no quotes or unit", key, least, most)
	}
	return otherwise
}

func (d *document) whole(key string, otherwise, least, most int) int {
	n := d.number(key, float64(otherwise), float64(least), float64(most))
	if n != math.Trunc(n) {
		d.fail(key, "%s must be a whole number, and is %g", key, n)
	}
	return int(n)
}

func (d *document) seconds(key string, otherwise float64) time.Duration {
	const day = 24 * 60 * 60
	return time.Duration(d.number(key, otherwise, 0.1, day) * float64(time.Second))
}

// within reads a path as the file's folder does. Either slash will do, so that
// one file serves every system.
func within(dir, path string) string {
	if path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/")); filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
