package tideline

import (
	"math"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/gallery/internal/kit/savefile"
	"github.com/tickshot/tickshot/gallery/internal/kit/ui"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/sim"
)

// A phase is the screen that the game is on.
type phase string

const (
	title   phase = "title"
	playing phase = "play"
	paused  phase = "pause"
	dead    phase = "dead"
	rescued phase = "rescued"
)

const (
	timeScale = 15 * sim.Minute // a second, so a day lasts 96 seconds
	tideRange = 0.5             // each way from mean sea level
	tideCycle = 12 * sim.Hour
	lowTide   = 11 * sim.Hour
	dawn      = 6 * sim.Hour
	dusk      = 19 * sim.Hour
	shipComes = sim.Day + dawn
	sailTicks = 300 // from lighting the beacon to being picked up
)

// state is all that is hashed and saved.
type state struct {
	Now     int // ticks since boot
	Phase   phase
	Clock   sim.Clock
	Rand    sim.Rand
	Player  player
	Yaw     float32 // the way that the camera looks, which is forwards for the controls
	Wide    bool    // the camera stands well back
	Used    []int32 // the ids of gathered props, in order
	Fires   []fire
	Crabs   []crab
	Signal  int // ticks since the beacon was lit, from 1
	Message ui.Message
	Cursor  ui.Cursor
}

// game is the sim.
type game struct {
	state
	isle *island       `sim:"-"`
	slot savefile.Slot `sim:"-"`
}

// HashValue names the fields as tours know them: player.wood.
func (g *game) HashValue() any { return &g.state }

func newGame(boot harness.Boot) *game {
	g := &game{isle: theIsland(), slot: savefile.Slot{Storage: boot.Saves, Saved: "Game saved.", Loaded: "Welcome back."}}
	g.Rand = sim.NewRand(boot.Seed)
	g.showTitle()
	return g
}

func (g *game) reset(p phase, start sim.Time) {
	g.state = state{
		Now: g.Now, Phase: p, Rand: g.Rand, Yaw: -1.75,
		Clock:  sim.NewClock(sim.ClockOptions{Start: start, Scale: timeScale}),
		Player: player{Actor: actors.New(g.isle.start, 0.9), Health: full, Food: 70, Warmth: 80},
	}
	g.hatchCrabs()
}

func (g *game) showTitle() {
	g.reset(title, sim.At(1, 18, 12))
	g.Yaw = -1.55 // into the sunset
}

func (g *game) Screen() string { return string(g.Phase) }

func (g *game) Controls() []sim.Control {
	switch g.Phase {
	case title:
		return []sim.Control{ui.Offer("start", "New game"), ui.OfferIf("load", "Continue", g.slot.Filled())}
	case playing:
		return []sim.Control{
			ui.Offer("pause", "Pause"), ui.OfferIf("use", "Use", g.atBeacon() || g.atHand() >= 0), ui.OfferIf("eat", "Eat", g.Player.Rations > 0),
			ui.OfferIf("fire", "Fire", g.canMakeFire() && !g.canRest()), ui.OfferIf("rest", "Rest", g.canRest()),
		}
	case paused:
		return []sim.Control{ui.Offer("resume", "Resume"), ui.Offer("save", "Save"), ui.Offer("quit", "Title")}
	case dead:
		return []sim.Control{ui.OfferIf("load", "Load", g.slot.Filled()), ui.Offer("start", "New game")}
	}
	return []sim.Control{ui.Offer("start", "Play again"), ui.Offer("quit", "Title")}
}

func (g *game) Tick(in sim.Input) {
	g.Now++
	switch {
	case ui.TogglePause(in, &g.Phase, playing, paused, &g.Cursor):
	case g.Phase == playing:
		g.play(in)
	default:
		if g.Phase != paused {
			g.Player.Actor.Tick()
		}
		if g.Phase == dead {
			g.backOff()
		}
		g.choose(g.Cursor.Choose(in, g.Controls()))
	}
}

func (g *game) choose(id string) {
	switch id {
	case "start":
		g.reset(playing, sim.At(1, 7, 0))
		g.say("Washed ashore. The tide is going out.")
	case "resume":
		g.Phase = playing
	case "save":
		g.Phase = playing
		g.say(g.slot.Save(g))
	case "load":
		g.say(g.slot.Load(g))
	case "quit":
		g.showTitle()
	}
}

func (g *game) say(text string) { g.Message = ui.Message{Text: text, Since: g.Now} }

func (g *game) play(in sim.Input) {
	g.passTime(g.Clock.Tick())
	g.steer(in)
	g.act(in)
	g.endure()
	g.moveCrabs()
	if g.Signal > 0 {
		g.Signal++
	}
	switch {
	case g.Player.Health == 0:
		g.Phase, g.Message = dead, ui.Message{}
		g.Player.Actor.Do(actors.Fall, 0)
	case g.Signal > sailTicks:
		g.Phase = rescued
		g.Player.Actor.Do(actors.Wave, 0)
	}
}

func (g *game) passTime(span sim.Span) {
	g.burnFires(span.Elapsed())
	for e := range span.Events() {
		if e.Kind != sim.HourChanged {
			continue
		}
		switch hour := e.At.OfDay(); {
		case e.At == shipComes:
			g.say("A sail! Light the beacon on the headland.")
		case hour == lowTide-sim.Hour:
			g.say("Low water. The mussel beds are bare.")
		case hour == lowTide+3*sim.Hour:
			g.say("The tide is coming in.")
		case hour == dusk-sim.Hour:
			g.say("The sun is setting. You will need a fire.")
		case hour == dusk+sim.Hour:
			g.say("The crabs are hunting. Stay by a fire.")
		}
	}
}

// seaLevel returns the height of the tide.
func seaLevel(t sim.Time) float32 {
	turn := float32((t+tideCycle-lowTide)%tideCycle) / float32(tideCycle)
	return float32(-tideRange * sim.Cos(turn*(2*math.Pi)))
}

// depth returns how far under water a spot is. On land it is negative.
func (g *game) depth(at actors.Spot) float32 {
	return seaLevel(g.Clock.Now()) - g.isle.ground.At(at.X, at.Z)
}

func (g *game) night() bool {
	hour := g.Clock.Now().OfDay()
	return hour < dawn || hour >= dusk
}

func (g *game) shipInSight() bool { return g.Clock.Now() >= shipComes }
