package audio

import "github.com/tickshot/tickshot/harness"

const rate = harness.SampleRate

func samples(seconds float64) int { return int(seconds * rate) }

// bakeStep is how many samples are baked at a time: about a frame's worth.
const bakeStep = 512

// A clip is some notes, and the samples of them that have been asked for so far.
type clip struct {
	notes  []note
	length int
	baked  []float32
}

// newClip returns a clip that lasts until its last note has died.
func newClip(notes []note) *clip {
	c := &clip{notes: notes}
	for _, n := range notes {
		c.length = max(c.length, samples(n.at+n.span())+1)
	}
	c.baked = make([]float32, 0, c.length)
	return c
}

// newLoop returns a clip of a given length, whose last notes ring on into its beginning.
func newLoop(notes []note, seconds float64) *clip {
	return &clip{notes: notes, length: samples(seconds), baked: make([]float32, 0, samples(seconds))}
}

// at returns a sample, baking as far as it first.
func (c *clip) at(i int) float32 {
	for i >= len(c.baked) {
		c.bake()
	}
	return c.baked[i]
}

func (c *clip) bake() {
	from := len(c.baked)
	c.baked = c.baked[:min(from+bakeStep, c.length)]
	for _, n := range c.notes {
		// Each further turn is the same note, a lap earlier.
		for first := from - samples(n.at); first <= samples(n.span()); first += c.length {
			if first > -bakeStep {
				n.add(c.baked[from:], first)
			}
		}
	}
}
