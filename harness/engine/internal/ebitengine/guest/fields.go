package guest

import (
	"cmp"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unsafe"
)

// A hook is a game that chooses its state, its screen and its subjects. Any of them may be left empty.
type hook interface {
	Tickshot() (state any, screen string, subjects map[string]any)
}

const hookSignature = "Tickshot() (state any, screen string, subjects map[string]any)"

// chosen returns what the hook gives, if there is one.
func (s *Session) chosen() (state any, screen string) {
	if h, ok := s.Game.(hook); ok {
		state, screen, _ = h.Tickshot()
	}
	return state, screen
}

// lookup finds a field of the hook's state or, failing that, of the game.
func (s *Session) lookup(path string) reply {
	state, _ := s.chosen()
	var first error
	for _, root := range []any{state, s.Game} {
		if root != nil {
			value, err := find(reflect.ValueOf(root), path)
			if err == nil {
				return reply{"value": value}
			}
			first = cmp.Or(first, err)
		}
	}
	return reply{"missing": first.Error()}
}

// children lists what is directly within a field of the game.
func (s *Session) children(path string) reply {
	const most = 500
	v, err := follow(reflect.ValueOf(s.Game), path)
	if err != nil {
		return reply{"missing": err.Error()}
	}
	all, more := members(v), 0
	if v.Kind() == reflect.Slice || v.Kind() == reflect.Array {
		for i := range min(v.Len(), most) {
			all = append(all, member{strconv.Itoa(i), v.Index(i)})
		}
		more = v.Len() - len(all)
	}
	children := []reply{}
	for _, m := range all {
		inner := direct(m.value)
		if kind := inner.Kind(); kind == reflect.Func || kind == reflect.Chan || m.name == "" || strings.ContainsAny(m.name, ". ") {
			continue
		} else if len(children) == most {
			more++
			continue
		}
		child := reply{"name": m.name, "kind": m.value.Type().String()}
		value, isValue := valueOf(inner)
		if inner.IsValid() {
			child["kind"], child["opens"] = inner.Type().String(), hasLength(inner) || inner.Kind() == reflect.Struct && !isValue && !isOpaque(inner.Type())
		}
		if isValue {
			child["value"] = value
		}
		children = append(children, child)
	}
	return reply{"children": children, "more": more}
}

// isOpaque reports whether a type is a lock or the engine's, whose fields say nothing of the game.
func isOpaque(t reflect.Type) bool { return t.PkgPath() == "sync" || isEngines(t.PkgPath()+".") }

func hasLength(v reflect.Value) bool {
	return v.Kind() == reflect.Slice || v.Kind() == reflect.Array || v.Kind() == reflect.Map
}

// valueOf returns what a tour compares.
func valueOf(v reflect.Value) (any, bool) {
	if hasLength(v) {
		return v.Len(), true
	}
	return scalar(v)
}

// direct follows pointers and interfaces. It returns the zero Value at a nil.
func direct(v reflect.Value) reflect.Value {
	for hops := 0; hops < 100 && (v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface); hops++ {
		v = v.Elem()
	}
	return v
}

// scalar returns a value that JSON can hold.
func scalar(v reflect.Value) (any, bool) {
	switch {
	case v.Kind() == reflect.Bool:
		return v.Bool(), true
	case v.Kind() == reflect.String:
		return v.String(), true
	case v.CanInt():
		return v.Int(), true
	case v.CanUint():
		return v.Uint(), true
	case v.CanFloat() && v.Float()-v.Float() != 0:
		return fmt.Sprint(v.Float()), true
	case v.Kind() == reflect.Float32:
		return float32(v.Float()), true
	case v.CanFloat():
		return v.Float(), true
	case v.CanComplex():
		return fmt.Sprint(v.Complex()), true
	case v.Kind() == reflect.Struct:
		return standardText(v)
	}
	return nil, false
}

