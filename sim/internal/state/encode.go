package state

import (
	"fmt"
	"reflect"
	"strconv"
	"time"
)

// maxDepth bounds how deeply values may nest, so that the stack cannot overflow.
const maxDepth = 30_000

// maxSteps bounds the work of one hash to some seconds. A step is eight bytes
// hashed, so one number, and the slower things count as many. Steps are the same
// on every machine, so a state that one can hash, all can.
const (
	maxSteps       = 1 << 31
	compositeSteps = 16  // a value that is not flat
	lookupSteps    = 128 // a map's entry, or a pointer that is remembered
)

// tooLarge is the cause when the steps run out.
const tooLarge = "the state is too large to hash in a few seconds (a shared slice counts each time it is met, and what pointers lead to counts again in each field)"

// What a pointer, an interface or a map is written as.
const (
	markNil = iota
	markValue
	markCycle
)

// An encoder writes values as bytes that are the same on every machine.
//
// What a pointer leads to is written as its digest, which is remembered. So a
// shared value hashes as two equal copies do, and a graph takes linear time.
type encoder struct {
	digester
	depth int
	steps int64 // left, before counting the bytes hashed

	seen map[value]visit
	log  []value // the keys of seen, oldest first
	open int     // how many of them are still being written

	glancing  bool // writing a map's sort key; see glance
	glanced   bool // and already behind a pointer
	forgotten int  // visits undone to break ties; see tied
}

// A visit is what is known of a value behind a pointer.
type visit struct {
	done   bool
	digest uint64 // once done
	level  int    // until then, how many were open before it
}

// reset starts a field. A pointer to a struct that holds it is a cycle.
func (e *encoder) reset(within []value) {
	e.forget(0)
	e.buf, e.current, e.depth, e.open, e.forgotten = e.buf[:0], pending{}, 0, 0, 0
	e.glancing, e.glanced = false, false
	for _, v := range within {
		e.enter(v)
	}
}

func (e *encoder) enter(v value) {
	e.seen[v] = visit{level: e.open}
	e.log = append(e.log, v)
	e.open++
}

// forget undoes all but the first n visits.
func (e *encoder) forget(n int) {
	for _, v := range e.log[n:] {
		delete(e.seen, v)
	}
	clear(e.log[n:])
	e.log = e.log[:n]
}

func (e *encoder) encode(v value) *fault {
	if v.flat {
		e.flat(v, 1)
		return nil
	}
	if e.depth == maxDepth {
		return &fault{cause: fmt.Sprintf("it is nested more than %d levels deep", maxDepth)}
	}
	e.depth++
	f := e.composite(v)
	e.depth--
	if e.full() && !e.glancing {
		e.spill()
	}
	if e.steps -= compositeSteps; f == nil && (e.hashed>>3 > e.steps || e.glancing && len(e.buf) > maxKeyBytes) {
		return &fault{cause: tooLarge}
	}
	return f
}

func (e *encoder) composite(v value) *fault {
	if v.custom {
		return e.encode(v.standIn())
	}
	switch v.kind {
	case reflect.String:
		e.text(*(*string)(v.at))
		return nil
	case reflect.Struct:
		return e.structure(v)
	case reflect.Slice, reflect.Array:
		return e.sequence(v)
	case reflect.Map:
		return e.mapping(v)
	case reflect.Pointer:
		return e.pointer(v)
	case reflect.Interface:
		return e.dynamic(v)
	case reflect.Func:
		return &fault{cause: "it is a function"}
	case reflect.Chan:
		return &fault{cause: "it is a channel"}
	default:
		return &fault{cause: fmt.Sprintf("it is an address (%s), which differs from run to run", v.typ)}
	}
}

func (e *encoder) structure(v value) *fault {
	switch v.opaque {
	case notOpaque:
	case instant:
		// The instant alone: a Time also points to the machine's time zone.
		t := (*time.Time)(v.at)
		e.word(uint64(t.Unix()))
		e.word(uint64(t.Nanosecond()))
		return nil
	default:
		e.text(v.opaqueText())
		return nil
	}
	for _, m := range v.hashed {
		if f := e.encode(v.field(m)); f != nil {
			return f.under(m.name)
		}
	}
	return nil
}

func (e *encoder) sequence(v value) *fault {
	first, n := v.elements()
	e.word(uint64(n))
	if first.flat {
		e.flatRun(first, n)
		return nil
	}
	for i := range n {
		if f := e.encode(first.plus(i)); f != nil {
			return f.under(strconv.Itoa(i))
		}
	}
	return nil
}

func (e *encoder) pointer(v value) *fault {
	target, ok := v.inner()
	switch {
	case !ok:
		e.word(markNil)
		return nil
	case target.flat:
		// It leads nowhere, so hashing it again is cheaper than remembering it.
		e.word(markValue)
		e.flat(target, 1)
		return nil
	}
	return e.once(target, func() *fault { return e.encode(target) })
}

// once writes the digest of a value that may be met again, or inside itself.
func (e *encoder) once(v value, write func() *fault) *fault {
	if e.glancing {
		return e.glance(write)
	}
	met, ok := e.seen[v]
	if ok && !met.done {
		e.word(markCycle)
		e.word(uint64(e.open - met.level))
		return nil
	}
	if !ok {
		outer := e.begin()
		e.enter(v)
		e.steps -= lookupSteps
		if f := write(); f != nil {
			return f
		}
		e.open--
		met = visit{done: true, digest: e.end(outer)}
		e.seen[v] = met
	}
	e.word(markValue)
	e.word(met.digest)
	return nil
}

func (e *encoder) dynamic(v value) *fault {
	held, ok := v.inner()
	if !ok {
		e.word(markNil)
		return nil
	}
	e.word(markValue)
	if held.typ.PkgPath() == "" && held.kind >= reflect.Int && held.kind <= reflect.Uint64 {
		e.text("integer")
	} else {
		e.text(held.name)
	}
	return e.encode(held)
}
