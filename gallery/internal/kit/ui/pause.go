package ui

import "github.com/tickshot/tickshot/sim"

// Offer returns an enabled control.
func Offer(id, label string) sim.Control { return sim.Control{ID: id, Label: label, Enabled: true} }

// Asked reports whether an action was pressed, or the control of that name.
func Asked(in sim.Input, action string) bool { return in.Pressed(action) || in.Activated(action) }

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
