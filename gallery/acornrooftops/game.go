package acornrooftops

import (
	"fmt"

	"github.com/tickshot/tickshot/gallery/internal/kit/platformer"
	"github.com/tickshot/tickshot/gallery/internal/kit/ui"
	"github.com/tickshot/tickshot/sim"
)

// A phase is the screen that the game is on.
type phase string

const (
	title   phase = "title"
	playing phase = "play"
	paused  phase = "pause"
	hurt    phase = "hurt"
	cleared phase = "cleared"
	won     phase = "won"
	lost    phase = "lost"
)

const (
	startingHearts = 3
	hurtTicks      = 30 // before the squirrel comes back
	tapTicks       = 16 // for which a tapped button counts as held
	lookAhead      = 48 // ticks of running by which the camera leads
)

var rig = platformer.Rig{
	View: platformer.At(viewWidth, viewHeight), Anchor: platformer.At(170, 120), Slack: platformer.At(8, 6), Ease: 16,
	World: platformer.Area(0, skyTop, streetLength, streetBottom-skyTop),
}

// game is the sim.
type game struct {
	Now     int // ticks since boot
	Phase   phase
	Since   int // the tick on which the phase began
	Street  int // an index into streets
	Hearts  int
	Acorns  int   // on this street
	Hoard   []int // the acorns stored on each street so far
	Dash    dash
	Camera  platformer.Camera
	Taps    struct{ Left, Right, Jump int } // ticks left of each
	Message ui.Message
	Cursor  ui.Cursor
}

func newGame() *game {
	g := &game{}
	g.begin(0, title)
	return g
}

func (g *game) street() *street { return &streets[g.Street] }

func (g *game) Screen() string { return string(g.Phase) }

var menus = map[phase][]sim.Control{
	title:   {ui.Offer("start", "New game")},
	playing: {ui.Offer("pause", "Pause"), ui.Offer("left", "Left"), ui.Offer("right", "Right"), ui.Offer("jump", "Jump")},
	paused:  {ui.Offer("resume", "Resume"), ui.Offer("quit", "Give up")},
	cleared: {ui.Offer("next", "Next street")},
	won:     {ui.Offer("start", "Play again"), ui.Offer("quit", "Title")},
	lost:    {ui.Offer("start", "Try again"), ui.Offer("quit", "Title")},
}

func (g *game) Controls() []sim.Control { return menus[g.Phase] }

func (g *game) Tick(in sim.Input) {
	g.Now++
	g.Dash.Squirrel.Rest()
	g.Camera.Rest()
	switch {
	case ui.TogglePause(in, &g.Phase, playing, paused, &g.Cursor):
		g.Since = g.Now
	case g.Phase == playing:
		g.play(g.readStick(in))
	case g.Phase == hurt && g.Now-g.Since >= hurtTicks && g.Hearts == 0:
		g.enter(lost)
	case g.Phase == hurt && g.Now-g.Since >= hurtTicks:
		g.Dash.comeBack(g.street())
		g.Camera.Cut(rig, g.focus())
		g.enter(playing)
	default:
		g.choose(g.Cursor.Choose(in, g.Controls()))
	}
}

func (g *game) choose(id string) {
	switch id {
	case "start":
		g.Hearts, g.Hoard = startingHearts, nil
		g.begin(0, playing)
	case "next":
		g.begin(g.Street+1, playing)
	case "resume":
		g.enter(playing)
	case "quit":
		g.begin(0, title)
	}
}

func (g *game) enter(p phase) { g.Phase, g.Since, g.Cursor = p, g.Now, ui.Cursor{} }

func (g *game) say(text string) { g.Message = ui.Message{Text: text, Since: g.Now} }

func (g *game) begin(street int, p phase) {
	g.Street, g.Acorns, g.Dash = street, 0, newDash(&streets[street])
	g.Camera.Cut(rig, g.focus())
	g.enter(p)
	g.say(g.street().hint)
}

func (g *game) readStick(in sim.Input) (s stick) {
	down := func(action string, tap *int) bool {
		if *tap = max(0, *tap-1); in.Activated(action) {
			*tap = tapTicks
		}
		return *tap > 0 || in.Held(action)
	}
	if down("left", &g.Taps.Left) {
		s.way--
	}
	if down("right", &g.Taps.Right) {
		s.way++
	}
	s.jump = down("jump", &g.Taps.Jump) || in.Held("up")
	return s
}

func (g *game) play(in stick) {
	happened := g.Dash.tick(g.street(), in)
	g.Acorns = g.Dash.acorns()
	g.Camera.Follow(rig, g.focus())
	switch happened {
	case tookAcorn:
		if g.Acorns == toll {
			g.say("That will do. On to the oak!")
		}
	case reachedOak:
		g.store()
	case metCat:
		g.loseHeart("Swatted by a cat!")
	case metPigeon:
		g.loseHeart("Pecked by a pigeon!")
	case fell:
		g.loseHeart("It is a long way down.")
	}
}

// focus is ahead of the squirrel, and below it when it is high up, so that the
// player sees where it will land.
func (g *game) focus() platformer.Vec {
	const roofline, sag = 170 * platformer.Texel, 44 * platformer.Texel
	q := &g.Dash.Squirrel
	return platformer.Vec{X: q.Pos.X + q.Vel.X*lookAhead, Y: platformer.Approach(q.Pos.Y, roofline, sag)}
}

func (g *game) loseHeart(why string) {
	g.Hearts--
	g.say(why)
	g.enter(hurt)
}

func (g *game) store() {
	if g.Acorns < toll {
		g.say(fmt.Sprintf("Not enough for winter: find %d more.", toll-g.Acorns))
		return
	}
	g.Hoard = append(g.Hoard, g.Acorns)
	if g.Street+1 < len(streets) {
		g.enter(cleared)
	} else {
		g.enter(won)
	}
}
