package player

import (
	"fmt"
	"slices"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/harness/internal/runner"
	"github.com/tickshot/tickshot/harness/internal/tour"
	"github.com/tickshot/tickshot/internal/shots"
)

func init() { shots.PlayTo = playTo }

func playTo(game harness.Game, tourFile, shot string, pass harness.Pass) error {
	plan, err := (&request{game: &game, tour: tourFile, pass: pass}).plan()
	if err != nil {
		return err
	}
	last := slices.IndexFunc(plan.Tour.Steps, func(s tour.Step) bool { return s.Op == tour.Shot && s.Name == shot })
	if last < 0 {
		return fmt.Errorf("%s has no shot %q", tourFile, shot)
	}
	plan.Tour.Steps = plan.Tour.Steps[:last+1]
	if _, failure := runner.Play(plan); failure != nil {
		return fmt.Errorf("%v", failure)
	}
	return nil
}
