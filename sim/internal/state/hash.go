package state

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"
)

// A Field is the hash of one named part of a state.
type Field struct {
	Name string
	Hash uint64
}

var encoders = sync.Pool{New: func() any { return &encoder{seen: map[value]visit{}} }}

// Hash returns the hash of v, and those of its fields, sorted by name.
func Hash(v any) (uint64, []Field, error) {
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
	slices.SortStableFunc(parts, func(a, b part) int { return cmp.Compare(a.name, b.name) })

	e := encoders.Get().(*encoder)
	defer func() {
		e.reset(nil)
		encoders.Put(e)
	}()
	fields := make([]Field, len(parts))
	for i, p := range parts {
		e.reset(p.within)
		if f := e.encode(p.value); f != nil {
			return 0, nil, f.in(p.name)
		}
		fields[i] = Field{p.name, xxh3.Hash(e.buf)}
	}
	e.reset(nil)
	for _, f := range fields {
		e.text(f.Name)
		e.word(f.Hash)
	}
	return xxh3.Hash(e.buf), fields, nil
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
