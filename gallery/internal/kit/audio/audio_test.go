package audio

import (
	"math"
	"slices"
	"testing"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/sim"
)

var _ interface {
	harness.Ticker
	harness.Sounder
} = (*View)(nil)

// short has a lap of two seconds, and ends on a note that rings over the seam.
var short = Tune{Key: A, Tempo: 120, Voice: Bell, Melody: "1-3. 5-.8", Chords: "15"}

type toy struct {
	screen       string
	coins, reads int
}

func (y *toy) Screen() string { return y.screen }

func newToy() (*toy, *View) {
	y := &toy{screen: "play"}
	return y, New(func() Score {
		return Score{Tune: short, Game: y, Screens: map[string]Effect{"won": Win},
			Cues: []Cue{Rises(PickUp, func() int { y.reads++; return y.coins })}}
	})
}

func pull(v *View, n int) []float32 {
	out := make([]float32, n)
	v.Sound(out)
	return out
}

func whole(c *clip) []float32 {
	c.at(c.length - 1)
	return c.baked
}

func peak(sound []float32) float32 { return max(slices.Max(sound), -slices.Min(sound)) }

// jolt is the largest second difference. That of a smooth wave is small, and
// that of a click is the click's height.
func jolt(sound []float32) (most float32) {
	for i := 2; i < len(sound); i++ {
		d := sound[i] - 2*sound[i-1] + sound[i-2]
		most = max(most, d, -d)
	}
	return most
}

// strength measures one frequency in a sound.
func strength(sound []float32, hz float64) float64 {
	var re, im float64
	for i, x := range sound {
		sin, cos := math.Sincos(2 * math.Pi * hz * float64(i) / rate)
		re, im = re+float64(x)*cos, im+float64(x)*sin
	}
	return math.Hypot(re, im)
}

func TestEachVoiceIsInTune(t *testing.T) {
	for voice := range hiss {
		for pitch, hz := range map[int]float64{57: 220, 69: 440, 72: 523.25} {
			sound := whole(newClip([]note{{voice: voice, length: 1, pitch: pitch, level: 1}}))
			// An eighth of a semitone each way, and the octaves and the twelfth.
			for _, ratio := range []float64{0.993, 1.007, 0.5, 2, 3} {
				if strength(sound, hz*ratio) >= strength(sound, hz) {
					t.Errorf("voice %d has more of %g Hz than of %g", voice, hz*ratio, hz)
				}
			}
		}
	}
}

func TestAMelodyKeepsItsKeyModeAndTempo(t *testing.T) {
	for mode, hertz := range map[Mode][]float64{
		Major: {440, 554.37, 739.99, 830.61}, Mixolydian: {440, 554.37, 739.99, 783.99},
		Dorian: {440, 523.25, 739.99, 783.99}, Minor: {440, 523.25, 698.46, 783.99},
	} {
		lap := whole(Tune{Key: A, Mode: mode, Tempo: 120, Voice: Flute, Melody: "1-3- 6-7-", Chords: "11"}.loop())
		if len(lap) != 2*rate {
			t.Fatalf("four crotchets at 120 last %d samples", len(lap))
		}
		for i, hz := range hertz {
			beat := lap[i*rate/2:][:rate/2]
			if strength(beat, hz) < 4*max(strength(beat, hz*1.0595), strength(beat, hz/1.0595)) {
				t.Errorf("mode %d: beat %d is not %g Hz", mode, i+1, hz)
			}
		}
	}
}

func TestEffectsAreHeardAndBeginAndEndInSilence(t *testing.T) {
	for e := range effects {
		sound := whole(newClip(e.notes(short)))
		if p := peak(sound); p < 0.08 || p > knee {
			t.Errorf("%v peaks at %g", e, p)
		}
		if ends := max(peak(sound[:3]), peak(sound[len(sound)-3:])); ends > 1e-3 {
			t.Errorf("%v begins or ends at %g", e, ends)
		}
	}
}

func TestEverythingAtOnceDoesNotClip(t *testing.T) {
	m, out := newMixer(short), make([]float32, 2*rate)
	for part := range slices.Chunk(out, 800) {
		for e := range effects {
			m.start(e)
		}
		m.mix(part, 1)
	}
	if p := peak(out); p <= knee || p >= 1 {
		t.Errorf("the mix peaks at %g, and should be squeezed to below 1", p)
	}
}

