package player

import (
	"fmt"
	"image"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/harness/internal/driver"
	"github.com/tickshot/tickshot/harness/internal/runner"
	"github.com/tickshot/tickshot/internal/shots"
	"github.com/tickshot/tickshot/sim"
)

func init() { shots.Play = playWhole }

func playWhole(game harness.Game, tourFile string, pass harness.Pass, capture func(string, *image.NRGBA)) (played shots.Played, err error) {
	plan, err := (&request{game: &game, tour: tourFile, pass: pass}).plan()
	if err != nil {
		return played, err
	}
	plan.Game = countedGame{plan.Game, &played}
	plan.Capture = func(p runner.Picture) error {
		capture(p.File, p.Image)
		return nil
	}
	if _, failure := runner.Play(plan); failure != nil {
		return played, fmt.Errorf("%v", failure)
	}
	return played, nil
}

type countedGame struct {
	driver.Game
	played *shots.Played
}

func (g countedGame) Open(setup driver.Setup) (driver.Driver, error) {
	*g.played = shots.Played{} // forgets any tour that this one comes after
	d, err := g.Game.Open(setup)
	return &countedRun{Driver: d, played: g.played}, err
}

type countedRun struct {
	driver.Driver
	played *shots.Played
}

func (r *countedRun) Step(intent sim.Intent, ticks int64) error {
	busy := len(intent.Held) > 0 || len(intent.Activate) > 0 || intent.PointerDown || intent.Typed != ""
	for _, value := range intent.Axes {
		busy = busy || value != 0
	}
	if r.played.Ticks += ticks; !busy {
		r.played.Idle += ticks
	}
	return r.Driver.Step(intent, ticks)
}
