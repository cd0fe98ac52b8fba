package burrowrun

import (
	"fmt"

	"github.com/tickshot/tickshot/gallery/internal/kit/grid"
	"github.com/tickshot/tickshot/gallery/internal/kit/ui"
	"github.com/tickshot/tickshot/sim"
)

// A phase is the screen that the game is on.
type phase string

const (
	title   phase = "title"
	playing phase = "play"
	paused  phase = "pause"
	caught  phase = "caught"
	cleared phase = "cleared"
	won     phase = "won"
	lost    phase = "lost"
)

const (
	startingLives = 3
	caughtTicks   = 40 // before the field starts again
)

// game is the sim.
type game struct {
	Now     int // ticks since boot
	Phase   phase
	Since   int // the tick on which the phase began
	Level   int // an index into levels
	Lives   int
	Time    int   // ticks of play in this run, failed attempts included
	Splits  []int // the finishing time of each level so far, in ticks
	Best    int   // the quickest winning run, or 0
	Field   field
	Message ui.Message
	Cursor  ui.Cursor
}

func newGame() *game { return &game{Phase: title, Field: newField(titleRows)} }

func (g *game) Screen() string { return string(g.Phase) }

func (g *game) Controls() []sim.Control {
	switch g.Phase {
	case title:
		return []sim.Control{ui.Offer("start", "New game")}
	case playing:
		return []sim.Control{ui.Offer("pause", "Pause"), ui.Offer("up", "Up"), ui.Offer("right", "Right"), ui.Offer("down", "Down"), ui.Offer("left", "Left")}
	case paused:
		return []sim.Control{ui.Offer("resume", "Resume"), ui.Offer("restart", "Restart field"), ui.Offer("quit", "Give up")}
	case cleared:
		return []sim.Control{ui.Offer("next", "Next field")}
	case won, lost:
		return []sim.Control{ui.Offer("start", "Play again"), ui.Offer("quit", "Title")}
	}
	return nil
}

func (g *game) Tick(in sim.Input) {
	g.Now++
	switch {
	case ui.TogglePause(in, &g.Phase, playing, paused, &g.Cursor):
		g.Since = g.Now
	case g.Phase == playing:
		g.play(in)
	case g.Phase == caught && g.Now-g.Since >= caughtTicks && g.Lives == 0:
		g.enter(lost)
	case g.Phase == caught && g.Now-g.Since >= caughtTicks:
		g.begin(g.Level)
	default:
		g.choose(g.Cursor.Choose(in, g.Controls()))
	}
}

func (g *game) choose(id string) {
	switch id {
	case "start":
		g.Lives, g.Time, g.Splits = startingLives, 0, nil
		g.begin(0)
	case "next":
		g.begin(g.Level + 1)
	case "restart":
		g.begin(g.Level)
	case "resume":
		g.enter(playing)
	case "quit":
		g.Level, g.Field = 0, newField(titleRows)
		g.enter(title)
	}
}

func (g *game) enter(p phase) { g.Phase, g.Since, g.Cursor = p, g.Now, ui.Cursor{} }

func (g *game) say(text string) { g.Message = ui.Message{Text: text, Since: g.Now} }

func (g *game) begin(level int) {
	g.Level, g.Field = level, newField(levels[level].rows)
	g.enter(playing)
	g.say(levels[level].hint)
}

func (g *game) play(in sim.Input) {
	f := &g.Field
	g.Time++
	f.Time++
	d := grid.None
	if tapped := f.Steering.Listen(in); tapped && f.Rabbit.Ready(f.Time) || f.Rabbit.Repeats(f.Time) {
		d = f.Steering.Steer(in)
	}
	switch f.tick(d) {
	case sankBoulder:
		g.say("Splash! That will bear a rabbit.")
	case foundBurrowShut:
		g.say(fmt.Sprintf("Not without supper: %d to go.", len(f.Carrots)))
	case pickedCarrot:
		if len(f.Carrots) == 0 {
			g.say("That is the lot. The burrow is open!")
		}
	case gotHome:
		g.finish()
	case metFox:
		g.hurt("Caught by a fox!")
	case metThorns:
		g.hurt("Ouch! Thorns.")
	}
}

func (g *game) hurt(why string) {
	g.Lives--
	g.say(why)
	g.enter(caught)
}

func (g *game) finish() {
	g.Splits = append(g.Splits, g.Field.Time)
	if g.Level+1 < len(levels) {
		g.enter(cleared)
		return
	}
	if g.Best == 0 || g.Time < g.Best {
		g.Best = g.Time
	}
	g.enter(won)
}
