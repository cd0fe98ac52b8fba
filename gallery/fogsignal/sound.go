package fogsignal

import "github.com/tickshot/tickshot/gallery/internal/kit/audio"

// tune is a slow shanty on a squeezebox.
var tune = audio.Tune{
	Key: audio.D, Mode: audio.Dorian, Tempo: 84, Voice: audio.Reed,
	Melody: "1--5-5 5-43-1 2--4-7 4-2--. 1--5-5 8-65-4 5-72-2 1----.", Chords: "11771451",
}

func (g *game) score() audio.Score {
	return audio.Score{
		Tune: tune, Game: g,
		Screens: map[string]audio.Effect{"won": audio.Win, "lost": audio.Lose},
		Cues: []audio.Cue{
			audio.Changes(audio.Click, func() int { return g.Cursor.Index }),
			audio.Rises(audio.Horn, func() int { return g.Blasts }),
			audio.Rises(audio.Chime, func() int { return g.Home }),
			audio.Rises(audio.Splash, func() int { return g.Lost }),
			audio.Falls(audio.Alarm, func() (due int) {
				for i := range g.Boats {
					due += audio.Count(g.Boats[i].Voyage == expected)
				}
				return due
			}),
		},
	}
}
