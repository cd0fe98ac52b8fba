package nightcoast

import (
	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/gallery/internal/kit/ui"
	"github.com/tickshot/tickshot/sim"
)

// A phase is the screen that the game is on.
type phase string

const (
	title   phase = "title"
	playing phase = "play"
	paused  phase = "pause"
	frozen  phase = "frozen"
	dawn    phase = "dawn"
	walked  phase = "walked"
)

const nightTicks = 4200

// game is the sim. All of it is hashed and saved.
type game struct {
	Now      int // ticks since boot
	Night    int // ticks of play
	Phase    phase
	Calm     bool // a walk along the coast, with no raids and no dawn
	Rand     sim.Rand
	Warden   warden
	Braziers [hamlets * braziersEach]int // the fuel in each
	Cold     [hamlets * housesEach]bool  // the hearths that have been put out
	Marks    [waymarks]bool              // the waymarks that are lit
	Wraiths  []wraith
	Raids    int // how many have begun
	Tally    tally
	Message  ui.Message
	Cursor   ui.Cursor
}

// A tally is the night's record.
type tally struct{ Melted, Lost, Kindled, Waymarks int }

func newGame(seed uint64) *game {
	g := &game{Rand: sim.NewRand(seed)}
	g.showTitle()
	return g
}

func (g *game) reset(p phase, start actors.Spot) {
	*g = game{Now: g.Now, Rand: g.Rand, Phase: p, Warden: warden{Actor: actors.New(start, 0.6), Oil: 2}}
}

func (g *game) showTitle() {
	g.reset(title, ashore(hamletX(1)-9, 3))
	for i := range g.Braziers {
		g.Braziers[i] = fullBrazier
	}
	for i := range g.Marks {
		g.Marks[i] = true
	}
}

func (g *game) Screen() string { return string(g.Phase) }

func (g *game) Controls() []sim.Control {
	switch g.Phase {
	case title:
		return []sim.Control{ui.Offer("watch", "Keep watch"), ui.Offer("walk", "Walk the coast")}
	case playing:
		use := ui.OfferIf("use", "Kindle", g.brazierAtHand() >= 0)
		if g.canFill() {
			use = ui.Offer("use", "Fill can")
		}
		return []sim.Control{ui.Offer("pause", "Pause"), use, ui.OfferIf("flare", "Flare", g.canFlare())}
	case paused:
		return []sim.Control{ui.Offer("resume", "Resume"), ui.Offer("quit", "Title")}
	}
	return []sim.Control{ui.Offer("watch", "New watch"), ui.Offer("quit", "Title")}
}

func (g *game) Tick(in sim.Input) {
	g.Now++
	switch {
	case ui.TogglePause(in, &g.Phase, playing, paused, &g.Cursor):
	case g.Phase == playing:
		g.play(in)
	default:
		if g.Phase != paused {
			g.Warden.Actor.Tick()
		}
		g.choose(g.Cursor.Choose(in, g.Controls()))
	}
}

func (g *game) choose(id string) {
	switch id {
	case "watch":
		g.reset(playing, ashore(hamletX(0)-18, roadInland))
		g.say("The sea has frozen. Kindle Skarvik's braziers.")
	case "walk":
		g.reset(playing, ashore(westEnd, roadInland))
		g.Calm = true
		g.say("A still night. Light every waymark.")
	case "resume":
		g.Phase = playing
	case "quit":
		g.showTitle()
	}
}

func (g *game) say(text string) { g.Message = ui.Message{Text: text, Since: g.Now} }

func (g *game) play(in sim.Input) {
	g.Night++
	g.ski(in)
	g.work(in)
	for i, fuel := range g.Braziers {
		g.Braziers[i] = max(0, fuel-1)
	}
	if g.Calm {
		if g.Tally.Waymarks == waymarks {
			g.end(walked, actors.Wave)
		}
		return
	}
	g.beginRaid()
	g.moveWraiths()
	switch {
	case g.fallen() >= 0:
		g.end(frozen, actors.Sit)
	case g.Night >= nightTicks:
		g.Wraiths = nil
		g.end(dawn, actors.Wave)
	}
}

func (g *game) end(p phase, pose actors.Action) {
	g.Phase, g.Warden.Flare = p, 0
	g.Warden.Actor.Facing = -0.3 // towards the camera
	g.Warden.Actor.Do(pose, 0)
}

// hearths counts those still burning in a hamlet.
func (g *game) hearths(hamlet int) (n int) {
	for _, cold := range g.Cold[hamlet*housesEach:][:housesEach] {
		if !cold {
			n++
		}
	}
	return n
}

// fallen returns the hamlet that has no hearth left, or -1.
func (g *game) fallen() int {
	for h := range hamlets {
		if g.hearths(h) == 0 {
			return h
		}
	}
	return -1
}

// hour runs from 20 at the start of the watch to 32, which is eight in the morning.
func (g *game) hour() float32 {
	if g.Calm || g.Phase == title {
		return 24
	}
	return 20 + float32(12*g.Night)/nightTicks
}
