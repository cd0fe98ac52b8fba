package player

import (
	"errors"
	"image"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/harness/internal/driver/gogame"
	"github.com/tickshot/tickshot/harness/internal/runner"
	"github.com/tickshot/tickshot/harness/internal/tour"
)

// Play plays a tour's file on a pass, and gives capture each picture, which is valid
// only during the call. An error of capture ends the run and is returned.
//
// It is for tickshot's own gallery and benchmarks, and may change in any version.
func Play(game harness.Game, tourFile string, pass harness.Pass, capture func(file string, picture *image.NRGBA) error) error {
	driven, err := gogame.New(game, nil)
	if err != nil {
		return err
	}
	read, err := tour.LoadFile(tourFile, driven.Vocabulary())
	if err != nil {
		return err
	}
	_, failure := runner.Play(runner.Plan{Game: driven, Tour: read, Pass: pass, Capture: func(p runner.Picture) error {
		err = capture(p.File, p.Image)
		return err
	}})
	if err == nil && failure != nil {
		return errors.New(failure.String())
	}
	return err
}
