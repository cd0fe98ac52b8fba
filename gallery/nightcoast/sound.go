package nightcoast

import "github.com/tickshot/tickshot/gallery/internal/kit/audio"

// tune is a slow air, with room for the cold between its notes.
var tune = audio.Tune{
	Key: audio.E, Mode: audio.Minor, Tempo: 72, Voice: audio.Flute,
	Melody: "5---8-7- 6-----.. 5-3-5-7- 4---2-.. 1-3-5--- 6-8-6-4- 5---2--- 1-----..", Chords: "16371451",
}

func (g *game) score() audio.Score {
	return audio.Score{
		Tune: tune, Game: g,
		Screens: map[string]audio.Effect{"dawn": audio.Win, "walked": audio.Win, "frozen": audio.Lose},
		Cues: []audio.Cue{
			audio.Changes(audio.Click, func() int { return g.Cursor.Index }),
			audio.Footsteps(&g.Warden.Actor),
			audio.Rises(audio.PickUp, func() int { return g.Warden.Oil }),
			audio.Falls(audio.Kindle, func() int { return g.Warden.Oil }),
			audio.Rises(audio.Chime, func() int { return g.Tally.Waymarks }),
			audio.Rises(audio.Horn, func() int { return g.Raids }),
			audio.Rises(audio.Splash, func() int { return g.Tally.Melted }),
			audio.Rises(audio.Hurt, func() int { return g.Tally.Lost }),
		},
	}
}
