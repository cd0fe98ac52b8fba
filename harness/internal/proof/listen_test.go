package proof

import (
	"slices"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/raster"
)

// speaker is a toy's view, with sound.
type speaker struct{ *toy }

func (s speaker) Sound(samples []float32) { s.sound(s.toy, samples) }

func soundRow(t *testing.T, found Report) Row {
	t.Helper()
	i := slices.IndexFunc(found.Table, func(r Row) bool { return r.Proof == onlyHeard })
	if i < 0 {
		t.Fatalf("no row for sound in:\n%v", found.Table)
	}
	return found.Table[i]
}

func TestASilentGameIsSkipped(t *testing.T) {
	found := prove(t, planOf(t, walk, hooks{}), Options{})
	if row := soundRow(t, found); found.Run.Failed() || row.Lines.Of != 0 || !strings.Contains(row.Skipped, "harness.Sounder") {
		t.Errorf("%+v\n%v", found.Run.Failures, found.Table)
	}
}

func TestSoundIsPulledUnevenly(t *testing.T) {
	var lengths []int
	var presented bool
	afterFrame := map[bool]int{}
	found := prove(t, planOf(t, walk, hooks{
		ticked:  func(*toy) { presented = false },
		present: func(*toy, float32) { presented = true },
		sound: func(_ *toy, samples []float32) {
			if slices.Contains(samples, 1) {
				t.Error("the buffer does not start silent")
			}
			for i := range samples {
				samples[i] = 1
			}
			lengths = append(lengths, len(samples))
			afterFrame[presented]++
		},
	}), Options{})
	if row := soundRow(t, found); found.Run.Failed() || row.PNGs != (Score{2, 2}) || row.Lines != (Score{1, 1}) {
		t.Fatalf("%+v\n%v", found.Run.Failures, found.Table)
	}
	if slices.Min(lengths) != 0 || slices.Max(lengths) < 2000 || afterFrame[true] == 0 || afterFrame[false] == 0 {
		t.Errorf("%d pulls came after a frame and %d after a tick, of lengths %v", afterFrame[true], afterFrame[false], lengths)
	}
}

func TestSoundThatLeaks(t *testing.T) {
	count := func(y *toy, samples []float32) { y.Unhashed += len(samples) }
	for name, c := range map[string]struct {
		hooks
		phrases []string
	}{
		"into the picture": {hooks{sound: count, draw: func(y *toy, c *raster.Canvas) { patch(c, y.Unhashed > 0) }},
			[]string{"2 of 2 PNGs differ", "somebody listening", "early.png: 12 pixels changed", "view board", "lamp", "never by what has been heard"}},
		"into the sim": {hooks{sound: func(y *toy, _ []float32) { y.Score++ }},
			[]string{"the state differs", "first differs at tick 1, in field score", "view board", "Sound", "a view must only read the sim"}},
		"into what the sim reads": {hooks{sound: count, tick: func(y *toy) { y.Score += y.Ticks / 300 * y.Unhashed }},
			[]string{"first differs at tick 300, in field score"}},
	} {
		t.Run(name, func(t *testing.T) {
			found := prove(t, planOf(t, walk, c.hooks), Options{})
			if wantFailure(t, found, onlyHeard, c.phrases...); len(found.Run.Failures) != 1 {
				t.Errorf("only listening should find it: %+v", found.Run.Failures)
			}
		})
	}
}

func TestSoundIsNotBlamedForFrames(t *testing.T) {
	found := prove(t, planOf(t, walk, hooks{
		sound:   func(*toy, []float32) {},
		present: func(y *toy, _ float32) { y.Unhashed++ },
		draw:    func(y *toy, c *raster.Canvas) { patch(c, y.Unhashed > 5) },
	}), Options{})
	if wantFailure(t, found, cadence); soundRow(t, found).PNGs != (Score{2, 2}) {
		t.Error(found.Table)
	}
}
