package audio

import (
	"math"
	"sync"

	"github.com/tickshot/tickshot/sim"
)

// A Voice is an instrument.
type Voice int

// The voices. A marimba, a harp and a bell die away; the others hold their notes.
const (
	Marimba Voice = iota
	Harp
	Bell
	Flute
	Reed
	Chip
	Organ
	bass
	hiss // noise, as bright as its pitch is high
)

// A partial is one sine wave of a voice. The greater its decay, the sooner it dies.
type partial struct {
	ratio, level float64
	decay        int
}

var timbres = [...]struct {
	attack, ring float64 // seconds to full level, and of sounding on after the note's end
	partials     []partial
}{
	Marimba: {0.004, 0.35, []partial{{1, 1, 3}, {4, 0.22, 14}}},
	Harp:    {0.005, 0.7, []partial{{1, 0.8, 3}, {2, 0.35, 5}, {3, 0.15, 8}, {4, 0.06, 12}}},
	Bell:    {0.004, 0.9, []partial{{1, 0.85, 3}, {2, 0.2, 5}, {3.01, 0.1, 8}, {5.4, 0.05, 16}}},
	Flute:   {0.05, 0.12, []partial{{1, 0.6, 0}, {2, 0.13, 0}, {3, 0.05, 1}}},
	Reed:    {0.07, 0.2, []partial{{1, 0.45, 0}, {2, 0.25, 0}, {3, 0.2, 0}, {4, 0.08, 1}, {5, 0.06, 1}}},
	Chip:    {0.006, 0.05, []partial{{1, 0.75, 1}, {3, 0.22, 1}, {5, 0.1, 2}, {7, 0.04, 3}}},
	Organ:   {0.02, 0.06, []partial{{1, 0.42, 0}, {1.004, 0.12, 0}, {2, 0.2, 0}, {4, 0.08, 0}}},
	bass:    {0.01, 0.1, []partial{{1, 0.9, 1}, {2, 0.3, 2}, {3, 0.08, 3}}},
	hiss:    {0.004, 0.02, []partial{{1, 1, 3}}},
}

// A note is a voice sounding once. Pitches are MIDI numbers, and times are seconds.
type note struct {
	voice        Voice
	at, length   float64
	pitch, slide int // the slide is in semitones, over the whole note
	level        float64
}

func (n note) span() float64 { return n.length + timbres[n.voice].ring }

func hertz(pitch int) float64 { return float64(440 * sim.Pow(2, float64(pitch-69)/12)) }

// add mixes the note into out, whose first sample is the note's sample number
// first. Each sample depends on its number alone, so a note can be made in pieces.
// Its level rises from nothing and returns to nothing, so neither end clicks.
func (n note) add(out []float32, first int) {
	timbre, span, table := &timbres[n.voice], n.span(), sines()
	start, wave := hertz(n.pitch), table.at
	sweep := (hertz(n.pitch+n.slide) - start) / (span + span)
	if n.voice == hiss {
		wave = noise
	}
	for i := max(0, -first); i < len(out); i++ {
		t := float64(first+i) / rate
		if t >= span {
			return
		}
		turns, left, sum := float64(t*(start+float64(sweep*t))), 1-t/span, 0.0
		for _, p := range timbre.partials {
			level := p.level
			for range p.decay {
				level *= left
			}
			sum += float64(level * wave(float64(turns*p.ratio)))
		}
		out[i] += float32(sum * n.level * sim.Smoothstep(t/timbre.attack) * sim.Smoothstep((span-t)/timbre.ring))
	}
}

const sineSteps = 2048

// A sineTable is one turn of a sine, and its first value again.
type sineTable [sineSteps + 1]float64

var sines = sync.OnceValue(func() *sineTable {
	var table sineTable
	for i := range table {
		table[i] = sim.Sin(float64(float64(i) * (2 * math.Pi / sineSteps)))
	}
	return &table
})

func (s *sineTable) at(turns float64) float64 {
	step, part := split(float64(turns * sineSteps))
	return sim.Lerp(s[step%sineSteps], s[step%sineSteps+1], part)
}

// noise glides between chance levels, two for each turn.
func noise(turns float64) float64 {
	level := func(i uint64) float64 {
		i *= 0x9e3779b97f4a7c15
		i = (i ^ i>>29) * 0xbf58476d1ce4e5b9
		return float64(float64(int32(i>>32)) / (1 << 31))
	}
	step, part := split(turns + turns)
	return sim.Lerp(level(step), level(step+1), sim.Smoothstep(part))
}

func split(x float64) (whole uint64, part float64) {
	return uint64(x), x - math.Floor(x)
}
