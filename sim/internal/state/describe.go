package state

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// The limits of a description.
const (
	maxDescription = 1000 // bytes
	maxValue       = 80   // runes
	maxItems       = 4
)

// Describe lists the named fields of root, in the order they were declared.
func Describe(root any) string {
	var parts []string
	size, more := 0, 0
	s := splitter{visit: func(name string, v value) {
		if more == 0 {
			part := name + "=" + brief(v, 2)
			if size += len(part) + len(", "); size <= maxDescription {
				parts = append(parts, part)
				return
			}
		}
		more++
	}}
	s.split("", valueOf(root))
	if s.excess != "" {
		parts = append(parts, fmt.Sprintf("and over %d more", more))
	} else if more > 0 {
		parts = append(parts, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(parts, ", ")
}

// brief describes one value, going at most depth levels into it.
func brief(v value, depth int) string {
	v, ok := direct(v)
	if !ok {
		return "nil"
	}
	if x, ok := scalar(v); ok {
		if s, ok := x.(string); ok {
			return strconv.Quote(shorten(s))
		}
		return fmt.Sprint(x)
	}
	switch {
	case v.kind == reflect.Slice, v.kind == reflect.Array:
		first, n := v.elements()
		return list("[", "]", n, depth, func(i int) string { return brief(first.plus(i), depth-1) })
	case v.kind == reflect.Map:
		var entries []entry
		if depth > 0 {
			entries = namedEntries(v)
		}
		return list("{", "}", v.reflected().Len(), depth, func(i int) string {
			return string(entries[i].order) + ":" + brief(entries[i].elem, depth-1)
		})
	case v.hasFields() && len(v.hashed) > 0:
		return list("{", "}", len(v.hashed), depth, func(i int) string {
			return v.hashed[i].name + ":" + brief(v.field(v.hashed[i]), depth-1)
		})
	}
	return v.typ.String()
}

// list shows the first few of n items, and says so if there are more.
func list(left, right string, n, depth int, item func(int) string) string {
	var items []string
	for size := 0; depth > 0 && len(items) < min(n, maxItems) && size < maxValue/2; {
		s := shorten(item(len(items)))
		items, size = append(items, s), size+len(s)
	}
	if len(items) < n {
		items = append(items, fmt.Sprintf("...%d in all", n))
	}
	return left + strings.Join(items, " ") + right
}

func shorten(s string) string {
	runes := 0
	for i := range s {
		if runes++; runes > maxValue {
			return s[:i] + "..."
		}
	}
	return s
}
