// Package state walks a game's state by reflection: it names the fields,
// hashes them, looks them up and describes them.
package state

import (
	"cmp"
	"reflect"
	"slices"
	"sync"
)

// hasher is sim.Hasher.
type hasher interface{ HashValue() any }

var hasherType = reflect.TypeFor[hasher]()

// maxWords bounds a flat plan, so that a large array is a loop and not a list.
const maxWords = 256

// A plan is what reflection has to say about one type, worked out once.
type plan struct {
	typ    reflect.Type
	kind   reflect.Kind
	size   uintptr
	name   string // the same in every build
	custom bool   // the type supplies its own hash
	plain  *plan  // if so, its plan as if it did not
	opaque opaque

	elem, key *plan
	members   []member // a struct's fields, as declared
	hashed    []member // those that are not skipped, sorted by name

	// A flat type is nothing but numbers and booleans at fixed offsets.
	flat  bool
	words []word
}

// A word is one number or boolean in a flat type.
type word struct {
	offset uintptr
	kind   reflect.Kind
}

var (
	plans    sync.Map // reflect.Type to *plan, finished ones only
	planning sync.Mutex
)

func planOf(t reflect.Type) *plan {
	if p, ok := plans.Load(t); ok {
		return p.(*plan)
	}
	planning.Lock()
	defer planning.Unlock()
	b := planner{made: map[reflect.Type]*plan{}}
	p := b.plan(t)
	for len(b.later) > 0 {
		next := b.later[0]
		b.later = b.later[1:]
		next.elem = b.plan(next.typ.Elem())
		if next.kind == reflect.Map {
			next.key = b.plan(next.typ.Key())
		}
	}
	for t, made := range b.made {
		plans.Store(t, made)
	}
	return p
}

// A planner makes the plans of types that may refer to one another. It leaves
// what is behind a reference until later, so a struct's plan is always built
// from finished ones.
type planner struct {
	made  map[reflect.Type]*plan
	later []*plan
}

func (b *planner) plan(t reflect.Type) *plan {
	if p, ok := plans.Load(t); ok {
		return p.(*plan)
	}
	if p, ok := b.made[t]; ok {
		return p
	}
	p := &plan{typ: t, kind: t.Kind(), size: t.Size(), name: typeName(t), opaque: opaqueOf(t)}
	b.made[t] = p
	switch {
	case isWord(p.kind):
		p.flat, p.words = true, []word{{0, p.kind}}
	case p.kind == reflect.Complex64:
		p.flat, p.words = true, []word{{0, reflect.Float32}, {4, reflect.Float32}}
	case p.kind == reflect.Complex128:
		p.flat, p.words = true, []word{{0, reflect.Float64}, {8, reflect.Float64}}
	case p.refers():
		b.later = append(b.later, p)
	case isLock(t):
		p.flat = true
	case p.kind == reflect.Array:
		p.elem, p.flat = b.plan(t.Elem()), t.Len() <= maxWords
		for i := 0; i < t.Len() && p.flat; i++ {
			p.include(p.elem, uintptr(i)*p.elem.size)
		}
	case p.hasFields():
		p.members, p.flat = b.members(t), true
		p.hashed = slices.DeleteFunc(slices.Clone(p.members), func(m member) bool { return m.skip })
		slices.SortFunc(p.hashed, func(a, b member) int { return cmp.Compare(a.name, b.name) })
		for _, m := range p.hashed {
			p.include(m.plan, m.offset)
		}
	}
	if suppliesHash(t) {
		plain := *p
		p.custom, p.flat, p.plain = true, false, &plain
		if p.refers() {
			b.later = append(b.later, p.plain)
		}
	}
	return p
}

// include adds the words of a part of p, if p can stay flat with them.
func (p *plan) include(part *plan, offset uintptr) {
	if !p.flat || !part.flat || len(p.words)+len(part.words) > maxWords {
		p.flat, p.words = false, nil
		return
	}
	for _, w := range part.words {
		p.words = append(p.words, word{offset + w.offset, w.kind})
	}
}

func isWord(k reflect.Kind) bool {
	return k >= reflect.Bool && k <= reflect.Float64 && k != reflect.Uintptr
}

func suppliesHash(t reflect.Type) bool {
	if !reflect.PointerTo(t).Implements(hasherType) {
		return false
	}
	if t.Kind() == reflect.Struct {
		for f := range t.Fields() {
			if f.Anonymous && (f.Type.Implements(hasherType) || reflect.PointerTo(f.Type).Implements(hasherType)) {
				return false
			}
		}
	}
	return true
}

// hasFields reports whether the type is a struct that is walked field by field.
func (p *plan) hasFields() bool { return p.kind == reflect.Struct && p.opaque == notOpaque }

func (p *plan) refers() bool {
	return p.kind == reflect.Pointer || p.kind == reflect.Slice || p.kind == reflect.Map
}

func (p *plan) isIndirect() bool { return p.kind == reflect.Pointer || p.kind == reflect.Interface }
