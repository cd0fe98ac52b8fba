package fogsignal

import (
	"github.com/tickshot/tickshot/gallery/internal/kit/look"
	"github.com/tickshot/tickshot/gallery/internal/kit/ui"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

const (
	lossLimit  = 2   // losing so many boats loses the game
	blastTicks = 300 // for which the horn holds boats
	fullAir    = 540 // ticks to fill the horn's tank
	fogTicks   = 2600

	clearSight, thickSight = 14, 9 // how far off a boat can see the pool

	swing, maxBearing         = 0.014, 1.45
	throw, minReach, maxReach = 0.6, 13, 86
)

type phase string

const (
	title   phase = "title"
	playing phase = "play"
	paused  phase = "pause"
	won     phase = "won"
	lost    phase = "lost"
)

// A lamp throws a pool of light on the water.
type lamp struct{ Bearing, Reach float32 }

func (l lamp) pool() raster.Vec3 { return look.Heading(l.Bearing).Scale(l.Reach) }

func (l *lamp) work(in sim.Input) {
	turn := sim.Clamp(in.Axis("turn")+ui.Lever(in, "left", "right"), -1, 1)
	reach := sim.Clamp(in.Axis("reach")+ui.Lever(in, "up", "down"), -1, 1)
	l.Bearing = sim.Clamp(l.Bearing+float32(turn*swing), -maxBearing, maxBearing)
	l.Reach = sim.Clamp(l.Reach+float32(reach*throw), minReach, maxReach)
}

type game struct {
	Phase      phase
	Now        int // ticks, other than paused ones
	Watch      int // ticks of play
	Lamp, Was  lamp
	Air, Blast int
	Blasts     int
	Boats      [len(fleet)]boat
	Home, Lost int
	LastLost   int // which boat
	Message    ui.Message
	Cursor     ui.Cursor
}

func newGame() *game {
	start := lamp{Bearing: 0.7, Reach: 40}
	g := &game{Phase: title, Lamp: start, Was: start, Air: fullAir}
	for i := range g.Boats {
		g.Boats[i].Voyage = expected
	}
	return g
}

func (g *game) Screen() string { return string(g.Phase) }

func (g *game) Controls() []sim.Control {
	switch g.Phase {
	case title:
		return []sim.Control{ui.Offer("start", "Light the lamp")}
	case playing:
		return []sim.Control{
			ui.Offer("pause", "Pause"), ui.OfferIf("horn", "Horn", g.Air == fullAir),
			ui.Offer("up", "Nearer"), ui.Offer("right", "Right"), ui.Offer("down", "Further"), ui.Offer("left", "Left"),
		}
	case paused:
		return []sim.Control{ui.Offer("resume", "Resume"), ui.Offer("start", "Start again")}
	}
	return []sim.Control{ui.Offer("start", "Another night")}
}

func (g *game) Tick(in sim.Input) {
	g.Was = g.Lamp
	if g.Phase != paused {
		g.Now++
	}
	if ui.TogglePause(in, &g.Phase, playing, paused, &g.Cursor) {
		return
	}
	if g.Phase == playing {
		g.keepWatch(in)
		return
	}
	if g.Phase == won {
		for i := range g.Boats {
			g.sail(i)
		}
	}
	switch g.Cursor.Choose(in, g.Controls()) {
	case "start":
		*g = *newGame()
		g.Phase = playing
	case "resume":
		g.Phase = playing
	}
}

func (g *game) keepWatch(in sim.Input) {
	g.Watch++
	g.Lamp.work(in)
	g.Blast = max(0, g.Blast-1)
	if g.Air == fullAir && ui.Asked(in, "horn") {
		g.Air, g.Blast = 0, blastTicks
		g.Blasts++
		g.say("Boats in the dark heave to.")
	}
	g.Air = min(fullAir, g.Air+1)
	for i := range g.Boats {
		g.sail(i)
	}
	switch {
	case g.Lost >= lossLimit:
		g.Phase = lost
	case g.Home+g.Lost == len(fleet):
		g.Phase = won
	}
}

// fog returns how thick the fog has grown, from 0 to 1.
func (g *game) fog() float32 { return min(1, float32(g.Watch)/fogTicks) }

func (g *game) sight() float32 { return sim.Lerp(clearSight, thickSight, g.fog()) }

func (g *game) say(text string) { g.Message = ui.Message{Text: text, Since: g.Now} }
