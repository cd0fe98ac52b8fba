package burrowrun

// A level is a field as it starts. In its rows:
//
//	.  grass    #  hedge     ~  water     ^ v  thorns, which rise by turns
//	R  rabbit   B  burrow    c  carrot    o    boulder
//	F  a fox that runs across             f    a fox that runs up and down
type level struct {
	name, hint string
	dusk       bool
	rows       []string
}

// Every level is this size.
const columns, rows = 13, 7

var levels = []level{
	{name: "Kitchen Garden", hint: "Gather every carrot, then hop home.", rows: []string{
		"##.....#...##",
		"#..c...#.c..#",
		"...###.......",
		"R..#c....##.B",
		"...###.#.....",
		"#......#..c~~",
		"##..~~...~~~~",
	}},
	{name: "Fox Lane", hint: "Foxes keep to their lanes. Pick your moment.", rows: []string{
		"R..#..f..#..c",
		"...#.....#...",
		".#...#.#...#.",
		".#.c.#.#.f.#.",
		".#...#c#...#.",
		"...F.....#...",
		"~~.#.....#c.B",
	}},
	{name: "Stepping Stones", hint: "Push a boulder into the stream to cross it.", rows: []string{
		"#...~..c#~..#",
		"..o.~....~.c.",
		"R...~.#o.~...",
		".#..~.#..~~~~",
		".c..~.F..~...",
		"..#.~...o~.#B",
		"#...~~c..~.c.",
	}},
	{name: "Bramble Dusk", hint: "Thorns rise and fall. Cross while they are down.", dusk: true, rows: []string{
		"c.^.#.f.#.v.c",
		"..#.v...^.#..",
		"^##.#.c.#.##v",
		"R...#...#....",
		"..~~~.F....o#",
		".#~##^#v#~~~~",
		"c..#.c...#~.B",
	}},
}

// titleRows is the scene behind the title, whose middle the menu covers.
var titleRows = []string{
	"##..c.c.c..##",
	"#..........c#",
	".c..........#",
	"...........f.",
	".R...........",
	"~~o.........B",
	"~~~..c.c...##",
}
