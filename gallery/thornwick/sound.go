package thornwick

import (
	"github.com/tickshot/tickshot/gallery/internal/kit/audio"
	"github.com/tickshot/tickshot/sim"
)

// tune is a village jig on a whistle.
var tune = audio.Tune{
	Key: audio.G, Mode: audio.Mixolydian, Tempo: 126, Voice: audio.Flute,
	Melody: "1-35-5 6-46-8 5-31-3 2-47-. 1-35-8 8-64-6 7-42-4 1----.", Chords: "14171471",
}

func (g *game) score() audio.Score {
	return audio.Score{
		Tune: tune, Game: g,
		Screens: map[string]audio.Effect{"talk": audio.Chime, "festival": audio.Win, "dark": audio.Lose},
		Cues: []audio.Cue{
			audio.Changes(audio.Click, func() int { return g.Cursor.Index }),
			audio.Footsteps(&g.Player),
			audio.Changes(audio.Click, func() int { return len(script[g.Talk.Line].text) }),
			audio.Rises(audio.PickUp, func() int { return count(g.Picked[:]) }),
			audio.Rises(audio.PickUp, g.penned),
			audio.Rises(audio.Kindle, func() int { return g.Taper }),
			audio.Rises(audio.Hurt, func() int { return g.Pecks }),
			audio.Begins(audio.Alarm, func() bool { return g.Clock.Now() >= lastBell-sim.Hour }),
			// The rising note of a jump serves for the whistle that calls a sheep.
			audio.Rises(audio.Jump, func() (called int) {
				for i := range g.Flock {
					called += audio.Count(g.Flock[i].Following)
				}
				return called
			}),
		},
	}
}
