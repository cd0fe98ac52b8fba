package runner_test

import (
	"errors"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/harness/internal/runner"
	"github.com/tickshot/tickshot/harness/internal/testgame"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

func wantFailure(t *testing.T, plan runner.Plan, parts ...string) {
	t.Helper()
	_, failure := runner.Play(plan)
	if failure == nil {
		t.Fatalf("the run passed; want %q", parts)
	}
	for _, part := range parts {
		if !strings.Contains(failure.String(), part) {
			t.Errorf("want %q in:\n%v", part, failure)
		}
	}
}

func TestLinesThatFail(t *testing.T) {
	for text, want := range map[string][]string{
		"hold right 2\nexpect x == 3":       {"t.tour:2: at tick 2: x is 2\n    line: expect x == 3\n    state: "},
		"expect wod == 3":                   {`unknown field "wod" (did you mean "wood"?)`},
		"expect screen play":                {`the screen is "title"`},
		`expect text "0 wod"`:               {`no text has "0 wod" (did you mean "0 wood"?)`},
		"expect no text wood":               {`view scene shows "0 wood"`},
		"wait 5\nuntil wood >= 3 within 2s": {"t.tour:2: at tick 125: gave up after 120 ticks (2s): wood is 0", "state: ", "title"},
		"until wood == 1":                   {"gave up after 3600 ticks (60s)"},
		"until not wod == 1 within 9":       {"gave up after 9 ticks", `did you mean "wood"?`},
		"until name > 1":                    {"at tick 0: name is a text"},
		"goto 50 within 49":                 {"at tick 49: gave up after 49 ticks", "line: goto 50 within 49", "state: "},
		"goto 3\ngoto 1":                    {"t.tour:2: at tick 3: the dot cannot go back", "state: "},
		`click "New Game"`:                  {`no control "New Game" is on offer (did you mean "New game"?)`},
		"click Continue":                    {`control "Continue" is disabled`},
		"click Buy":                         {`click one by its id: "buy-axe", "buy-net"`},
		"save\nload sve":                    {`nothing is saved in slot "sve" (did you mean "save"?)`},
		"shot a subjects dott":              {`no view drew subject "dott" (did you mean "dot"?)`},
	} {
		t.Run(text, func(t *testing.T) { wantFailure(t, planOf(t, dot, text), want...) })
	}
}

func TestAFailureInAnEarlierTour(t *testing.T) {
	wantFailure(t, planOf(t, dot, "after 1\nload", "after 2\nsave", "expect x == 1"),
		"2.tour:1: at tick 0: x is 0", "played first for 1.tour:1: after 2\n    played first for t.tour:1: after 1")
}

type bare struct{ Callback func() }

func (*bare) Tick(sim.Input) {}

type empty struct{}

func (empty) Tick(sim.Input) {}

func gameOf(logic sim.Sim, views ...harness.View) harness.Game {
	return harness.Game{Name: "g", Actions: []string{"right"}, New: func(harness.Boot) (sim.Sim, []harness.View) { return logic, views }}
}

func TestWhatAGameLacks(t *testing.T) {
	wantFailure(t, planOf(t, gameOf(nil), "wait 1"), "t.tour: at boot: the game's New returned a nil sim")
	wantFailure(t, planOf(t, gameOf(empty{}, nil), "wait 1"), "view 1 from the game's New is nil")
	wantFailure(t, planOf(t, gameOf(&bare{func() {}}), "wait 1"), "at boot: ", "callback")
	for text, want := range map[string]string{"save": "sim.Saver", "load": "sim.Saver", "click a": "sim.Controller", "until not screen a": "sim.Screener"} {
		wantFailure(t, planOf(t, gameOf(empty{}), text), "t.tour:1: at tick 0: ", want)
	}
}

func TestAVerbKeepsToTheGamesActions(t *testing.T) {
	game := gameOf(empty{})
	game.Verbs = []harness.Verb{{Name: "run", Parse: func([]string) (harness.Errand, error) {
		return func(sim.Sim) (sim.Intent, bool, error) { return sim.Intent{Held: []string{"rihgt"}}, false, nil }, nil
	}}}
	wantFailure(t, planOf(t, game, "run"), `the verb holds unknown action "rihgt" (did you mean "right"?)`)
}

func TestPanics(t *testing.T) {
	calls := 0
	inTick := testgame.Game(testgame.Rules{Trap: func(harness.Boot) {
		if calls++; calls == 7 {
			var none []int
			_ = none[calls]
		}
	}})
	wantFailure(t, planOf(t, inTick, "wait 10\n\nhold trap 50"),
		"t.tour:3: at tick 17: panic: runtime error: index out of range [7]", "line: hold trap 50\n    in runner_test.TestPanics", "testgame.(*Dot).Tick (")

	inDraw := gameOf(empty{}, harness.DrawFunc(func(*raster.Canvas) { panic("no paint") }))
	wantFailure(t, planOf(t, inDraw, "wait 4\nshot a"), "t.tour:2: at tick 4: panic: no paint", "failure_test.go:")

	inNew := harness.Game{Name: "g", New: func(harness.Boot) (sim.Sim, []harness.View) { panic("no disc") }}
	wantFailure(t, planOf(t, inNew, "wait 1"), "t.tour: at boot: panic: no disc")

	exits := testgame.Game(testgame.Rules{Trap: func(harness.Boot) { runtime.Goexit() }})
	wantFailure(t, planOf(t, exits, "press trap"), "t.tour:1: at tick 1: the game ended its goroutine")
}

func TestWatchdogAbandonsAGameAndBlocksItsWrites(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		wake, calls := make(chan struct{}), 0
		var lateWrite error
		plan := planOf(t, testgame.Game(testgame.Rules{Trap: func(boot harness.Boot) {
			calls++
			<-wake
			lateWrite = boot.Saves.Write("late", nil)
		}}), "wait 40\nhold trap 5\nshot late")
		plan.Capture = func(p runner.Picture) error {
			t.Errorf("%s left an abandoned run", p.File)
			return nil
		}
		wantFailure(t, plan, "t.tour:2: at tick 41: the game has not answered for 20s", "testgame.(*Dot).Tick (")
		close(wake)
		if synctest.Wait(); lateWrite == nil || calls != 1 {
			t.Errorf("after waking, the game ticked %d more times and its write gave %v", calls-1, lateWrite)
		}
	})
}

func TestWatchdogBlocksAShotThatWakes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		plan := planOf(t, gameOf(empty{}, harness.DrawFunc(func(*raster.Canvas) { time.Sleep(time.Hour) })), "shot late")
		plan.Capture = func(runner.Picture) error {
			t.Error("a picture left an abandoned run")
			return nil
		}
		wantFailure(t, plan, "t.tour:1: at tick 0: the game has not answered")
		time.Sleep(2 * time.Hour)
	})
}

func TestWatchdogLetsASlowGameFinish(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slow := testgame.Game(testgame.Rules{Trap: func(harness.Boot) { time.Sleep(runner.DefaultPatience - time.Second) }})
		mustPlay(t, planOf(t, slow, "hold trap 100"))
	})
}

func TestACaptureErrorEndsTheRun(t *testing.T) {
	plan := planOf(t, dot, "shot a\nshot b")
	plan.Capture = func(runner.Picture) error { return errors.New("disk full") }
	wantFailure(t, plan, "t.tour:1: at tick 0: disk full")
}
