package thornwick

import (
	"fmt"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
)

// A stage is how far a favour has got.
type stage string

const (
	unasked stage = "unasked"
	begun   stage = "begun"
	done    stage = "done"
)

type quests struct{ Flock, Apples, Lamps stage }

func (q quests) finished() int {
	return count([]bool{q.Flock == done, q.Apples == done, q.Lamps == done})
}

const (
	armReach     = 1.3
	talkReach    = 2.4
	whistleReach = 3.5
	taperTicks   = 420 // from one flame to the next
)

// atHand returns what "use" would do now, and its label. A task comes before a chat.
func (g *game) atHand() (label string, act func()) {
	here := g.Player.At
	if i := nearestLeft(appleIndex, g.Picked[:], here, armReach); i >= 0 && g.Quests.Apples == begun {
		return "Pick up", func() { g.pick(i) }
	}
	if i := nearestLeft(lampIndex, g.Lit[:], here, armReach); i >= 0 && g.Taper > 0 {
		return "Light", func() { g.light(i) }
	}
	if i := g.nearestStray(whistleReach); i >= 0 && g.Quests.Flock == begun {
		return "Whistle", func() { g.whistle(i) }
	}
	if i := g.nearestVillager(); i >= 0 {
		return "Talk", func() { g.greet(i) }
	}
	return "", nil
}

func (g *game) pick(i int) {
	g.Picked[i] = true
	g.Player.Do(actors.Stoop, 18)
	if count(g.Picked[:]) == len(g.Picked) {
		g.say("The basket is full. Take it to Maud.")
	}
}

func (g *game) light(i int) {
	g.Lit[i], g.Taper = true, taperTicks
	g.Player.Do(actors.Strike, 20)
	if count(g.Lit[:]) == len(g.Lit) {
		g.Taper = 0
		g.say("Every lamp is burning. Tell Osric.")
	}
}

func (g *game) burnTaper() {
	if g.Taper == 1 {
		g.say("The taper has gone out. Osric has another.")
	}
	g.Taper = max(0, g.Taper-1)
}

// A favour is a quest as the journal shows it.
type favour struct {
	name       string
	giver      int
	stage      stage
	have, need int
}

func (g *game) favours() [3]favour {
	return [3]favour{
		{"Sheep", shepherd, g.Quests.Flock, g.penned(), len(g.Flock)},
		{"Apples", baker, g.Quests.Apples, count(g.Picked[:]), len(g.Picked)},
		{"Lamps", sexton, g.Quests.Lamps, count(g.Lit[:]), len(g.Lit)},
	}
}

func (f favour) progress() string {
	switch {
	case f.stage == unasked:
		return "Ask " + cast[f.giver].name
	case f.stage == done:
		return "Done"
	case f.have == f.need:
		return "Tell " + cast[f.giver].name
	}
	return fmt.Sprintf("%d of %d", f.have, f.need)
}

// wantsAWord reports whether talking to a villager would move a quest on.
func (g *game) wantsAWord(who int) bool {
	for _, f := range g.favours() {
		if f.giver == who {
			return f.stage == unasked || f.stage == begun && (f.have == f.need || who == sexton && g.Taper == 0)
		}
	}
	return who == reeve && (g.Quests == quests{unasked, unasked, unasked} || g.Quests.finished() == 3)
}
