package state

import (
	"reflect"
	"slices"
	"strings"
	"unicode"
)

// A member is one field of a struct.
type member struct {
	name   string
	offset uintptr
	plan   *plan
	skip   bool // left out of the hash, though it can be looked up
}

// members names the fields of a struct, each differently. An embedded struct's
// fields are promoted, as in Go, unless a name would clash.
func (b *planner) members(t reflect.Type) []member {
	uses := map[string]int{}
	for f := range t.Fields() {
		uses[fieldName(f)]++
	}
	var all []member
	for f := range t.Fields() {
		if f.Name == "_" {
			continue
		}
		tag := f.Tag.Get("sim")
		m := member{name: fieldName(f), offset: f.Offset, plan: b.plan(f.Type), skip: tag == "-"}
		if uses[m.name] > 1 {
			m.name = f.Name // Wood beside wood
		}
		clashes := func(inner member) bool { return uses[inner.name] > 0 }
		if f.Anonymous && tag == "" && m.plan.hasFields() && !m.plan.custom && !slices.ContainsFunc(m.plan.members, clashes) {
			for _, inner := range m.plan.members {
				inner.offset += f.Offset
				uses[inner.name]++
				all = append(all, inner)
			}
			m.skip = true // its fields stand for it
		}
		all = append(all, m)
	}
	return all
}

func fieldName(f reflect.StructField) string {
	if tag := f.Tag.Get("sim"); tag != "" && tag != "-" {
		return tag
	}
	return lowerCamel(f.Name)
}

// lowerCamel turns HP into hp, MaxHP into maxHP, NPCs into npcs and NPCCount
// into npcCount.
func lowerCamel(name string) string {
	r := []rune(name)
	n := 0
	for n < len(r) && unicode.IsUpper(r[n]) {
		n++
	}
	if n > 1 && n < len(r) && unicode.IsLower(r[n]) && string(r[n:]) != "s" {
		n-- // the last capital starts the next word
	}
	return strings.ToLower(string(r[:n])) + string(r[n:])
}

func join(prefix, name string) string {
	if prefix == "" {
		return name
	}
	return prefix + "." + name
}

// wholeName names a state that is not a struct, and so is its own only field.
const wholeName = "state"

// A splitter divides a state into its named fields.
type splitter struct {
	standIns bool // follow what custom types supply
	visit    func(name string, v value)
	path     []value // the structs that hold the current field
}

func (s *splitter) split(name string, v value) {
	inner := v
	for range maxHops {
		if inner.custom && s.standIns {
			inner = inner.standIn()
		} else if !inner.isIndirect() {
			break
		} else if next, ok := inner.inner(); ok {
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
		s.visit(name, v)
		return
	}
	// Two types with the same fields are different states of an interface.
	if v.kind == reflect.Interface && name != "" {
		held, _ := v.inner()
		s.visit(name, valueOf(held.typ.String()))
	}
	s.path = append(s.path, inner)
	for _, m := range inner.members {
		if !m.skip {
			s.split(join(name, m.name), inner.field(m))
		}
	}
	s.path = s.path[:len(s.path)-1]
}

// maxHops bounds a run of pointers and interfaces with no struct in between,
// which can be a cycle.
const maxHops = 16
