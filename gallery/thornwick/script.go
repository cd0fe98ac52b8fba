package thornwick

import (
	"github.com/tickshot/tickshot/sim"
)

const gossips = 5

func says(text string, replies ...reply) line { return line{text, replies} }

var (
	goodbye = reply{label: "Goodbye"}
	notNow  = reply{label: "Not now"}
)

func takeTaper(g *game) { g.Quests.Lamps, g.Taper = begun, taperTicks }

func hearSermon(g *game) { g.Clock.Skip(sim.Hour) }

// script is all that the villagers have to say.
var script = map[string]line{
	"reeve.ask": says("Welcome to Thornwick, traveller. Tonight is Lantern Night, and nothing is ready: the sheep are out, the pies are empty and every lamp is cold. Will you put it right before the chapel rings ten?",
		reply{label: "I will", next: "reeve.remind"}, reply{label: "Why ten?", next: "reeve.why"}),
	"reeve.why": says("At ten the frost comes down off the fell. If it finds the bonfire dark it stays until May. So my grandmother said, and nobody has cared to find out.",
		reply{label: "I will", next: "reeve.remind"}),
	"reeve.remind": says("Wren is at the fold to the east, Maud outside her bakery to the west, and Osric by the chapel. Come back when all three are content.", goodbye),
	"reeve.thanks": says("Sheep folded, pies baked, and the green as bright as a new penny! You have earned the first torch. Shall we?",
		reply{label: "Light the bonfire", effect: (*game).celebrate}, notNow),

	"shepherd.ask": says("Five ewes, and not one where I left her. Whistle and they will follow you to the gate, but mind you don't get too far ahead.",
		reply{label: "I will fetch them", effect: func(g *game) { g.Quests.Flock = begun }}, notNow),
	"shepherd.remind": says("I still count fewer than five. Try the long grass to the south, and round the pond.", goodbye),
	"shepherd.thanks": says("Three, four, five. And all of them mine, which is better than last year. I can dance with an easy mind.",
		reply{label: "Glad to help", effect: func(g *game) { g.Quests.Flock = done }}),
	"shepherd.after": says("I have tied the gate with a knot that even I cannot undo.", goodbye),

	"baker.ask": says("Thirty crusts and nothing to put in them! There are six good windfalls in the orchard. The geese believe that they own them, so keep moving.",
		reply{label: "I will fetch them", effect: func(g *game) { g.Quests.Apples = begun }}, notNow),
	"baker.remind": says("Six, my dear. I can stretch an apple a long way, but not as far as that.", goodbye),
	"baker.thanks": says("Hardly a beak mark on them. The first slice is yours, and the geese shall have the peel.",
		reply{label: "Glad to help", effect: func(g *game) { g.Quests.Apples = done }}),
	"baker.after": says("Smell that? Cinnamon. Don't tell the reeve what it cost.", goodbye),

	"sexton.ask": says("The chapel's flame goes only to one who can answer this. I have a tongue but never taste, a lip but never kiss, and when I am pulled the whole parish hears of it. What am I?",
		reply{"A goose", "sexton.wrong", hearSermon}, reply{label: "A bell", next: "sexton.right"}, reply{"A boot", "sexton.wrong", hearSermon}),
	"sexton.wrong": says("No. And your error puts me in mind of a sermon, in eleven parts... (An hour goes by.)", goodbye),
	"sexton.right": says("Just so. Take this taper to the six lamps round the green. It burns quickly, but each lamp that you light will revive it.",
		reply{label: "Take the taper", effect: takeTaper}),
	"sexton.remind": says("There are dark lamps yet. Have a fresh taper, and this time do not dawdle.", reply{label: "Take the taper", effect: takeTaper}),
	"sexton.thanks": says("Six lamps, and no thatch alight. I have known bishops do worse.",
		reply{label: "Glad to help", effect: func(g *game) { g.Quests.Lamps = done }}),
	"sexton.after": says("I shall ring ten when it is ten, and not a moment later.", goodbye),

	"gossip.0": says("Osric asks the same riddle every year. Look up at his tower before you answer.", goodbye),
	"gossip.1": says("When one goose draws blood the others all stop to cheer. That is the time to grab what you can.", goodbye),
	"gossip.2": says("Wren's ewes walk in single file. You can lead all five at once if you wait for the last.", goodbye),
	"gossip.3": says("Go round the lamps in a ring. Cross the green twice and the taper is ash.", goodbye),
	"gossip.4": says("The miller won't come down tonight. He says that he can see the bonfire perfectly well from there.", goodbye),
}
