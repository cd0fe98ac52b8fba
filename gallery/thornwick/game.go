package thornwick

import (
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
	talking phase = "talk"
	journal phase = "journal"
	won     phase = "festival"
	lost    phase = "dark"
)

const (
	timeScale = 4 * sim.Minute // a second
	arrival   = 14*sim.Hour + 45*sim.Minute
	nightfall = 19*sim.Hour + 30*sim.Minute
	lastBell  = 22 * sim.Hour
	walkSpeed = 0.08
	readTicks = 90 // to take in a message
)

// state is all that is hashed and saved.
type state struct {
	Now     int // ticks since boot
	Phase   phase
	Clock   sim.Clock
	Rand    sim.Rand
	Player  actors.Actor
	Folk    [population]actors.Actor
	Flock   [len(strays)]sheep
	Geese   [len(gooseRuns)]actors.Actor
	Quests  quests
	Picked  [len(windfalls)]bool
	Lit     [len(lampposts)]bool
	Taper   int // ticks of flame left
	Pecks   int
	Talk    talk
	Message ui.Message
	Cursor  ui.Cursor
}

// game is the sim.
type game struct {
	state
	slot savefile.Slot `sim:"-"`
}

// HashValue names the fields as tours know them: quests.flock.
func (g *game) HashValue() any { return &g.state }

func newGame(boot harness.Boot) *game {
	g := &game{slot: savefile.Slot{Storage: boot.Saves, Saved: "Your journal is written up.", Loaded: "Back in Thornwick."}}
	g.Rand = sim.NewRand(boot.Seed)
	g.showTitle()
	return g
}

func (g *game) reset(p phase, start sim.Time) {
	g.state = state{
		Now: g.Now, Phase: p, Rand: g.Rand, Player: actors.New(xz(-1, 11), 3),
		Clock:  sim.NewClock(sim.ClockOptions{Start: start, Scale: timeScale}),
		Quests: quests{unasked, unasked, unasked},
	}
	for i := range g.Folk {
		g.Folk[i] = actors.New(homeOf(i), 0)
	}
	for i, at := range strays {
		g.Flock[i].Actor = actors.New(at, float32(i))
	}
	for i, at := range gooseRuns {
		g.Geese[i] = actors.New(at, float32(i))
	}
}

func (g *game) showTitle() {
	g.reset(title, sim.At(1, 16, 50))
	g.Player = actors.New(xz(0.5, 6), 0.3)
}

func (g *game) Screen() string { return string(g.Phase) }

func (g *game) Controls() []sim.Control {
	switch g.Phase {
	case title:
		return []sim.Control{ui.Offer("start", "New game"), ui.OfferIf("load", "Continue", g.slot.Filled())}
	case playing:
		if label, _ := g.atHand(); label != "" {
			return []sim.Control{ui.Offer("pause", "Journal"), ui.Offer("use", label)}
		}
		return []sim.Control{ui.Offer("pause", "Journal")}
	case talking:
		return g.replies()
	case journal:
		return []sim.Control{ui.Offer("resume", "Resume"), ui.Offer("save", "Save"), ui.Offer("quit", "Title")}
	}
	return []sim.Control{ui.Offer("start", "Play again"), ui.Offer("quit", "Title")}
}

func (g *game) Tick(in sim.Input) {
	g.Now++
	if g.Phase != journal {
		g.Player.Tick()
		g.moveFolk()
		g.moveFlock()
		g.moveGeese()
	}
	switch {
	case ui.TogglePause(in, &g.Phase, playing, journal, &g.Cursor):
	case g.Phase == playing:
		g.play(in)
	case g.Phase == talking:
		g.converse(in)
	default:
		g.choose(g.Cursor.Choose(in, g.Controls()))
	}
}

func (g *game) choose(id string) {
	switch id {
	case "start":
		g.reset(playing, arrival)
		g.say("The reeve is waving to you from the green.")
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

// play is the only place where the clock ticks, so reading costs no time.
func (g *game) play(in sim.Input) {
	if g.Clock.Tick().Crossed(lastBell - sim.Hour) {
		g.say("Nine bells. One hour is left.")
	}
	if g.Clock.Now() >= lastBell {
		g.Phase, g.Message, g.Taper = lost, ui.Message{}, 0
		g.Player.Do(actors.Sit, 0)
		return
	}
	g.burnTaper()
	if g.Player.Pose.Action != actors.Stand {
		return
	}
	if ui.Asked(in, "use") {
		if _, act := g.atHand(); act != nil {
			act()
			return
		}
		// One press too many at the end of a talk must not wipe what it led to.
		if g.Now-g.Message.Since > readTicks {
			g.say("Nothing is within reach. Step closer.")
		}
	}
	way := xz(in.Axis("east")+ui.Lever(in, "left", "right"), in.Axis("south")+ui.Lever(in, "up", "down"))
	walk(&g.Player, spot{}.Plus(way.Capped(1), walkSpeed))
}
