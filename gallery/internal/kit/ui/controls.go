package ui

import "github.com/tickshot/tickshot/sim"

// Offer returns an enabled control.
func Offer(id, label string) sim.Control { return OfferIf(id, label, true) }

// OfferIf returns a control that is shown even when it is not enabled.
func OfferIf(id, label string, enabled bool) sim.Control {
	return sim.Control{ID: id, Label: label, Enabled: enabled}
}

// Asked reports whether an action was pressed, or the control of that name.
func Asked(in sim.Input, action string) bool { return in.Pressed(action) || in.Activated(action) }

// Lever reads two opposite actions, or the controls of those names, as -1, 0 or 1.
func Lever(in sim.Input, less, more string) (way float32) {
	if in.Held(less) || in.Activated(less) {
		way--
	}
	if in.Held(more) || in.Activated(more) {
		way++
	}
	return way
}
