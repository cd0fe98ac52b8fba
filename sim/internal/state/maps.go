package state

import (
	"bytes"
	"reflect"
	"slices"
)

// maxForgotten bounds the work of breaking ties, which in a graph of equal
// nodes that are one another's map keys would never end.
const maxForgotten = 1 << 20

// maxKeyBytes bounds a map's sort keys, which must all be in memory at once.
const maxKeyBytes = 1 << 29

// An entry is a copy of one key of a map, and of its element.
type entry struct {
	key, elem value
	order     []byte
}

func entriesOf(v value) []entry {
	m := v.reflected()
	n := m.Len()
	keys := reflect.MakeSlice(reflect.SliceOf(v.key.typ), n, n)
	elems := reflect.MakeSlice(reflect.SliceOf(v.elem.typ), n, n)
	firstKey, firstElem := value{v.key, keys.UnsafePointer()}, value{v.elem, elems.UnsafePointer()}
	entries := make([]entry, n)
	for i, it := 0, m.MapRange(); it.Next(); i++ {
		keys.Index(i).SetIterKey(it)
		elems.Index(i).SetIterValue(it)
		entries[i] = entry{key: firstKey.plus(i), elem: firstElem.plus(i)}
	}
	return entries
}

func (e *encoder) mapping(v value) *fault {
	m := v.reflected()
	e.word(uint64(m.Len()))
	if m.Len() == 0 || e.glancing {
		return nil
	}
	return e.once(value{v.plan, m.UnsafePointer()}, func() *fault {
		entries := entriesOf(v)
		e.steps -= lookupSteps * int64(len(entries))
		if f := e.sort(entries); f != nil {
			return f
		}
		for len(entries) > 0 {
			n := 1
			for n < len(entries) && bytes.Equal(entries[n].order, entries[0].order) {
				n++
			}
			if f := e.tied(entries[:n]); f != nil {
				return f
			}
			entries = entries[n:]
		}
		return nil
	})
}

// sort orders entries by a glance at their keys, which remembers no visit and
// so does not depend on the order in which the map gave them.
func (e *encoder) sort(entries []entry) *fault {
	keys := encoder{glancing: true, depth: e.depth, steps: e.steps}
	for i := range entries {
		start := len(keys.buf)
		if f := keys.encode(entries[i].key); f != nil {
			return f.under("(key)")
		}
		entries[i].order = keys.buf[start:]
	}
	e.steps = keys.steps - int64(len(keys.buf)>>3)
	slices.SortFunc(entries, func(a, b entry) int { return bytes.Compare(a.order, b.order) })
	return nil
}

// glance writes what one pointer leads to, and nothing behind a second.
func (e *encoder) glance(write func() *fault) *fault {
	if e.glanced {
		return nil
	}
	e.glanced = true
	f := write()
	e.glanced = false
	return f
}

// tied writes entries whose keys look alike. Nearly always there is just one;
// NaNs and pointers to equal values tie. Then each is hashed as if it came
// first, and the digests are sorted.
func (e *encoder) tied(entries []entry) *fault {
	if len(entries) == 1 {
		return e.entry(entries[0])
	}
	digests := make([]uint64, len(entries))
	for i, en := range entries {
		outer, visits := e.begin(), len(e.log)
		if f := e.entry(en); f != nil {
			return f
		}
		digests[i] = e.end(outer)
		if e.forgotten += len(e.log) - visits; e.forgotten > maxForgotten {
			return &fault{cause: "its keys point to equal values, which have no order (give each an id)"}
		}
		e.forget(visits)
	}
	slices.Sort(digests)
	for _, d := range digests {
		e.word(d)
	}
	return nil
}

func (e *encoder) entry(en entry) *fault {
	if f := e.encode(en.key); f != nil {
		return f.under("(key)")
	}
	if f := e.encode(en.elem); f != nil {
		return f.under(keyName(en.key))
	}
	return nil
}
