package audio

import "strings"

// A Key is the pitch of a tune's first degree, as a MIDI number.
type Key int

// The keys, from middle C upwards.
const (
	C     Key = 60
	D     Key = 62
	EFlat Key = 63
	E     Key = 64
	F     Key = 65
	G     Key = 67
	A     Key = 69
)

// A Mode is a scale: which degree of the major scale it starts from.
type Mode int

// The modes.
const (
	Major      Mode = 0
	Dorian     Mode = 1
	Mixolydian Mode = 4
	Minor      Mode = 5
)

// A Tune is a game's loop. The effects are in its key too.
type Tune struct {
	Key   Key
	Mode  Mode
	Tempo int // crotchets a minute
	Voice Voice
	// Melody has a word for each bar, and a letter for each quaver: a degree of
	// the scale from 1 to 9, '-' to hold it, or '.' for a rest.
	Melody string
	// Chords has a degree for each bar, on which the bass and the harp play.
	Chords string
}

// pitch returns that of a degree of the scale: 1 is the key, and 8 its octave.
func (t Tune) pitch(degree int) int {
	major := [...]int{0, 2, 4, 5, 7, 9, 11}
	step := int(t.Mode) + degree - 1
	return int(t.Key) + step/7*12 + major[step%7] - major[t.Mode]
}

// loop arranges the tune for its voice, a bass and a harp.
func (t Tune) loop() *clip {
	var notes []note
	quavers := func(n int) float64 { return float64(30*n) / float64(t.Tempo) }
	now := 0
	for i, bar := range strings.Fields(t.Melody) {
		root, half := int(t.Chords[i]-'0'), len(bar)/2
		for j, letter := range bar {
			at := quavers(now + j)
			if letter >= '1' && letter <= '9' {
				held := len(bar[j:]) - len(strings.TrimLeft(bar[j+1:], "-"))
				notes = append(notes, note{voice: t.Voice, at: at, length: quavers(held) - 0.04, pitch: t.pitch(int(letter - '0')), level: 0.13})
			}
			if j%half == 0 {
				notes = append(notes, note{voice: bass, at: at, length: quavers(half), pitch: t.pitch(root) - 24, level: 0.09})
			} else {
				notes = append(notes, note{voice: Harp, at: at, length: quavers(1), pitch: t.pitch(root+j%half*2%6) - 12, level: 0.045})
			}
		}
		now += len(bar)
	}
	return newLoop(notes, quavers(now))
}
