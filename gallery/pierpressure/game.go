package pierpressure

import (
	"cmp"
	"fmt"
	"strings"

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
	g.choose(g.Cursor.Choose(in, g.Controls()))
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
	case in.Pressed("pause") || in.Activated("pause"):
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

// takeTyping edits the pier's name or a stall's price, and ignores other keys.
func (g *game) takeTyping(text string) {
	for _, r := range text {
		switch {
		case g.Phase == pricing && r >= '1' && r <= '0'+maxPrice:
			g.Stalls[g.Plot].Price = int(r - '0')
		case g.Phase != naming:
		case r == '\b':
			g.Name = g.Name[:max(0, len(g.Name)-1)]
		case paintable(r) && len(g.Name) < maxName:
			g.Name += string(r)
		}
	}
}

// paintable reports whether a letter may go in the pier's name.
func paintable(r rune) bool { return r >= ' ' && r <= '~' }

var plotIDs = [plots]string{"plot1", "plot2", "plot3", "plot4", "plot5"}

func offer(id, label string) sim.Control { return sim.Control{ID: id, Label: label, Enabled: true} }

func (g *game) Controls() []sim.Control {
	switch g.Phase {
	case title:
		return []sim.Control{offer("new", "New season")}
	case naming:
		return []sim.Control{offer("start", "Open the gates")}
	case playing:
		controls := []sim.Control{offer("pause", "Pause"), offer("speed", "Faster")}
		if g.Clock.Scale() == fastScale {
			controls[1].Label = "Slower"
		}
		for i, id := range plotIDs {
			controls = append(controls, offer(id, fmt.Sprint("Plot ", i+1)))
		}
		return controls
	case building:
		var controls []sim.Control
		for _, t := range trades[ices:] {
			controls = append(controls, sim.Control{ID: t.name, Label: t.name + " " + pounds(t.cost), Enabled: g.Cash >= t.cost})
		}
		return append(controls, offer("back", "Back"))
	case pricing:
		price := g.Stalls[g.Plot].Price
		return []sim.Control{
			offer("back", "Done"), offer("sell", "Sell up"),
			{ID: "cheaper", Label: "Cheaper", Enabled: price > 1},
			{ID: "dearer", Label: "Dearer", Enabled: price < maxPrice},
		}
	case paused:
		return []sim.Control{offer("back", "Resume"), offer("quit", "Give up")}
	case ledger:
		return []sim.Control{offer("morning", "Open up")}
	}
	return []sim.Control{offer("quit", "Back to the title")}
}

func (g *game) choose(id string) {
	s := &g.Stalls[g.Plot]
	switch id {
	case "":
	case "new":
		g.show(naming)
	case "start":
		g.Name = cmp.Or(strings.TrimSpace(g.Name), usualName)
		g.show(playing)
		g.say(welcome)
	case "back":
		g.show(playing)
	case "cheaper":
		s.Price--
	case "dearer":
		s.Price++
	case "sell":
		refund := trades[s.Trade].cost / 2
		g.spend(-refund)
		*s = stall{}
		g.show(playing)
		g.say("Sold for " + pounds(refund) + ".")
	case "morning":
		g.openUp()
	case "quit":
		*g = *newGame(g.Rand.Uint64())
	default:
		g.build(id)
	}
}

func (g *game) build(name string) {
	for kind, t := range trades {
		if t.name == name {
			g.spend(t.cost)
			g.Stalls[g.Plot] = stall{Trade: trade(kind), Price: t.fair}
			g.show(playing)
			g.say(name + " stall built. Fetch its stock from the gate.")
		}
	}
}

func pounds(n int) string {
	if n < 0 {
		return fmt.Sprint("-£", -n)
	}
	return fmt.Sprint("£", n)
}
