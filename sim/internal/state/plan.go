// Package state walks a game's state by reflection: it names the fields,
// hashes them, looks them up and describes them.
package state

import (
	"cmp"
	"reflect"
	"slices"
	"sync"
	"time"
	"unsafe"
)

// hasher is sim.Hasher.
type hasher interface{ HashValue() any }

var (
	hasherType = reflect.TypeFor[hasher]()
	timeType   = reflect.TypeFor[time.Time]()
)

// maxWords bounds a flat plan, so that a large array is a loop and not a list.
const maxWords = 256

// A plan is what reflection has to say about one type, worked out once.
type plan struct {
	typ    reflect.Type
	kind   reflect.Kind
	size   uintptr
	custom bool // the type supplies its own hash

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

// A value is a place in memory, with the plan of its type.
type value struct {
	*plan
	at unsafe.Pointer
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
	p := &plan{typ: t, kind: t.Kind(), size: t.Size(), custom: suppliesHash(t)}
	b.made[t] = p
	switch {
	case isWord(p.kind):
		p.flat, p.words = true, []word{{0, p.kind}}
	case p.kind == reflect.Complex64:
		p.flat, p.words = true, []word{{0, reflect.Float32}, {4, reflect.Float32}}
	case p.kind == reflect.Complex128:
		p.flat, p.words = true, []word{{0, reflect.Float64}, {8, reflect.Float64}}
	case p.kind == reflect.Pointer, p.kind == reflect.Slice, p.kind == reflect.Map:
		b.later = append(b.later, p)
	case p.kind == reflect.Array:
		p.elem, p.flat = b.plan(t.Elem()), t.Len() <= maxWords
		for i := 0; i < t.Len() && p.flat; i++ {
			p.include(p.elem, uintptr(i)*p.elem.size)
		}
	case p.kind == reflect.Struct && t != timeType:
		p.members, p.flat = b.members(t), true
		p.hashed = slices.DeleteFunc(slices.Clone(p.members), func(m member) bool { return m.skip })
		slices.SortFunc(p.hashed, func(a, b member) int { return cmp.Compare(a.name, b.name) })
		for _, m := range p.hashed {
			p.include(m.plan, m.offset)
		}
	}
	p.flat = p.flat && !p.custom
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
func (p *plan) hasFields() bool { return p.kind == reflect.Struct && p.typ != timeType }

// valueOf copies v to a place of its own. A nil v stays a nil interface.
func valueOf(v any) value {
	if v == nil {
		return value{planOf(reflect.TypeFor[any]()), unsafe.Pointer(new(any))}
	}
	return copyOf(reflect.ValueOf(v))
}

func copyOf(v reflect.Value) value {
	place := reflect.New(v.Type())
	place.Elem().Set(v)
	return value{planOf(v.Type()), place.UnsafePointer()}
}

// reflected returns v as a reflect.Value that can be read even if it came
// from an unexported field.
func (v value) reflected() reflect.Value { return reflect.NewAt(v.typ, v.at).Elem() }

func (v value) field(m member) value { return value{m.plan, unsafe.Add(v.at, m.offset)} }

// standIn returns what a custom type wants hashed in its place.
func (v value) standIn() value {
	return valueOf(reflect.NewAt(v.typ, v.at).Interface().(hasher).HashValue())
}

// inner returns what a pointer or an interface holds, unless it is nil.
func (v value) inner() (value, bool) {
	if v.kind == reflect.Pointer {
		at := *(*unsafe.Pointer)(v.at)
		return value{v.elem, at}, at != nil
	}
	if r := v.reflected(); !r.IsNil() {
		return copyOf(r.Elem()), true
	}
	return value{}, false
}

func (p *plan) isIndirect() bool { return p.kind == reflect.Pointer || p.kind == reflect.Interface }

// elements returns the first element of a slice or array, and their number.
func (v value) elements() (first value, n int) {
	if v.kind == reflect.Array {
		return value{v.elem, v.at}, v.typ.Len()
	}
	header := *(*[]struct{})(v.at)
	return value{v.elem, unsafe.Pointer(unsafe.SliceData(header))}, len(header)
}

// plus returns the element i places after v.
func (v value) plus(i int) value { return value{v.plan, unsafe.Add(v.at, uintptr(i)*v.size)} }
