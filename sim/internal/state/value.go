package state

import (
	"reflect"
	"unsafe"
)

// A value is a place in memory, with the plan of its type.
type value struct {
	*plan
	at unsafe.Pointer
}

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

// standIn returns what a custom type wants hashed in its place. A value of its
// own type, such as a tidied copy, is taken as it is and not asked again.
func (v value) standIn() value {
	given := valueOf(reflect.NewAt(v.typ, v.at).Interface().(hasher).HashValue())
	if given.kind == reflect.Pointer && given.elem == v.plan {
		if target, ok := given.inner(); ok {
			given = target
		}
	}
	if given.plan == v.plan {
		given.plan = v.plain
	}
	return given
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
