package ui

import (
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// A Message is a line for the player. Keep it in the sim: because it carries
// the tick on which it came up, it fades the same way however frames fall.
type Message struct {
	Text  string
	Since int
}

// The life of a message, in ticks. Its text is whole at first, and then fades
// as far as it can while it is still easy to read. Then the text goes, and the
// empty plate fades out.
const (
	messageHold  = 30
	MessageTicks = 210 // how long the text shows
	plateFade    = 8
)

// Message draws the message line at the bottom, as it is on the tick now.
func (f *Frame) Message(m Message, now int) {
	age := now - m.Since
	if m.Text == "" || age < 0 || age >= MessageTicks+plateFade {
		return
	}
	fading := age
	if f.fault != nil {
		fading = f.fault.age(m, now)
	}
	faded := sim.Clamp(float32(fading-messageHold)/(MessageTicks-messageHold), 0, 1)
	style := f.strong(bodyText, raster.Mix(f.look.Ink, f.look.faded, faded))
	pad := f.Points(14)
	var b raster.Box
	for _, part := range [...]float32{0.9, 0.7, 0.5} {
		style.Wrap = float32(f.Area.W*part) - pad - pad
		w, h := style.Measure(m.Text)
		var ok bool
		if b, ok = f.find(Bottom, pad+w+pad, max(f.Line, h+f.Points(12))); ok {
			break
		}
	}
	f.taken = append(f.taken, b)
	if age < MessageTicks {
		f.card(b, f.look.Radius+f.look.Radius)
		f.label(m.Text, b, style, raster.AlignCenter)
		return
	}
	f.Canvas.Push()
	f.Canvas.Fade(float32(float32(MessageTicks+plateFade-age) / plateFade))
	f.card(b, f.look.Radius+f.look.Radius)
	f.Canvas.Pop()
}
