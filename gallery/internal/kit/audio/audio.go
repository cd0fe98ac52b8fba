// Package audio is the gallery's kit for sound: some synthesised effects, and
// a loop in each game's own key, tempo and voice.
//
// It is a view that draws nothing. A game says which changes in its sim make
// which effects:
//
//	view := audio.New(func() audio.Score {
//		return audio.Score{
//			Tune:    audio.Tune{Key: audio.G, Tempo: 120, Voice: audio.Flute, Melody: "1-3-5-3- 2---5---", Chords: "15"},
//			Game:    g,
//			Screens: map[string]audio.Effect{"won": audio.Win},
//			Cues:    []audio.Cue{audio.Falls(audio.Hurt, func() int { return g.Lives })},
//		}
//	})
//
// Ticks decide what is heard, but not when: sound is baked as it is pulled, a
// little for each frame, and fades by the count of samples, which is wall time.
// Until the first pull the view has not even read its score.
package audio

import (
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// A Score is all that a game sounds.
type Score struct {
	Tune Tune
	// Game gives the screen. The loop is quieter on any but "title" and "play".
	Game sim.Screener
	// Screens has the effect that some screens open with. The others open with a click.
	Screens map[string]Effect
	// Cues are silent on a tick that leaves a menu, which may reset or load all that they read.
	Cues []Cue
}

const (
	// patience is how many ticks may pass without a pull before it is taken
	// that the game is running ahead, and what has not been heard is dropped.
	patience = 90
	// menuLevel is the level of the loop behind a menu.
	menuLevel = 0.35
)

// A View is the harness view named "audio".
type View struct {
	compose func() Score
	score   Score
	mixer   *mixer // nil until the first pull
	// listening is what is left of the patience, and zero while nobody listens.
	listening int
	screen    string
	due       [effects]bool
}

// New returns a view that calls compose once, if anybody ever listens.
func New(compose func() Score) *View { return &View{compose: compose} }

// Name implements [harness.Namer].
func (*View) Name() string { return "audio" }

// Draw implements [harness.View].
func (*View) Draw(*raster.Canvas) {}

// Ticked implements [harness.Ticker].
func (v *View) Ticked() {
	if v.listening == 0 {
		return
	}
	v.listening--
	was := v.screen
	v.screen = v.score.Game.Screen()
	for i := range v.score.Cues {
		if cue := &v.score.Cues[i]; cue.check() && (was == v.screen || was == "play") {
			v.due[cue.effect] = true
		}
	}
	if was != v.screen {
		e, own := v.score.Screens[v.screen]
		if !own {
			e = Click
		}
		v.due[e] = true
	}
}

// Sound implements [harness.Sounder].
func (v *View) Sound(out []float32) {
	if v.mixer == nil {
		v.score = v.compose()
		v.mixer = newMixer(v.score.Tune)
	}
	if v.listening == 0 {
		v.catchUp()
	}
	v.listening = patience
	for e := range effects {
		if v.due[e] {
			v.due[e] = false
			v.mixer.start(e)
		}
	}
	level := float32(menuLevel)
	if v.screen == "play" || v.screen == "title" {
		level = 1
	}
	v.mixer.mix(out, level)
}

// catchUp takes the sim as it now is, without sounding how it came to be so.
func (v *View) catchUp() {
	v.screen, v.due = v.score.Game.Screen(), [effects]bool{}
	for i := range v.score.Cues {
		v.score.Cues[i].check()
	}
}
