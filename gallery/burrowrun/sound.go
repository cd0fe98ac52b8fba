package burrowrun

import "github.com/tickshot/tickshot/gallery/internal/kit/audio"

// tune is a hopping tune for a bright morning.
var tune = audio.Tune{
	Key: audio.G, Mode: audio.Major, Tempo: 120, Voice: audio.Marimba,
	Melody: "1.3.5.3. 4.6.8-6. 5.3.1.35 2-5-2-.. 1.3.5.8. 6.8.4-6. 5.2.7.5. 8-5-1-..", Chords: "14151451",
}

func (g *game) score() audio.Score {
	f := &g.Field
	return audio.Score{
		Tune: tune, Game: g,
		Screens: map[string]audio.Effect{"cleared": audio.Chime, "won": audio.Win, "lost": audio.Lose},
		Cues: []audio.Cue{
			audio.Changes(audio.Click, func() int { return g.Cursor.Index }),
			audio.Rises(audio.Step, func() int { return f.Rabbit.Began }),
			audio.Rises(audio.PickUp, func() int { return f.Picked }),
			audio.Falls(audio.Hurt, func() int { return g.Lives }),
			audio.Rises(audio.Splash, func() (sunk int) {
				for _, b := range f.Boulders {
					sunk += audio.Count(b.Sunk)
				}
				return sunk
			}),
		},
	}
}
