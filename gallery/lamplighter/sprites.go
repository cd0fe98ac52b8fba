package lamplighter

// inks gives the colour of each letter in a sprite. A full stop is clear.
var inks = map[byte]uint32{
	'k': 0x0d0b1c, 'i': 0x2b2a45, 'I': 0x70739c, // iron
	'b': 0x9a6428, 'B': 0xe0a845, // brass
	'c': 0x8e2a3e, 'C': 0xc8484f, 's': 0xf2bf96, 'w': 0xf4eede, 'f': 0xffe27a, // the keeper
	't': 0x12343c, 'T': 0x1d5450, 'L': 0x327a62, // leaves
	'p': 0x4a3240, 'P': 0x74504e, // wood
}

var keeperArt = []string{
	"..............f.",
	".....kkkkk...fwf",
	".....kiIik...fwf",
	".....kiIik....B.",
	".....kBBBk....b.",
	"...kkkkkkkkk..b.",
	"....kssssss...b.",
	"....ksskssk...b.",
	"....kssssss...b.",
	"....kswwwww...b.",
	"...kcCCwwCck..b.",
	"..kcCCCCCCCCCss.",
	"..kcCCCBCCcccss.",
	"..kcCCCCCCck..b.",
	"..kssCCBCCck..b.",
	"...kcCCCCCck..b.",
	"...kccccccck..b.",
}

// legsArt has the keeper standing, and in mid stride.
var legsArt = [2][]string{
	{"....kik.kik...b.", "....kik.kik.....", "....kkkkkkkk...."},
	{"...kik...kik..b.", "..kik.....kkk...", "..kkk..........."},
}

var lampArt = []string{
	".......BB.......",
	"......kIIk......",
	"....kkIIIikk....",
	"...kIIIIiiiik...",
	"....k......k....",
	"....k......k....",
	"....k......k....",
	"....k......k....",
	"....kk....kk....",
	".....k....k.....",
	".....kIIiik.....",
	"......kIik......",
	"......kIik......",
	"......kIik......",
	"......kIik......",
	".....kIIiik.....",
	"....kkkkkkkk....",
}

var lanternArt = []string{
	"......kBBk......",
	"....kkBBBbkk....",
	"...kBBBBbbbbk...",
	"...kBk....kbk...",
	"...kB......bk...",
	"...kB......bk...",
	"...kB......bk...",
	"...kB......bk...",
	"...kBk....kbk...",
	"...kBBBbbbbbk...",
	"....kkkkkkkk....",
	"...kPPPPPPPpk...",
	"...kPppppPppk...",
	"...kPPPPPPPpk...",
	"...kkkkkkkkkk...",
}

var standArt = []string{
	".......Bb.......",
	".......Bb.......",
	".......Bb.......",
	".......Bb.......",
	".......Bb.......",
	".....kBBbbk.....",
	"....kBBBbbbk....",
	"....kkkkkkkk....",
}

var canArt = []string{
	"................",
	"................",
	"................",
	"......kkk.....f.",
	"......kBk...kBk.",
	"..kkkkBBbk.kBk..",
	".kBkkBwBBbkBk...",
	".kBkBwBBBBBbk...",
	".kBkBBBkBBbk....",
	"..kBBBkkkBbk....",
	"...kBBkkkBbk....",
	"...kBBBBBbbk....",
	"...kbbbbbbbk....",
	"....kkkkkkk.....",
	"................",
	"................",
}

var treeArt = []string{
	"......tttt......",
	"....ttLLTTtt....",
	"...tLLLLTTTTt...",
	"..tLLLTTTLTTTt..",
	"..tLLTTTLLTTtt..",
	".tLTTLTTTTTTTtt.",
	".tTTLLLTTTTtTtt.",
	".tTTTLTTTLTTttt.",
	".tTLTTTTTTTtttt.",
	".ttTTTTtTTttttt.",
	"..ttTTttttttt...",
	"...tttttttttt...",
	".....ttPptt.....",
	".......Pp.......",
	"...kkkkPpkkkk...",
	"...kIIIIIIIik...",
	"...kIiiiiiiik...",
	"....kkkkkkkk....",
}
