package pierpressure

import (
	"fmt"

	"github.com/tickshot/tickshot/gallery/internal/kit/ui"
	"github.com/tickshot/tickshot/sim"
)

type phase int

const (
	title phase = iota
	naming
	playing
	building
	pricing
	paused
	ledger
	won
	lost
)

var screens = [...]string{"title", "name", "play", "build", "stall", "pause", "ledger", "won", "lost"}

const (
	startingCash = 200
	maxName      = 14
	usualName    = "Grand Pier" // for a player who types none, as on a phone
	welcome      = "Tap a plot to build. Hold on the deck to push the barrow."
)

type game struct {
	Now      int // ticks, which go on while the clock is paused
	Phase    phase
	Clock    sim.Clock
	Rand     sim.Rand
	Day      int // of trading, from 1; it trails the clock's while the ledger is open
	Name     string
	Cash     int
	Today    takings
	Stalls   [plots]stall
	Plot     int // whose menu is open
	Porter   porter
	Visitors []visitor
	Cursor   ui.Cursor
	Message  ui.Message
}

func newGame(seed uint64) *game {
	g := &game{
		Clock: sim.NewClock(sim.ClockOptions{Start: sim.At(1, openingHour, 0), Scale: normalScale}),
		Rand:  sim.NewRand(seed), Day: 1, Cash: startingCash, Porter: porter{X: storeX, Heading: 1},
	}
	g.show(title)
	return g
}

func (g *game) Screen() string { return screens[g.Phase] }

// show changes the screen. The clock runs only on the pier.
func (g *game) show(p phase) {
	g.Phase, g.Cursor = p, ui.Cursor{}
	if p == playing {
		g.Clock.Resume()
	} else {
		g.Clock.Pause()
	}
}

func (g *game) say(text string) { g.Message = ui.Message{Text: text, Since: g.Now} }

func (g *game) Tick(in sim.Input) {
	g.Now++
	if g.Phase == playing {
		g.play(in)
		return
	}
	g.takeTyping(in.Typed())
	if (g.Phase == paused || g.Phase == building || g.Phase == pricing) && in.Pressed("pause") {
		g.show(playing)
		return
	}
	cursor := g.Cursor
	id := g.Cursor.Choose(in, g.Controls())
	if id == "cheaper" || id == "dearer" {
		g.Cursor = cursor // the menu stays open, and a price may take several presses
	}
	g.choose(id)
}

func (g *game) play(in sim.Input) {
	pointer := in.Pointer()
	x := int(sim.Clamp(pointer.X, 0, worldW))
	tapped := -1
	if pointer.Pressed && pointer.Y >= roofY && pointer.Y < deckY {
		tapped = plotAt(x, plotWidth/2)
	} else if in.Pressed("confirm") {
		tapped = plotAt(g.Porter.X, plotWidth/2)
	}
	for i, id := range plotIDs {
		if in.Activated(id) {
			tapped = i
		}
	}
	switch {
	case ui.Asked(in, "pause"):
		g.show(paused)
	case tapped >= 0 && g.Stalls[tapped].Trade == vacant:
		g.Plot = tapped
		g.show(building)
	case tapped >= 0:
		g.Plot = tapped
		g.show(pricing)
	case in.Activated("speed"):
		g.Clock.SetScale(normalScale + fastScale - g.Clock.Scale())
	}
	o := order{toX: g.Porter.X, work: in.Held("work")}
	switch {
	case pointer.Down && pointer.Y >= deckY:
		o = order{toX: x, work: true}
	case in.Held("left"):
		o.toX = storeX
	case in.Held("right"):
		o.toX = pierEnd
	}
	g.passTime(o)
}

func pounds(n int) string {
	if n < 0 {
		return fmt.Sprint("-£", -n)
	}
	return fmt.Sprint("£", n)
}