func TestTheLoopRingsOverItsSeam(t *testing.T) {
	loop := short.loop()
	lap := whole(loop)
	seam := slices.Concat(lap[len(lap)-8:], lap[:8])
	if peak(seam) < 0.01 || jolt(seam) > jolt(lap) {
		t.Errorf("the seam has a level of %g and a jolt of %g; the rest jolts by %g", peak(seam), jolt(seam), jolt(lap))
	}
	// It is the second lap of the notes played twice through.
	twice := slices.Clone(loop.notes)
	for _, n := range loop.notes {
		n.at += 2
		twice = append(twice, n)
	}
	for i, want := range whole(newClip(twice))[len(lap):][:len(lap)] {
		if math.Abs(float64(lap[i]-want)) > 1e-6 {
			t.Fatalf("sample %d is %g, want %g", i, lap[i], want)
		}
	}
}

func TestFadesAreSmoothAndGoByWallTime(t *testing.T) {
	y, v := newToy()
	pull(v, 0)
	// With a steady level in the loop's place, and no effect, the sound is the fade itself.
	v.mixer.loop = &clip{length: 1, baked: []float32{0.5}}
	v.mixer.clips[Click] = &clip{}
	sound := []float32{0}
	for _, c := range []struct {
		screen  string
		seconds float64
		level   float64
	}{{"play", fadeSeconds / 2, 0.5}, {"play", 1, 1}, {"pause", 0.06, 0.9}, {"pause", 1, menuLevel}, {"title", 1, 1}} {
		y.screen = c.screen
		v.Ticked()
		sound = append(sound, pull(v, samples(c.seconds))...)
		if got := 2 * float64(sound[len(sound)-1]); math.Abs(got-c.level) > 0.002 {
			t.Errorf("%+v: the level is %g", c, got)
		}
	}
	if j := jolt(sound); j > 1e-4 {
		t.Errorf("a fade jolts by %g", j)
	}
}

func TestTheSoundIsTheSameWhateverTheBuffers(t *testing.T) {
	play := func(length func() int) (sound []float32) {
		y, v := newToy()
		for _, screen := range []string{"play", "play", "pause", "play", "won", "won"} {
			for left := 20011; left > 0; {
				n := min(left, length())
				sound, left = append(sound, pull(v, n)...), left-n
			}
			y.screen, y.coins = screen, y.coins+1
			v.Ticked()
		}
		return sound
	}
	random := sim.NewRand(1)
	want := play(func() int { return rate })
	for name, length := range map[string]func() int{"1": func() int { return 1 }, "800": func() int { return 800 }, "any length": func() int { return random.IntN(3000) }} {
		if !slices.Equal(play(length), want) {
			t.Errorf("buffers of %s give another sound", name)
		}
	}
}

func TestSoundAddsToItsBuffer(t *testing.T) {
	_, v := newToy()
	out := []float32{0.25}
	if v.Sound(out); math.Abs(float64(out[0])-0.25) > 1e-4 {
		t.Errorf("another view's 0.25 became %g", out[0])
	}
}

func TestOnlyWhatIsPulledIsBaked(t *testing.T) {
	_, v := newToy()
	if pull(v, 800); len(v.mixer.loop.baked) != 2*bakeStep || v.mixer.clips != [effects]*clip{} {
		t.Errorf("a frame baked %d samples of the loop, and effects %v", len(v.mixer.loop.baked), v.mixer.clips)
	}
}

func TestNothingIsDoneUnheard(t *testing.T) {
	v := New(func() Score { t.Error("the score was read"); return Score{} })
	if n := testing.AllocsPerRun(1000, func() { v.Ticked(); v.Draw(nil) }); n != 0 || v.mixer != nil {
		t.Errorf("a tick makes %g allocations, and the mixer is %v", n, v.mixer)
	}
}

func TestWhatTicksLeaveToBeHeard(t *testing.T) {
	for name, c := range map[string]struct {
		from, to     string
		ticks, coins int
		want         []Effect
	}{
		"a coin":                 {"play", "play", 1, 1, []Effect{PickUp}},
		"a coin lost":            {"play", "play", 1, -1, nil},
		"many coins in a frame":  {"play", "play", 20, 1, []Effect{PickUp}},
		"the winning coin":       {"play", "won", 1, 1, []Effect{PickUp, Win}},
		"a game that was loaded": {"title", "play", 1, 7, []Effect{Click}},
		"a long run ahead":       {"play", "won", 5000, 1, nil},
	} {
		y, v := newToy()
		y.screen = c.from
		pull(v, 800)
		for range c.ticks {
			y.screen, y.coins = c.to, y.coins+c.coins
			v.Ticked()
		}
		pull(v, 800)
		if got := v.Started(); !slices.Equal(got, c.want) || len(v.mixer.playing) != len(got) || y.reads > patience+2 {
			t.Errorf("%s: %d playing, of %v, after %d reads; want %v", name, len(v.mixer.playing), got, y.reads, c.want)
		}
	}
}
