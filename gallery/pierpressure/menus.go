package pierpressure

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tickshot/tickshot/gallery/internal/kit/ui"
	"github.com/tickshot/tickshot/sim"
)

var plotIDs = [plots]string{"plot1", "plot2", "plot3", "plot4", "plot5"}

func (g *game) Controls() []sim.Control {
	switch g.Phase {
	case title:
		return []sim.Control{ui.Offer("new", "New season")}
	case naming:
		return []sim.Control{ui.Offer("start", "Open the gates")}
	case playing:
		controls := []sim.Control{ui.Offer("pause", "Pause"), ui.Offer("speed", "Faster")}
		if g.Clock.Scale() == fastScale {
			controls[1].Label = "Slower"
		}
		for i, id := range plotIDs {
			controls = append(controls, ui.Offer(id, fmt.Sprint("Plot ", i+1)))
		}
		return controls
	case building:
		var controls []sim.Control
		for _, t := range trades[ices:] {
			controls = append(controls, ui.OfferIf(t.name, t.name+" "+pounds(t.cost), g.Cash >= t.cost))
		}
		return append(controls, ui.Offer("back", "Back"))
	case pricing:
		price := g.Stalls[g.Plot].Price
		return []sim.Control{
			ui.Offer("back", "Done"), ui.Offer("sell", "Sell up"),
			ui.OfferIf("cheaper", "Cheaper", price > 1),
			ui.OfferIf("dearer", "Dearer", price < maxPrice),
		}
	case paused:
		return []sim.Control{ui.Offer("back", "Resume"), ui.Offer("quit", "Give up")}
	case ledger:
		return []sim.Control{ui.Offer("morning", "Open up")}
	}
	return []sim.Control{ui.Offer("quit", "Back to the title")}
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
