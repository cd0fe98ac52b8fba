package state

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Lookup returns the value at a dotted path in root.
func Lookup(root any, path string) (any, error) {
	v, at := valueOf(root), ""
	steps := strings.Split(path, ".")
	if whole, _ := direct(v); !whole.hasFields() && strings.EqualFold(steps[0], wholeName) {
		steps, at = steps[1:], wholeName
	}
	for i := 0; ; i++ {
		var ok bool
		if v, ok = direct(v); !ok {
			return nil, fmt.Errorf("%s is nil, so %q has no value", subject(at), path)
		}
		if i == len(steps) {
			break
		}
		next, err := child(v, at, steps[i], steps[i+1:])
		if err != nil {
			return nil, err
		}
		v, at = next, join(at, steps[i])
	}
	if x, ok := scalar(v); ok {
		return x, nil
	}
	switch {
	case v.kind == reflect.Slice, v.kind == reflect.Array, v.kind == reflect.Map:
		return int64(v.reflected().Len()), nil
	case v.hasFields():
		return nil, fmt.Errorf("%s is a struct, not a value%s", subject(at), offer(at, v.names()))
	}
	return nil, fmt.Errorf("%s is a %s, which has no value to compare", subject(at), v.typ)
}

func subject(at string) string {
	if at == "" {
		return "the state"
	}
	return at
}

// direct follows pointers and interfaces, and reports false if one is nil.
func direct(v value) (value, bool) {
	for hops := 0; v.isIndirect() && hops < maxHops; hops++ {
		next, ok := v.inner()
		if !ok {
			return v, false
		}
		v = next
	}
	return v, true
}

// child takes one step into v, which is at the path at.
func child(v value, at, step string, rest []string) (value, error) {
	next, err := ownChild(v, at, step, rest)
	if err == nil || !v.custom {
		return next, err
	}
	// A type that supplies its own hash may name fields that it does not have.
	if standIn, ok := direct(v.standIn()); ok {
		if next, failed := ownChild(standIn, at, step, rest); failed == nil {
			return next, nil
		}
	}
	return value{}, err
}

func ownChild(v value, at, step string, rest []string) (value, error) {
	switch {
	case v.hasFields():
		if i := find(len(v.members), func(i int) string { return v.members[i].name }, step); i >= 0 {
			return v.field(v.members[i]), nil
		}
		if name, index, ok := strings.Cut(strings.TrimSuffix(step, "]"), "["); ok {
			return value{}, fmt.Errorf("an element follows a dot: write %s, not %s", join(at, name+"."+index), join(at, step))
		}
		return value{}, unknown("field", at, step, rest, v.names())
	case v.kind == reflect.Slice, v.kind == reflect.Array:
		first, n := v.elements()
		i, err := strconv.Atoi(step)
		if err != nil || i < 0 || i >= n {
			return value{}, fmt.Errorf("%s has no element %q: its length is %d, and the first is number 0", subject(at), step, n)
		}
		return first.plus(i), nil
	case v.kind == reflect.Map:
		entries := namedEntries(v)
		names := make([]string, len(entries))
		for i, en := range entries {
			names[i] = string(en.order)
		}
		if i := find(len(names), func(i int) string { return names[i] }, step); i >= 0 {
			return entries[i].elem, nil
		}
		return value{}, unknown("key", at, step, rest, names)
	}
	return value{}, fmt.Errorf("%s has the type %s, with no field %q", subject(at), v.typ, step)
}

// find returns the index of the name that is want, in its own case if there is
// one and otherwise in any, or -1.
func find(n int, name func(int) string, want string) int {
	found := -1
	for i := range n {
		if name(i) == want {
			return i
		}
		if found < 0 && strings.EqualFold(name(i), want) {
			found = i
		}
	}
	return found
}

func (p *plan) names() []string {
	names := make([]string, len(p.members))
	for i, m := range p.members {
		names[i] = m.name
	}
	return names
}

func unknown(what, at, step string, rest, names []string) error {
	whole := func(name string) string { return strings.Join(append([]string{join(at, name)}, rest...), ".") }
	best, bestDistance := "", max(2, len(step)/3)+1
	for _, name := range names {
		d := levenshtein.ComputeDistance(strings.ToLower(step), strings.ToLower(name))
		if d < bestDistance && d < max(len(name), len(step)) {
			best, bestDistance = name, d
		}
	}
	if best != "" {
		return fmt.Errorf("unknown %s %q (did you mean %q?)", what, whole(step), whole(best))
	}
	return fmt.Errorf("unknown %s %q%s", what, whole(step), offer(at, names))
}

// offer lists what there is to choose from.
func offer(at string, names []string) string {
	const shown = 12
	if len(names) == 0 {
		return fmt.Sprintf(" (%s is empty)", subject(at))
	}
	list := strings.Join(names[:min(len(names), shown)], ", ")
	if len(names) > shown {
		list += fmt.Sprintf(" and %d more", len(names)-shown)
	}
	return fmt.Sprintf(" (%s has %s)", subject(at), list)
}

// scalar returns a bool, int64, uint64, float64 or string, if v is like one.
func scalar(v value) (any, bool) {
	switch r := v.reflected(); {
	case v.kind == reflect.Bool:
		return r.Bool(), true
	case v.kind == reflect.String:
		return r.String(), true
	case v.kind == reflect.Float32:
		x, err := strconv.ParseFloat(strconv.FormatFloat(r.Float(), 'g', -1, 32), 64)
		return x, err == nil
	case r.CanFloat():
		return r.Float(), true
	case r.CanInt():
		return r.Int(), true
	case r.CanUint():
		return r.Uint(), true
	case v.opaque != notOpaque:
		return v.opaqueText(), true
	}
	return nil, false
}

// namedEntries returns a map's entries, with their keys' names as their order.
func namedEntries(v value) []entry {
	entries := entriesOf(v)
	for i := range entries {
		entries[i].order = []byte(keyName(entries[i].key))
	}
	slices.SortFunc(entries, func(a, b entry) int { return slices.Compare(a.order, b.order) })
	return entries
}

func keyName(key value) string {
	key, _ = direct(key)
	if x, ok := scalar(key); ok {
		return fmt.Sprint(x)
	}
	return brief(key, 1)
}