// standardText spells a time, or a number of package big. Reflection hands over no value of an unexported field.
func standardText(v reflect.Value) (any, bool) {
	if v.Type() == reflect.TypeFor[time.Time]() {
		// One in a map has no address.
		instant := struct {
			wall uint64
			ext  int64
			zone *time.Location
		}{v.Field(0).Uint(), v.Field(1).Int(), time.UTC}
		return (*time.Time)(unsafe.Pointer(&instant)).Format(time.RFC3339Nano), true
	} else if !v.CanAddr() || v.Type().PkgPath() != "math/big" {
		return nil, false
	}
	switch number := reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Interface().(type) {
	case *big.Int:
		return number.String(), true
	case *big.Rat:
		return number.RatString(), true
	case *big.Float:
		return fmt.Sprintf("%s in %d bits, mode %d", number.Text('p', 0), number.Prec(), number.Mode()), true
	}
	return nil, false
}

type member struct {
	name  string
	value reflect.Value
}

// members returns a struct's fields, or a map's entries that have plain keys.
func members(v reflect.Value) (all []member) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if name := v.Type().Field(i).Name; name != "_" {
				all = append(all, member{name, v.Field(i)})
			}
		}
	case reflect.Map:
		for entries := v.MapRange(); entries.Next(); {
			if name, plain := keyName(entries.Key()); plain {
				all = append(all, member{name, entries.Value()})
			}
		}
		slices.SortFunc(all, func(a, b member) int { return strings.Compare(a.name, b.name) })
	}
	return all
}

// keyName spells a map's key, unless that would take an address.
func keyName(key reflect.Value) (name string, plain bool) {
	if value, ok := scalar(direct(key)); ok {
		return fmt.Sprint(value), true
	} else if hasPointers(key.Type()) {
		return "", false
	}
	return fmt.Sprint(key), true
}

func hasPointers(t reflect.Type) bool {
	if t.Kind() == reflect.Array {
		return hasPointers(t.Elem())
	} else if t.Kind() != reflect.Struct {
		_, plain := scalar(reflect.Zero(t))
		return !plain
	}
	return slices.ContainsFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool { return hasPointers(f.Type) })
}

// follow goes along a dotted path, whose names may be in any case.
func follow(v reflect.Value, path string) (reflect.Value, error) {
	at := "the game"
	steps := strings.FieldsFunc(path, func(r rune) bool { return r == '.' })
	for i := 0; ; i++ {
		if v = direct(v); !v.IsValid() {
			return v, fmt.Errorf("%s is nil, so %q has no value", at, path)
		}
		if i == len(steps) {
			return v, nil
		}
		next, err := child(v, steps[i])
		if err != nil {
			return v, fmt.Errorf("unknown field %q (%s %w)", path, at, err)
		}
		v, at = next, strings.Join(steps[:i+1], ".")
	}
}

// find returns the value at a path.
func find(v reflect.Value, path string) (any, error) {
	v, err := follow(v, path)
	if err != nil {
		return nil, err
	}
	if value, ok := valueOf(v); ok {
		return value, nil
	} else if v.Kind() == reflect.Struct {
		return nil, fmt.Errorf("%s is a struct, not a value (it %w)", path, offer(members(v)))
	}
	return nil, fmt.Errorf("%s is a %s, which has no value to compare", path, v.Type())
}

func child(v reflect.Value, name string) (reflect.Value, error) {
	if v.Kind() == reflect.Slice || v.Kind() == reflect.Array {
		i, err := strconv.Atoi(name)
		if err != nil || i < 0 || i >= v.Len() {
			return v, fmt.Errorf("has a length of %d, and the first is number 0", v.Len())
		}
		return v.Index(i), nil
	}
	all := members(v)
	if v.Kind() == reflect.Struct {
		for _, promoted := range reflect.VisibleFields(v.Type()) {
			if value, err := v.FieldByIndexErr(promoted.Index); err == nil && len(promoted.Index) > 1 {
				all = append(all, member{promoted.Name, value})
			}
		}
	}
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		if i := slices.IndexFunc(all, func(m member) bool { return same(m.name, name) }); i >= 0 {
			return all[i].value, nil
		}
	}
	return v, offer(all)
}

func offer(all []member) error {
	const shown = 20
	var names []string
	for _, m := range all[:min(len(all), shown)] {
		names = append(names, m.name)
	}
	if len(all) > shown {
		names = append(names, fmt.Sprintf("and %d more", len(all)-shown))
	}
	return fmt.Errorf("has %s", cmp.Or(strings.Join(names, ", "), "no fields"))
}
