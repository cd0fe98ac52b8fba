package state

import (
	"reflect"
	"slices"
)

// wholeName names a state that is not a struct, and so is its own only field.
const wholeName = "state"

// maxFields bounds a state's named fields. A struct is named once for each way
// of reaching it, so a dozen that all point to one another would have billions.
const maxFields = 100_000

// A splitter divides a state into its named fields.
type splitter struct {
	standIns bool // follow what custom types supply
	visit    func(name string, v value)
	path     []value // the structs that hold the current field
	count    int
	excess   string // the first name past maxFields, where the splitter stopped
}

func (s *splitter) found(name string, v value) {
	if s.count++; s.count <= maxFields {
		s.visit(name, v)
	} else if s.excess == "" {
		s.excess = name
	}
}

func (s *splitter) split(name string, v value) {
	inner := v
	var held *plan // by the first interface on the way
	for range maxHops {
		if inner.custom && s.standIns {
			inner = inner.standIn()
		} else if !inner.isIndirect() {
			break
		} else if next, ok := inner.inner(); ok {
			if held == nil && inner.kind == reflect.Interface {
				held = next.plan
			}
			inner = next
		} else {
			break
		}
	}
	// A type inside itself is a list or a cycle, whose names would never end.
	recursive := slices.ContainsFunc(s.path, func(outer value) bool { return outer.plan == inner.plan })
	if !inner.hasFields() || recursive || inner.custom && s.standIns || len(inner.hashed) == 0 && name != "" {
		if name == "" {
			name, v = wholeName, inner
		}
		s.found(name, v)
		return
	}
	// Two types with the same fields are different states of an interface.
	if held != nil && name != "" {
		s.found(name, valueOf(held.name))
	}
	s.path = append(s.path, inner)
	for _, m := range inner.members {
		if !m.skip && s.excess == "" {
			s.split(join(name, m.name), inner.field(m))
		}
	}
	s.path = s.path[:len(s.path)-1]
}

// maxHops bounds a run of pointers and interfaces with no struct in between,
// which can be a cycle.
const maxHops = 16
