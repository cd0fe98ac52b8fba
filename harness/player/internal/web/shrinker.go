package web

import "time"

const (
	maxShrink = 4
	// fewestRows keeps a game's text legible.
	fewestRows = 360
	// A run of slow frames shrinks the next, and a longer run of frames that
	// would be quick even at the larger size undoes that.
	slowFrame, slowRun   = 45 * time.Millisecond, 4
	quickFrame, quickRun = 33 * time.Millisecond, 60
)

// shrinker chooses how many times smaller than its pass a moving frame is.
type shrinker struct {
	factor      int
	fixed       bool
	slow, quick int
}

// took notes the cost of a frame, on a pass with this many rows.
func (s *shrinker) took(cost time.Duration, rows int) {
	if s.fixed {
		return
	}
	now, larger := time.Duration(s.factor), time.Duration(s.factor-1)
	switch {
	case cost > slowFrame:
		s.slow, s.quick = s.slow+1, 0
	case cost*now*now < quickFrame*larger*larger:
		s.slow, s.quick = 0, s.quick+1
	default:
		s.slow, s.quick = 0, 0
	}
	if s.slow == slowRun {
		s.factor, s.slow = s.factor+1, 0
	} else if s.quick == quickRun {
		s.factor, s.quick = s.factor-1, 0
	}
	s.factor = max(1, min(s.factor, maxShrink, rows/fewestRows))
}
