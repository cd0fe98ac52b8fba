package guest

import (
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
)

// state gives the hook's state or, if there is none, the nearest of the game's own fields.
func (s *Session) state() reply {
	state, screen := s.chosen()
	var fields any
	switch {
	case s.ownFields && state != nil:
		// The hello has said that the state fails no check.
		return reply{"error": "its Tickshot method gave no state at the first tick, and gives one now; give one from the start, if only struct{}{}"}
	case s.ownFields:
		fields = (&sample{budget: sampleValues, own: s.sites.isGames, seen: map[visit]bool{}}).of(reflect.ValueOf(s.Game), 0)
	default:
		w := whole{numbers: map[visit]int{}}
		if fields = w.of(reflect.ValueOf(state), 0); w.tooDeep {
			return reply{"error": fmt.Sprintf("the state that its Tickshot method gives nests more than %d deep; "+
				"give the values in a slice, without the pointers from each to the next", deepest)}
		}
	}
	if _, ok := fields.(map[string]any); !ok {
		fields = map[string]any{"state": fields}
	}
	message := reply{"state": fields}
	if screen != "" {
		message["screen"] = screen
	}
	return message
}

type visit struct {
	address uintptr
	of      reflect.Type
}

// fieldName has no dot, which would make two fields' paths the same.
func fieldName(m member) string { return strings.ReplaceAll(m.name, ".", "_") }

// deepest is within the protocol's limit.
const deepest = 60

// A whole copies a hook's state to maps, lists and scalars, so that any change in it shows.
type whole struct {
	// numbers has the pointers so far, in the order that they were met.
	numbers map[visit]int
	tooDeep bool
}

// of returns nil for what is no state: a function, a channel, an address, or what is opaque.
func (w *whole) of(v reflect.Value, depth int) any {
	if w.tooDeep = w.tooDeep || depth > deepest; w.tooDeep || !v.IsValid() || v.Kind() == reflect.Uintptr {
		return nil
	}
	if value, ok := scalar(v); ok {
		return value
	}
	switch v.Kind() {
	case reflect.Interface:
		return w.of(v.Elem(), depth)
	case reflect.Pointer:
		return w.pointer(v, depth)
	case reflect.Slice, reflect.Array:
		list := make([]any, v.Len())
		for i := range list {
			list[i] = w.of(v.Index(i), depth+1)
		}
		return list
	case reflect.Struct, reflect.Map:
		if !isOpaque(v.Type()) {
			return w.fields(v, depth)
		}
	}
	return nil
}

// pointer gives a struct that has been met before as its number, since which one a field points to is state.
func (w *whole) pointer(v reflect.Value, depth int) any {
	if v.IsNil() || v.Elem().Kind() == reflect.Struct && isOpaque(v.Type().Elem()) {
		return nil
	}
	if _, isValue := valueOf(v.Elem()); !isValue {
		at := visit{v.Pointer(), v.Type()}
		if number, met := w.numbers[at]; met {
			return fmt.Sprint("@", number)
		}
		w.numbers[at] = len(w.numbers)
	}
	return w.of(v.Elem(), depth)
}

// fields has one for each of a map's entries, since a tour may ask for its length.
func (w *whole) fields(v reflect.Value, depth int) map[string]any {
	fields := map[string]any{}
	add := func(name string, value any) {
		for _, taken := fields[name]; taken; _, taken = fields[name] {
			name += "_"
		}
		fields[name] = value
	}
	for _, m := range members(v) {
		if value := w.of(m.value, depth+1); value != nil || v.Kind() == reflect.Map {
			add(fieldName(m), value)
		}
	}
	if v.Kind() != reflect.Map || len(fields) == v.Len() {
		return fields
	}
	// In a game, a map's order repeats even where its keys are pointers.
	for entries := v.MapRange(); entries.Next(); {
		if _, plain := keyName(entries.Key()); !plain {
			add(fmt.Sprintf("[%d]", len(fields)), []any{w.of(entries.Key(), depth+2), w.of(entries.Value(), depth+2)})
		}
	}
	return fields
}

// A sample has at most so many values, levels, and elements of a list or a map.
const sampleValues, sampleDepth, sampleLength = 4000, 5, 64

// A sample copies the nearest of a game's own fields, which only explain a failure.
type sample struct {
	budget int
	// own says which packages' values are followed through a pointer.
	own  func(name string) bool
	seen map[visit]bool
}

// of returns nil for what it leaves out: a function, a channel, what it has met before, or what is past its limits.
func (s *sample) of(v reflect.Value, depth int) any {
	if s.budget--; s.budget < 0 || depth > sampleDepth || !v.IsValid() || v.Kind() == reflect.Uintptr {
		return nil
	}
	// Each run has folders of its own.
	if v.Kind() == reflect.String && filepath.IsAbs(v.String()) {
		return filepath.Base(v.String())
	}
	if value, ok := scalar(v); ok {
		return value
	}
	switch v.Kind() {
	case reflect.Interface:
		return s.of(v.Elem(), depth)
	case reflect.Pointer:
		at := visit{v.Pointer(), v.Type()}
		if v.IsNil() || s.skips(v.Type().Elem().PkgPath(), depth) || s.seen[at] {
			return nil
		}
		s.seen[at] = true
		return s.of(v.Elem(), depth)
	case reflect.Slice, reflect.Array:
		list := make([]any, min(v.Len(), sampleLength))
		for i := range list {
			list[i] = s.of(v.Index(i), depth+1)
		}
		return list
	case reflect.Struct, reflect.Map:
		if isOpaque(v.Type()) {
			return nil
		} else if v.Kind() == reflect.Map && v.Len() > sampleLength {
			return v.Len()
		}
		fields := map[string]any{}
		for _, m := range members(v) {
			if value := s.of(m.value, depth+1); value != nil && len(m.name) <= sampleLength {
				fields[fieldName(m)] = value
			}
		}
		return fields
	}
	return nil
}

func (s *sample) skips(path string, depth int) bool {
	return depth > 0 && path != "" && !s.own(path+".")
}
