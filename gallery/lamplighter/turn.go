package lamplighter

import "github.com/tickshot/tickshot/gallery/internal/kit/grid"

const (
	canHolds = 12 // moves that a can of oil adds
	lowOil   = 5  // moves left when the keeper is warned
)

// A turn is all that a move can change, and so all that undo puts back.
type turn struct {
	At     grid.Cell // the keeper's
	Oil    int
	Worked uint32 // a bit for each lantern kindled, mirror turned and can emptied
}

func (t turn) worked(p piece) bool { return t.Worked&p.bit != 0 }

func (t turn) rises(p piece) bool { return p.rises != t.worked(p) }

// move returns the turn after a step, or after working what is in the way.
// Either burns one measure of oil. It reports false if nothing happens.
func (s *street) move(t turn, d grid.Dir) (turn, bool) {
	to := t.At.Step(d)
	switch p := s.board.At(to); {
	case p.workable():
		t.Worked ^= p.bit
	case p.kind == can && !t.worked(p):
		t.At, t.Oil, t.Worked = to, t.Oil+canHolds, t.Worked|p.bit
	case p.walkable():
		t.At = to
	default:
		return t, false
	}
	t.Oil--
	return t, true
}
