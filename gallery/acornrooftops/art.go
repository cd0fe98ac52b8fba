package acornrooftops

// The sprites, a letter to a texel. Every animal faces right.
const (
	sitArt = `
..lllll
.loooool.....d..d
loooooool....o..o
loodddool....oooo
lod...ool...oooooo
.d...dool...ooowkoo
....doool...oookkook
...doool....ooccccc
..doool....ooocccc
..doool...ooooccc
..doool..oooooccood
..dooool.ooooocccd
...doooloodddoccc
....doooodooodccc
.....dddooooodcc
........dooooddd
.........dddddddd`

	runArt = `
..lllll
.loooooll
looooooool.......d..d
lodddoooool......o..o
.d...dooool.....ooooo
......doool....oooowko
......doool....ooookkoo
.......dool.ooooooooccck
........doooooooooccccc
.........oooooooooccc
.........oodoooooccc
.........odoocccccd`

	reachingLegs = `
........ddod.....dod
......dddd........ddd`

	gatheredLegs = `
..........dood..do
...........dddd.dd`

	leapArt = `
.................d..d
.................o..o
................ooooo
.llll..........oooowko
loooll.........ooookkoo
looooll.......ooooooccck
looooool.....oooooccccc
.doooool....ooooocccc
..doooool..ooooocccoodd
...ddooooloooooccc
.....ddoooodooccc
.......ddodoocc
.........dood
........ddd
.......dd`

	glideArt = `
.....lllllll
...llooooooolll
..looooooooooool
.loooooooooooood
.loooooddddoodd
looooodd...dd....d..d
looood...........o..o
looood..........ooooo
.loood.........oooowko
..loood........ooookkoo
...looodooooooooooccck
.....doooooooooooccccc
......oodooooooccccoodd
....dddoocccccccc
...dd`

	catArt = `
.ww
gww
gg.............g....g
gg.............gp..pg
gg.............gggggg
gg............gggggggg
.gg...........ggykgykg
.gggGggGggGggggggggggg
..ggGggGggGgggrggwpwg
..ggggggggggggrrwwww
..gggggggggggggry
..ggggGGGGGGgggww`

	catStride = `
..gg.GG.....GG.gg
.gg...GG...GG...gg
.ww...ww...ww...ww`

	catStep = `
...ggGG......GGgg
...ggGG......GGgg
...wwww......wwww`

	wingsUpArt = `
...SS
...SssS
....SssS
....SsssS...SSS
.....SsssS.SSkSy
GG...SssssStttS
GSSSsssssssstt
.GGSsssssssss
.....sssssss
.......pp`

	wingsDownArt = `
.
.
.
............SSS
...........SSkSy
GG...sssssstttS
GSSSsSSSSSsstt
.GGSsSsssSsss
....SsssSsss
....SSSS`

	acornArt = `
....b
..BBBBb
.BBBBBBb
BBbBbBbbb
.aAaaaaB
.aAaaaaB
.aaaaaaB
..aaaaB
...aaB`

	heartArt = `
.rr...rr
rwrr.rrrR
rwrrrrrrR
rrrrrrrrR
.rrrrrrR
..rrrrR
...rrR
....R`

	brickArt = `
1111111311111113
1111111311111113
1111111311111113
3333333333333333
1113222222231111
1113222222231111
1113222222231111
3333333333333333`
)
