package pierpressure

import "github.com/tickshot/tickshot/gallery/internal/kit/audio"

// tune is a waltz on the fairground organ.
var tune = audio.Tune{
	Key: audio.C, Mode: audio.Major, Tempo: 150, Voice: audio.Organ,
	Melody: "3-5-8- 8--75- 6-8-6- 5---.. 4-6-9- 8-5-3- 2-5-7- 8---..", Chords: "11412151",
}

func (g *game) score() audio.Score {
	// A busy pier would be a din if each crate and each sale were heard.
	const stride, cratesAClick, poundsARing = 12 * porterPace, 4, 20
	return audio.Score{
		Tune: tune, Game: g,
		Screens: map[string]audio.Effect{"ledger": audio.Chime, "won": audio.Win, "lost": audio.Lose},
		Cues: []audio.Cue{
			audio.Changes(audio.Click, func() int { return g.Cursor.Index }),
			audio.Changes(audio.Step, func() int { return g.Porter.X / stride }),
			audio.Rises(audio.PickUp, func() int { return g.Today.Sales / poundsARing }),
			audio.Changes(audio.Click, func() int { return g.Porter.Crates / cratesAClick }),
			audio.Changes(audio.Click, func() int { return g.Stalls[g.Plot].Price }),
			audio.Rises(audio.Alarm, func() (gulls int) {
				for _, s := range g.Stalls {
					gulls += audio.Count(s.Gull)
				}
				return gulls
			}),
		},
	}
}
