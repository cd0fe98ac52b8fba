package lamplighter

import "github.com/tickshot/tickshot/gallery/internal/kit/audio"

// tune is a waltz for a musical box.
var tune = audio.Tune{
	Key: audio.A, Mode: audio.Minor, Tempo: 92, Voice: audio.Bell,
	Melody: "1-3-5- 6---4- 3-5-7- 5---.. 8-7-5- 6-4-1- 2-5-2- 1---..", Chords: "14351451",
}

func (g *game) score() audio.Score {
	return audio.Score{
		Tune: tune, Game: g,
		Screens: map[string]audio.Effect{"cleared": audio.Chime, "won": audio.Win, "lost": audio.Lose},
		Cues: []audio.Cue{
			audio.Changes(audio.Click, func() int { return g.Cursor.Index }),
			audio.Rises(audio.Step, func() int { return len(g.History) }),
			audio.Changes(audio.Click, func() int { return int(g.Turn.Worked) }),
			audio.Rises(audio.Kindle, func() int { return g.Lit }),
			audio.Rises(audio.Undo, func() int { return g.Undos }),
			// Only a can of oil adds to the moves made and the moves left, taken together.
			audio.Rises(audio.PickUp, func() int { return len(g.History) + g.Turn.Oil }),
			audio.Begins(audio.Alarm, func() bool { return g.Turn.Oil <= lowOil }),
		},
	}
}
