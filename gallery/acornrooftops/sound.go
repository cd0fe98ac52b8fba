package acornrooftops

import "github.com/tickshot/tickshot/gallery/internal/kit/audio"

// tune is a quick scamper, with the voice of an old console.
var tune = audio.Tune{
	Key: audio.F, Mode: audio.Major, Tempo: 138, Voice: audio.Chip,
	Melody: "1.35.58. 6.8.6-4. 3.58.53. 2-5-2-.. 1.35.58. 9.8.6-4. 5.7.9.75 8---1-..", Chords: "14151451",
}

func (g *game) score() audio.Score {
	const stepTicks = 10
	q := &g.Dash.Squirrel
	return audio.Score{
		Tune: tune, Game: g,
		Screens: map[string]audio.Effect{"cleared": audio.Chime, "won": audio.Win, "lost": audio.Lose},
		Cues: []audio.Cue{
			audio.Changes(audio.Click, func() int { return g.Cursor.Index }),
			audio.Changes(audio.Step, func() int { return g.Dash.Time / stepTicks * audio.Count(q.Grounded && q.Vel.X != 0) }),
			// An awning or an animal's back throws the squirrel up too; steam is slower.
			audio.Begins(audio.Jump, func() bool { return q.Vel.Y < -steamSpeed }),
			audio.Rises(audio.PickUp, func() int { return g.Acorns }),
			audio.Begins(audio.Chime, func() bool { return g.Acorns >= toll }),
			audio.Falls(audio.Hurt, func() int { return g.Hearts }),
		},
	}
}
