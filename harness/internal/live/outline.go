package live

import (
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/harness/internal/tour"
	"github.com/tickshot/tickshot/harness/internal/usertext"
)

// prepareTour finds what can be known of a tour or a replay without playing it.
func (s *Session) prepareTour() {
	plan := &s.config.Plan
	if s.config.Mode == TourMode && s.config.Storage != nil {
		s.saveSync.storage = s.config.Storage
		if len(plan.Tour.After) > 0 {
			alone := *plan.Tour
			alone.After = nil
			plan.Tour, plan.Saves = &alone, s.firstSaves()
		}
	}
	var tick int64
	for i := range plan.Tour.Steps {
		step := &plan.Tour.Steps[i]
		if step.Op == tour.Shot {
			s.status.Shots = append(s.status.Shots, Shot{step.Name, tick, step.Line})
		}
		if length := lengthOf(step); tick == Unknown || length == Unknown {
			tick = Unknown
		} else {
			tick += length
		}
	}
	s.status.Length = tick
}

// lengthOf is a step's number of ticks, or Unknown if only playing it can tell.
func lengthOf(step *tour.Step) int64 {
	switch step.Op {
	case tour.Hold, tour.Axis, tour.Input, tour.Motion:
		return step.Ticks
	case tour.Click, tour.Type, tour.Touch:
		if step.Gesture == tour.Tap {
			return 2
		}
		return 1
	case tour.Press, tour.Pointer, tour.Until, tour.Errand:
		return Unknown
	}
	return 0
}

func (s *Session) describe() Outline {
	plan := s.config.Plan
	o := Outline{
		Game: plan.Game.Name(), Mode: s.config.Mode, Tour: plan.Tour.Name, Path: plan.Tour.Path,
		TickRate: s.words.TickRate, SampleRate: harness.SampleRate,
		Lines: []Line{}, Keys: s.bound.listed,
	}
	if s.bound.keyboard {
		o.Keyboard = s.bound.keyboardCodes()
	}
	for _, pass := range s.passes {
		o.Passes = append(o.Passes, pass.Name)
	}
	switch lines, err := usertext.Lines(s.config.Source); {
	case s.config.Mode != TourMode:
	case len(s.config.Source) > 0 && err == nil:
		for i, text := range lines {
			if text != "" || i < len(lines)-1 { // the last line's end starts no other
				o.Lines = append(o.Lines, Line{i + 1, text})
			}
		}
	default:
		for _, step := range plan.Tour.Steps {
			if step.Line > 0 {
				o.Lines = append(o.Lines, Line{step.Line, step.Source})
			}
		}
	}
	return o
}
