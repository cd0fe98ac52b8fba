// Package transcribe writes a recorded run as a tour that a person can edit,
// and that gives the sim the same input on every tick. Its [Queue] keeps a
// person's input to what a tour can say.
package transcribe

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/tickshot/tickshot/harness/internal/driver"
	"github.com/tickshot/tickshot/harness/internal/replay"
	"github.com/tickshot/tickshot/harness/internal/runner"
	"github.com/tickshot/tickshot/harness/internal/tour"
)

// Tour returns the text of a tour that plays as the replay does. Game must have
// the options that it was recorded with. It plays both, headless, to learn the
// labels and screens and to compare them. Its error says why the recording
// cannot be a tour, and offers the replay.
func Tour(r *replay.Replay, game driver.Game) ([]byte, error) {
	text, err := transcribe(r, game)
	if err != nil {
		return nil, fmt.Errorf("the recording cannot be a tour: %w (save it as a replay, which keeps all of it)", err)
	}
	return text, nil
}

func transcribe(r *replay.Replay, game driver.Game) ([]byte, error) {
	plan, err := r.Plan(game, "the recording")
	if err != nil {
		return nil, err
	}
	want, failure := listen(plan, r)
	if failure != nil {
		if _, left := errors.AsType[*replay.Disagreement](failure.Cause); left || r.Stopped == "" {
			return nil, fmt.Errorf("it does not play back: %w", failure.Cause)
		}
	}
	if len(want.beats) == 0 {
		return nil, errors.New("nothing has been played yet")
	}
	text, err := write(r, want.beats)
	if err != nil {
		return nil, err
	}
	if len(text) > tour.MaxBytes {
		return nil, fmt.Errorf("it is too long: %d kB, where a tour may have 1 MiB", len(text)/1000)
	}
	return text, verify(text, r, game, want)
}

// verify reads and plays a tour as its owner will, with no saves.
func verify(text []byte, r *replay.Replay, game driver.Game, want *transcript) error {
	t, err := tour.Parse(r.Tour, "the tour", text, game.Vocabulary())
	if err != nil {
		first, _, _ := strings.Cut(err.Error(), "\n")
		return errors.New(first)
	}
	got, failure := listen(runner.Plan{Game: game, Tour: t, Pass: r.Pass}, r)
	tick, differs := firstDifference(want.beats, got.beats)
	switch {
	case !differs && got.ending == want.ending:
		return nil
	case len(r.Saves) > 0:
		return errors.New("it began with saved games, and a tour begins with none")
	case failure != nil:
		return errors.New(failure.Message())
	case differs:
		return fmt.Errorf("a tour cannot give the input of tick %d", tick)
	}
	return errors.New("the same input leads to another state, so the game depends on more than its input")
}

// listen plays a plan headless, and returns what the game was given.
func listen(plan runner.Plan, r *replay.Replay) (*transcript, *runner.Failure) {
	l := &listener{}
	plan.Headless, plan.Taps = true, append(plan.Taps, l)
	if r.Stopped != "" {
		plan.Patience = 5 * time.Second // the game may well hang again, while someone waits
	}
	run, failure := runner.Play(plan)
	heard := &transcript{beats: l.heard(), ending: run.Result.Hash}
	if failure != nil {
		heard.ending = fmt.Sprint("stopped at tick ", failure.Tick)
	}
	return heard, failure
}
