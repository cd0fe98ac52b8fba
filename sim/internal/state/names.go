package state

import (
	"reflect"
	"regexp"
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
	promotes := func(f reflect.StructField) bool {
		p := b.plan(f.Type)
		return f.Anonymous && f.Tag.Get("sim") == "" && p.hasFields() && !p.custom
	}
	declared, promoted := map[string]int{}, map[string]int{}
	for f := range t.Fields() {
		declared[fieldName(f)]++
		if promotes(f) {
			for _, inner := range b.plan(f.Type).members {
				promoted[inner.name]++
			}
		}
	}
	clashes := func(inner member) bool { return declared[inner.name]+promoted[inner.name] > 1 }
	var all []member
	for f := range t.Fields() {
		if f.Name == "_" {
			continue
		}
		m := member{name: fieldName(f), offset: f.Offset, plan: b.plan(f.Type), skip: f.Tag.Get("sim") == "-" || isLock(f.Type)}
		if declared[m.name] > 1 {
			m.name = f.Name // Wood beside wood
		}
		if promotes(f) && !slices.ContainsFunc(m.plan.members, clashes) {
			for _, inner := range m.plan.members {
				inner.offset += f.Offset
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

// qualifier matches what reflection adds to the name of a type argument: its
// package's import path, and the number of a type declared in a function.
var qualifier = regexp.MustCompile(`[\pL\pN_][\pL\pN_./%~+-]*\.|·\d+`)

// typeName is t.String(), less those qualifiers. They differ between builds of
// one game: package main has its import path under go test, and "main" otherwise.
func typeName(t reflect.Type) string {
	full := t.String()
	var name strings.Builder
	for {
		open := genericOpening.FindStringIndex(full)
		if open == nil {
			return name.String() + full
		}
		end := open[1]
		for depth := 1; depth > 0 && end < len(full); end++ {
			switch full[end] {
			case '[':
				depth++
			case ']':
				depth--
			}
		}
		name.WriteString(full[:open[1]])
		name.WriteString(qualifier.ReplaceAllString(full[open[1]:end], ""))
		full = full[end:]
	}
}

// genericOpening matches the end of a generic type's name, and its bracket.
var genericOpening = regexp.MustCompile(`\.[\pL\pN_]+\[`)
