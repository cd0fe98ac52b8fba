package audio

import "slices"

const (
	fadeSeconds = 0.6  // for the loop to go from silence to its full level
	gapSeconds  = 0.07 // before an effect may begin again, so that play at 10x does not buzz
	knee        = 0.7  // the level above which the mix is squeezed
)

// A mixer plays a loop and effects. Its only clock is the samples that it gives.
type mixer struct {
	tune    Tune
	loop    *clip
	place   int     // in the loop
	level   float32 // of the loop
	clips   [effects]*clip
	playing []playhead
}

type playhead struct {
	*clip
	place int
}

func newMixer(tune Tune) *mixer {
	return &mixer{tune: tune, loop: tune.loop()}
}

func (m *mixer) start(e Effect) {
	if m.clips[e] == nil {
		m.clips[e] = newClip(e.notes(m.tune))
	}
	c := m.clips[e]
	for _, p := range m.playing {
		if p.clip == c && p.place < samples(gapSeconds) {
			return
		}
	}
	m.playing = append(m.playing, playhead{clip: c})
}

// mix adds the next samples to out, while the loop fades towards a level.
func (m *mixer) mix(out []float32, level float32) {
	const fade = 1 / (fadeSeconds * rate)
	for i := range out {
		m.level = min(max(level, m.level-fade), m.level+fade)
		sum := float32(m.loop.at(m.place) * m.level)
		m.place = (m.place + 1) % m.loop.length
		for j := range m.playing {
			if p := &m.playing[j]; p.place < p.length {
				sum += p.at(p.place)
				p.place++
			}
		}
		out[i] += limit(sum)
	}
	m.playing = slices.DeleteFunc(m.playing, func(p playhead) bool { return p.place == p.length })
}

// limit leaves a quiet sample alone, and bends a loud one smoothly to stay within 1.
func limit(x float32) float32 {
	over := max(x, -x) - knee
	if over <= 0 {
		return x
	}
	bent := knee + (1-knee)*over/(1-knee+over)
	return min(max(x, -bent), bent)
}
