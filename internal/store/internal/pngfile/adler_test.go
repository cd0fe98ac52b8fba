package pngfile

import (
	"bytes"
	"hash/adler32"
	"math/rand/v2"
	"testing"
)

func TestAdlerEqualsTheStandardLibrarys(t *testing.T) {
	random, noise := rand.NewChaCha8([32]byte{}), make([]byte, 70_000)
	_, _ = random.Read(noise) // never fails
	// The largest bytes are the ones that could overflow a lane.
	for _, data := range [][]byte{noise, bytes.Repeat([]byte{0xff}, len(noise)), make([]byte, len(noise))} {
		for _, n := range []int{0, 1, 127, 128, 129, 1000, 5552, len(data)} {
			want, cut := adler32.Checksum(data[:n]), n/3
			first, second := adler(adlerOfEmpty, data[:cut]), data[cut:n]
			for name, got := range map[string]uint32{
				"whole":     adler(adlerOfEmpty, data[:n]),
				"continued": adler(first, second),
				"joined":    joinAdlers(first, adler(adlerOfEmpty, second), len(second)),
			} {
				if got != want {
					t.Errorf("%d bytes from %#x, %s: got %08x, want %08x", n, data[0], name, got, want)
				}
			}
		}
	}
}
