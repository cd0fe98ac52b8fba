package lamplighter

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
	cleared phase = "cleared"
	won     phase = "won"
	lost    phase = "lost"
)

// How long things take, in ticks.
const (
	stepTicks = 10
	workTicks = 16
	undoTicks = 8
)

// game is the sim.
type game struct {
	Now      int // ticks since boot
	Phase    phase
	Level    int // an index into streets
	Turn     turn
	History  []turn // the turns before this one in the street, oldest first
	Lit      int    // lamps
	Scores   []int  // the moves that each finished street took
	Undos    int
	Keeper   grid.Mover // follows Turn.At
	Steering grid.Steering
	Message  ui.Message
	Cursor   ui.Cursor
}

func (g *game) street() *street {
	if g.Phase == title {
		return titleStreet
	}
	return streets[g.Level]
}

func (g *game) Screen() string { return string(g.Phase) }

func (g *game) Controls() []sim.Control {
	undo := ui.OfferIf("undo", "Undo", len(g.History) > 0)
	switch g.Phase {
	case playing:
		return []sim.Control{ui.Offer("pause", "Pause"), undo, ui.Offer("up", "Up"), ui.Offer("right", "Right"), ui.Offer("down", "Down"), ui.Offer("left", "Left")}
	case paused:
		return []sim.Control{ui.Offer("resume", "Resume"), ui.Offer("retry", "Start again"), ui.Offer("quit", "Title")}
	case cleared:
		return []sim.Control{ui.Offer("next", "Next street")}
	case lost:
		return []sim.Control{undo, ui.Offer("retry", "Start again"), ui.Offer("quit", "Title")}
	case won:
		return []sim.Control{ui.Offer("quit", "Title")}
	}
	return []sim.Control{ui.Offer("start", "Begin the round")}
}

func (g *game) Tick(in sim.Input) {
	g.Now++
	switch {
	case ui.TogglePause(in, &g.Phase, playing, paused, &g.Cursor):
		g.Steering = grid.Steering{}
	case g.Phase == playing:
		g.play(in)
	case g.Phase == lost && in.Pressed("undo"):
		g.choose("undo")
	default:
		g.choose(g.Cursor.Choose(in, g.Controls()))
	}
}

func (g *game) choose(id string) {
	switch id {
	case "start":
		g.begin(0)
	case "next":
		g.begin(g.Level + 1)
	case "retry":
		g.begin(g.Level)
	case "resume":
		g.enter(playing)
	case "undo":
		g.enter(playing)
		g.undo()
	case "quit":
		g.showTitle()
	}
}

func (g *game) enter(p phase) { g.Phase, g.Cursor, g.Steering = p, ui.Cursor{}, grid.Steering{} }

func (g *game) say(text string) { g.Message = ui.Message{Text: text, Since: g.Now} }

func (g *game) showTitle() {
	s := titleStreet
	*g = game{Now: g.Now, Phase: title, Turn: turn{At: s.start, Worked: s.lanterns}, Lit: s.lamps, Keeper: grid.Place(s.start, grid.Down)}
}

func (g *game) begin(level int) {
	s := streets[level]
	g.Level, g.Turn, g.History, g.Lit = level, turn{At: s.start, Oil: s.oil}, nil, 0
	g.Keeper = grid.Place(s.start, grid.Down)
	g.enter(playing)
	g.say(s.hint)
}

func (g *game) play(in sim.Input) {
	tapped, repeats := g.Steering.Listen(in), g.Keeper.Repeats(g.Now)
	switch {
	case ui.Asked(in, "undo") || repeats && in.Held("undo"):
		g.undo()
	case !g.Keeper.Ready(g.Now):
	case g.Lit == g.street().lamps:
		g.finish()
	case g.Turn.Oil == 0:
		g.enter(lost)
	case tapped || repeats:
		if d := g.Steering.Steer(in); d != grid.None {
			g.move(d, tapped)
		}
	}
}

// move works a thing only for a tap, or a key held against a mirror would spin it.
func (g *game) move(d grid.Dir, tapped bool) {
	s, before := g.street(), g.Turn
	g.Keeper.Facing = d
	after, ok := s.move(before, d)
	if !ok || after.At == before.At && !tapped {
		return
	}
	g.History, g.Turn = append(g.History, before), after
	g.Keeper.Move(d, g.Now, stepTicks)
	if after.At == before.At {
		g.Keeper.At, g.Keeper.Ticks = after.At, workTicks
	}
	was, now := s.shine(before), s.shine(after)
	switch g.Lit = now.lit; {
	case after.Oil > before.Oil:
		g.say(fmt.Sprintf("A can of oil: %d more moves.", canHolds))
	case now.tainted && !was.tainted:
		g.say("That lamp wants another colour.")
	case now.lit > was.lit:
		g.say(fmt.Sprintf("A lamp catches: %d of %d.", now.lit, s.lamps))
	case now.lit < was.lit && now.shaded:
		g.say("You are standing in the light.")
	case after.Oil == lowOil:
		g.say("The oil is running low.")
	}
}

func (g *game) undo() {
	g.Steering = grid.Steering{}
	last := len(g.History) - 1
	if last < 0 {
		g.say("There is nothing to undo.")
		return
	}
	from := g.Turn.At
	g.Turn, g.History = g.History[last], g.History[:last]
	g.Keeper = grid.Mover{At: g.Turn.At, From: from, Facing: g.Keeper.Facing, Began: g.Now, Ticks: undoTicks}
	g.Lit = g.street().shine(g.Turn).lit
	g.Undos++
	g.say(fmt.Sprintf("Move %d undone.", last+1))
}

func (g *game) finish() {
	g.Scores = append(g.Scores, len(g.History))
	if g.Level+1 < len(streets) {
		g.enter(cleared)
	} else {
		g.enter(won)
	}
}
