package runner

import (
	"github.com/tickshot/tickshot/harness/internal/driver"
	"github.com/tickshot/tickshot/harness/internal/tour"
)

// Tap follows a plan's own run, and none of the tours that it comes after.
type Tap interface {
	// Wrap is called before the first boot. The run uses the driver it returns.
	Wrap(d driver.Driver, setup driver.Setup) driver.Driver
	// Begin is called before each step. Its error ends the run.
	Begin(step *tour.Step) error
}

// WindowTap is a [Tap] that follows which ticks a shot's "draw" gives frames to.
type WindowTap interface {
	// Window is called before ticks are played, in a headless run too.
	Window(open bool)
}

func (s *session) tellWindow(open bool) {
	for _, tap := range s.Taps {
		if tap, ok := tap.(WindowTap); ok {
			tap.Window(open)
		}
	}
}

// open gives the run its driver, with the first tap nearest to the game.
func (p Plan) open(setup driver.Setup) (driver.Driver, error) {
	d, err := p.Game.Open(setup)
	if err != nil {
		return nil, err
	}
	for _, tap := range p.Taps {
		d = tap.Wrap(d, setup)
	}
	return d, nil
}

func (s *session) tellTaps(step *tour.Step) error {
	for _, tap := range s.Taps {
		if err := tap.Begin(step); err != nil {
			return err
		}
	}
	return nil
}
