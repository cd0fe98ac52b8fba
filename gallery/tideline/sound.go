package tideline

import "github.com/tickshot/tickshot/gallery/internal/kit/audio"

// tune is a harp that rises and falls like the swell.
var tune = audio.Tune{
	Key: audio.EFlat, Mode: audio.Major, Tempo: 80, Voice: audio.Harp,
	Melody: "3-5-8--- 6-8-6-3- 4-6-8-9- 5-----.. 8-7-5-3- 6---4-6- 5-2-5-7- 8-----..", Chords: "16451451",
}

func (g *game) score() audio.Score {
	p := &g.Player
	return audio.Score{
		Tune: tune, Game: g,
		Screens: map[string]audio.Effect{"rescued": audio.Win, "dead": audio.Lose},
		Cues: []audio.Cue{
			audio.Changes(audio.Click, func() int { return g.Cursor.Index }),
			audio.Footsteps(&p.Actor),
			audio.Rises(audio.PickUp, func() int { return len(g.Used) }),
			audio.Falls(audio.Chime, func() int { return p.Rations }),
			audio.Falls(audio.Kindle, func() int { return p.Flint }),
			audio.Falls(audio.Hurt, func() int { return p.Health }),
			audio.Begins(audio.Horn, g.shipInSight),
		},
	}
}
