package thornwick

import (
	"strconv"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/gallery/internal/kit/ui"
	"github.com/tickshot/tickshot/sim"
)

// talk is the conversation in hand.
type talk struct {
	With int    // among the folk
	Line string // a key of script
}

// A line is what a villager says, and what the player may answer.
type line struct {
	text    string
	replies []reply
}

// A reply may change the game. It leads to another line, or with none ends the talk.
type reply struct {
	label, next string
	effect      func(g *game)
}

// opening returns the line with which a villager begins.
func (g *game) opening(who int) string {
	for _, f := range g.favours() {
		switch topic := cast[f.giver].trade; {
		case f.giver != who:
		case f.stage == unasked:
			return topic + ".ask"
		case f.stage == done:
			return topic + ".after"
		case f.have == f.need:
			return topic + ".thanks"
		default:
			return topic + ".remind"
		}
	}
	switch {
	case who != reeve:
		return "gossip." + strconv.Itoa(who%gossips)
	case g.Quests.finished() == 3:
		return "reeve.thanks"
	case g.wantsAWord(reeve):
		return "reeve.ask"
	}
	return "reeve.remind"
}

func (g *game) greet(who int) {
	g.Phase, g.Talk, g.Message = talking, talk{who, g.opening(who)}, ui.Message{}
	g.Folk[who].Do(actors.Wave, 70)
}

func (g *game) replies() []sim.Control {
	var controls []sim.Control
	for i, r := range script[g.Talk.Line].replies {
		controls = append(controls, ui.Offer("reply-"+strconv.Itoa(i+1), r.label))
	}
	return controls
}

func (g *game) converse(in sim.Input) {
	// The player steps to the speaker's side, where the camera sees both faces.
	if step := g.Player.At.To(g.Folk[g.Talk.With].At.Plus(xz(-1.9, 0.2), 1)); step.Length() > 0.05 {
		walk(&g.Player, step.Capped(walkSpeed))
	} else {
		g.Player.Turn(xz(1, 0.7))
	}
	controls := g.replies()
	chosen := g.Cursor.ChooseAcross(in, controls)
	for i, r := range script[g.Talk.Line].replies {
		if controls[i].ID != chosen {
			continue
		}
		if g.Talk.Line = r.next; r.next == "" {
			g.Phase, g.Talk = playing, talk{}
		}
		if r.effect != nil {
			r.effect(g)
		}
	}
}
