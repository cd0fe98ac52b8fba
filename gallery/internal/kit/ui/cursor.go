package ui

import (
	"slices"

	"github.com/tickshot/tickshot/sim"
)

// A Cursor lets keys work a menu. Keep it in the sim.
type Cursor struct {
	Index int // among the controls on offer
}

// Choose returns the id of the enabled control that was chosen on this tick, or
// "". The actions "up" and "down" move the cursor and "confirm" chooses; a
// control can also be activated directly. A choice puts the cursor back at the top.
func (c *Cursor) Choose(in sim.Input, controls []sim.Control) string {
	return c.choose(in, controls, in.Pressed("up"), in.Pressed("down"))
}

// ChooseAcross is Choose for controls that may be drawn side by side, so "left"
// and "right" move the cursor too.
func (c *Cursor) ChooseAcross(in sim.Input, controls []sim.Control) string {
	return c.choose(in, controls, in.Pressed("up") || in.Pressed("left"), in.Pressed("down") || in.Pressed("right"))
}

func (c *Cursor) choose(in sim.Input, controls []sim.Control, back, on bool) string {
	if !slices.ContainsFunc(controls, func(c sim.Control) bool { return c.Enabled }) {
		return ""
	}
	n, step := len(controls), 1
	switch {
	case on:
		c.Index++
	case back:
		c.Index, step = c.Index+n-1, n-1
	}
	for c.Index %= n; !controls[c.Index].Enabled; {
		c.Index = (c.Index + step) % n
	}
	for i, control := range controls {
		if control.Enabled && (in.Activated(control.ID) || i == c.Index && in.Pressed("confirm")) {
			c.Index = 0
			return control.ID
		}
	}
	return ""
}

// TogglePause moves a game between its playing and paused phases when "pause"
// is asked for, and reports whether it did, which uses up the tick. The menu
// opens at its top each time, so confirming at once never throws a game away.
func TogglePause[Phase comparable](in sim.Input, phase *Phase, playing, paused Phase, menu *Cursor) bool {
	switch {
	case *phase == playing && Asked(in, "pause"):
		*phase = paused
	case *phase == paused && in.Pressed("pause"):
		*phase, *menu = playing, Cursor{}
	default:
		return false
	}
	return true
}
