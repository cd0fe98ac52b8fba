package state

import (
	"encoding/binary"

	"github.com/zeebo/xxh3"
)

// spillBytes is how much of one digest's input is kept before it is hashed and
// dropped. It changes no hash. Without it, a slice or a string that many values
// share would take memory for each of them.
const spillBytes = 32 << 10

// A digester takes bytes for digests that nest: each is of what was written
// since it began, less what went into those within it.
type digester struct {
	buf     []byte
	current pending
	hashed  int64 // bytes so far
}

// A pending is a digest that has begun.
type pending struct {
	start int          // of its bytes in buf
	spilt *xxh3.Hasher // those before them, if any
}

func (d *digester) word(w uint64) { d.buf = binary.LittleEndian.AppendUint64(d.buf, w) }

func (d *digester) text(s string) {
	d.word(uint64(len(s)))
	d.buf = append(d.buf, s...)
}

// begin starts a digest, and returns the one that end must go back to.
func (d *digester) begin() (outer pending) {
	outer, d.current = d.current, pending{start: len(d.buf)}
	return outer
}

func (d *digester) end(outer pending) (digest uint64) {
	if d.current.spilt == nil {
		digest = xxh3.Hash(d.take())
	} else {
		d.spill()
		digest = d.current.spilt.Sum64()
	}
	d.current = outer
	return digest
}

func (d *digester) full() bool { return len(d.buf)-d.current.start > spillBytes }

func (d *digester) spill() {
	if d.current.spilt == nil {
		d.current.spilt = xxh3.New()
	}
	_, _ = d.current.spilt.Write(d.take()) // never fails
}

// take removes the current digest's bytes, which last until the next write.
func (d *digester) take() []byte {
	taken := d.buf[d.current.start:]
	d.buf, d.hashed = d.buf[:d.current.start], d.hashed+int64(len(taken))
	return taken
}
