package lamplighter

import "github.com/tickshot/tickshot/gallery/internal/kit/grid"

// A hue is a set of the three primaries.
type hue uint8

const (
	red hue = 1 << iota
	green
	blue
	white = red | green | blue
)

// A beam is a straight run of light, up to the cell that stops or turns it.
type beam struct {
	from, to grid.Cell
	hue      hue
}

// lighting is where the light goes. It follows from a street and a turn.
type lighting struct {
	beams   []beam
	reaches [rows][columns]hue // what arrives at each lamp, mirror and glass
	lit     int                // lamps with exactly their colour
	tainted bool               // a lamp has a primary that it does not want
	shaded  bool               // the keeper stands in a beam
}

// bounce returns the way that light leaves a mirror.
func bounce(d grid.Dir, rises bool) grid.Dir {
	out := [...]grid.Dir{grid.Up: grid.Right, grid.Right: grid.Up, grid.Down: grid.Left, grid.Left: grid.Down}[d]
	if rises {
		return out
	}
	return out.Opposite()
}

// shine traces the light of every kindled lantern.
func (s *street) shine(t turn) (l lighting) {
	var sent [rows][columns][grid.Left + 1]hue // glasses can send light round in a ring
	var cast func(from grid.Cell, d grid.Dir, h hue)
	cast = func(from grid.Cell, d grid.Dir, h hue) {
		if h &^= sent[from.Y][from.X][d]; h == 0 {
			return
		}
		sent[from.Y][from.X][d] |= h
		to := from.Step(d)
		for to != t.At && (s.board.At(to).walkable() || s.board.At(to).kind == water) {
			to = to.Step(d)
		}
		l.beams = append(l.beams, beam{from, to, h})
		l.shaded = l.shaded || to == t.At
		p := s.board.At(to)
		if p.kind == lamp || p.kind == mirror || p.kind == glass {
			l.reaches[to.Y][to.X] |= h
		}
		if p.kind == mirror || p.kind == glass {
			cast(to, bounce(d, t.rises(p)), h)
		}
		if p.kind == glass {
			cast(to, d, h)
		}
	}
	for c, p := range s.board.All() {
		if p.kind == lantern && t.worked(p) {
			cast(c, p.aim, p.hue)
		}
	}
	for c, p := range s.board.All() {
		if got := l.reaches[c.Y][c.X]; p.kind == lamp && got == p.hue {
			l.lit++
		} else if p.kind == lamp && got&^p.hue != 0 {
			l.tainted = true
		}
	}
	return l
}
