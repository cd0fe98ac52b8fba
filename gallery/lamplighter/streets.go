package lamplighter

import (
	"strings"

	"github.com/tickshot/tickshot/gallery/internal/kit/grid"
)

// The size of every street, in cells.
const columns, rows = 13, 6

// A kind is what a cell holds.
type kind int

const (
	tree kind = iota // stops feet and light, as does all that is off the board
	cobbles
	bridge
	water   // stops feet alone
	can     // of oil
	lantern // shines, once kindled
	mirror
	glass // a half mirror: light goes through it, and is also reflected
	lamp  // is lit by exactly its own colour
)

type piece struct {
	kind  kind
	hue   hue      // of a lantern or a lamp
	aim   grid.Dir // of a lantern
	rises bool     // a mirror or a glass starts as / and not as \
	bit   uint32   // its place in turn.Worked, if it can change
}

func (p piece) walkable() bool { return p.kind == cobbles || p.kind == bridge || p.kind == can }

func (p piece) workable() bool { return p.kind == lantern || p.kind == mirror || p.kind == glass }

// A street is a level. It never changes, so all runs share it.
type street struct {
	name, hint string
	oil        int // moves in the flask at the start
	board      grid.Board[piece]
	start      grid.Cell
	lamps      int
	lanterns   uint32 // their bits
}

// hueLetters is indexed by hue. A capital is a lantern, and a small letter a lamp.
const hueLetters, lanternLetters = " rgybmcw", " RGYBMCW"

// newStreet reads a layout. Aims has a direction for each lantern, in reading order.
func newStreet(name, hint string, oil int, aims []grid.Dir, layout ...string) *street {
	s, next := &street{name: name, hint: hint, oil: oil}, uint32(1)
	s.board = grid.Parse(layout, func(at grid.Cell, symbol byte) (p piece) {
		switch symbol {
		case '#':
		case '@':
			p.kind, s.start = cobbles, at
		case '.':
			p.kind = cobbles
		case '=':
			p.kind = bridge
		case '~':
			p.kind = water
		case 'o':
			p.kind = can
		case '/', '\\':
			p = piece{kind: mirror, rises: symbol == '/'}
		case '%', '&':
			p = piece{kind: glass, rises: symbol == '%'}
		default:
			if h := strings.IndexByte(hueLetters, symbol); h > 0 {
				p = piece{kind: lamp, hue: hue(h)}
				s.lamps++
			} else if h := strings.IndexByte(lanternLetters, symbol); h > 0 {
				p, aims = piece{kind: lantern, hue: hue(h), aim: aims[0]}, aims[1:]
				s.lanterns |= next
			} else {
				panic("lamplighter: " + name + " has the unknown symbol " + string(symbol))
			}
		}
		if p.workable() || p.kind == can {
			p.bit, next = next, next<<1
		}
		return p
	})
	return s
}

var titleStreet = newStreet("", "", 0, []grid.Dir{grid.Right, grid.Left, grid.Right, grid.Right},
	`#...........#`,
	`.G..&..y..%.R`,
	`......@......`,
	`.B..c..B..m..`,
	`#...........#`,
	`~~~~~~=~~~~~~`)

var streets = []*street{
	newStreet("Tallow Lane", "Walk into a lantern to kindle it, or a mirror to turn it.", 30, []grid.Dir{grid.Right},
		`#....#......#`,
		`...@...\...w.`,
		`.............`,
		`.........#...`,
		`.W.....\.....`,
		`#..#......~~~`),
	newStreet("Canal Walk", "Glass splits a beam. Your own shadow stops one.", 22, []grid.Dir{grid.Left, grid.Right},
		`#..g..~~....#`,
		`....\.~~....B`,
		`.@....==.....`,
		`G..%..~~../..`,
		`......~~.o...`,
		`#...b.~~..g.#`),
	newStreet("Dyers' Yard", "Colours add: red and green make yellow.", 30, []grid.Dir{grid.Down, grid.Left, grid.Right},
		`#..#..G.....#`,
		`.........\..B`,
		`.#.y..%......`,
		`...........o.`,
		`.@..../..c.~~`,
		`R..\....#.~~~`),
	newStreet("Guild Square", "The great lamp wants all three colours.", 24, []grid.Dir{grid.Right, grid.Right, grid.Left},
		`#..G..%..g..#`,
		`.............`,
		`R.%...w...&.B`,
		`....~~~~~....`,
		`../...m...\..`,
		`#..o..@..o..#`),
}
