package audio

// An Effect is a short sound.
type Effect int

// The effects.
const (
	Step Effect = iota
	PickUp
	Jump
	Hurt
	Click
	Horn
	Chime  // something is achieved
	Kindle // a flame catches
	Splash
	Alarm
	Undo
	Win
	Lose
	effects
)

var effectNames = [effects]string{"step", "pick-up", "jump", "hurt", "click", "horn", "chime", "kindle", "splash", "alarm", "undo", "win", "lose"}

func (e Effect) String() string { return effectNames[e] }

// notes returns the effect in a tune's key.
func (e Effect) notes(t Tune) []note {
	key := int(t.Key)
	// run plays pitches one after another, and holds the last.
	run := func(voice Voice, gap, last, level float64, pitches ...int) (notes []note) {
		for i, pitch := range pitches {
			notes = append(notes, note{voice: voice, at: float64(float64(i) * gap), length: gap, pitch: pitch, level: level})
		}
		notes[len(notes)-1].length = last
		return notes
	}
	switch e {
	case Step:
		return []note{{voice: hiss, length: 0.06, pitch: 76, slide: -12, level: 0.1}, {voice: bass, pitch: 50, slide: -9, level: 0.07}}
	case PickUp:
		return run(Marimba, 0.07, 0.05, 0.2, t.pitch(5)+12, t.pitch(8)+12)
	case Jump:
		return []note{{voice: Chip, length: 0.13, pitch: key - 5, slide: 17, level: 0.2}}
	case Hurt:
		return []note{{voice: Chip, length: 0.25, pitch: key - 2, slide: -17, level: 0.26}, {voice: hiss, length: 0.14, pitch: 88, slide: -14, level: 0.18}}
	case Click:
		return []note{{voice: Chip, pitch: key + 12, level: 0.17}}
	case Horn:
		return []note{{voice: Reed, length: 1.3, pitch: key - 24, level: 0.27}, {voice: Reed, at: 0.04, length: 1.26, pitch: key - 17, level: 0.18}}
	case Chime:
		return run(Bell, 0.09, 0.2, 0.14, t.pitch(1)+12, t.pitch(3)+12, t.pitch(5)+12)
	case Kindle:
		return []note{{voice: hiss, length: 0.5, pitch: 74, slide: 26, level: 0.2}, {voice: Bell, at: 0.1, pitch: t.pitch(5) + 12, level: 0.13}}
	case Splash:
		return []note{{voice: hiss, length: 0.55, pitch: 103, slide: -22, level: 0.24}, {voice: bass, length: 0.04, pitch: 55, slide: 14, level: 0.16}}
	case Alarm:
		return run(Bell, 0.28, 0.4, 0.19, t.pitch(5), t.pitch(5), t.pitch(2))
	case Undo:
		return []note{{voice: Chip, length: 0.07, pitch: key + 7, slide: -10, level: 0.15}}
	case Win: // major, and Lose minor, whatever the mode
		return append(run(Chip, 0.12, 0.7, 0.17, key, key+4, key+7, key+12, key+7, key+12),
			note{voice: Bell, at: 0.6, length: 0.6, pitch: key + 16, level: 0.14})
	}
	return run(Reed, 0.3, 0.9, 0.24, key-5, key-7, key-9, key-12)
}
