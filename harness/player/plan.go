package player

import (
	"fmt"

	"github.com/tickshot/tickshot/harness/internal/gogame"
	"github.com/tickshot/tickshot/harness/internal/runner"
	"github.com/tickshot/tickshot/harness/internal/tour"
)

func (r *request) plan() (runner.Plan, error) {
	if r.replay != "" {
		return r.replayPlan()
	}
	game, err := gogame.New(*r.game, r.options)
	if err != nil {
		return runner.Plan{}, err
	}
	plan := runner.Plan{Game: game, Pass: r.pass, Headless: r.headless, DrawEvery: r.drawEvery}
	if r.byPerson() {
		return plan, nil
	}
	if r.shot != nil {
		plan.Tour = idleTour(*r.shot)
		return plan, nil
	}
	plan.Tour, err = tour.LoadFile(r.tour, game.Vocabulary())
	return plan, err
}

// idleTour waits until a tick and takes a shot.
func idleTour(tick int64) *tour.Tour {
	name, source := fmt.Sprintf("tick-%d", tick), fmt.Sprintf("--shot %d", tick)
	return &tour.Tour{Name: name, Path: source, Seed: tour.DefaultSeed, Steps: []tour.Step{
		{Op: tour.Hold, Ticks: tick},
		{Op: tour.Shot, Name: name},
	}}
}
