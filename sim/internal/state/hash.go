package state

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
)

// A Field is the hash of one named part of a state.
type Field struct {
	Name string
	Hash uint64
}

var encoders = sync.Pool{New: func() any { return &encoder{seen: map[value]visit{}} }}

// Hash returns the hash of v, and those of its fields, sorted by name.
func Hash(v any) (uint64, []Field, error) { return hashWithin(v, maxSteps) }

func hashWithin(v any, steps int64) (uint64, []Field, error) {
	type part struct {
		name   string
		value  value
		within []value
	}
	var parts []part
	s := splitter{standIns: true}
	s.visit = func(name string, v value) {
		p := part{name: name, value: v}
		if !v.flat {
			p.within = slices.Clone(s.path)
		}
		parts = append(parts, p)
	}
	s.split("", valueOf(v))
	if s.excess != "" {
		return 0, nil, fmt.Errorf("cannot hash the state: it has more than %d named fields, such as %s, because a struct is named once for each way of reaching it; tag the pointers that lead back or across `sim:\"-\"`", maxFields, s.excess)
	}
	slices.SortStableFunc(parts, func(a, b part) int { return cmp.Compare(a.name, b.name) })

	e := encoders.Get().(*encoder)
	defer func() {
		e.reset(nil)
		encoders.Put(e)
	}()
	e.steps, e.hashed = steps, 0
	fields := make([]Field, len(parts))
	for i, p := range parts {
		e.reset(p.within)
		if f := e.encode(p.value); f != nil {
			return 0, nil, f.in(p.name)
		}
		fields[i] = Field{p.name, e.end(pending{})}
	}
	e.reset(nil)
	for _, f := range fields {
		e.text(f.Name)
		e.word(f.Hash)
	}
	return e.end(pending{}), fields, nil
}

// A fault is a value that cannot be hashed. Its path grows as the walk unwinds.
type fault struct {
	cause string
	path  []string // innermost first
}

func (f *fault) under(name string) *fault {
	f.path = append(f.path, name)
	return f
}

func (f *fault) in(field string) error {
	const shown = 8
	path := f.under(field).path
	slices.Reverse(path)
	name := strings.Join(path[:min(len(path), shown)], ".")
	if len(path) > shown {
		name += "..."
	}
	return fmt.Errorf("cannot hash field %s: %s; keep it out of the state, tag it `sim:\"-\"`, or give its owner a HashValue method", name, f.cause)
}
