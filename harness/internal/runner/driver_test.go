package runner_test

import (
	"image"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/tickshot/tickshot/harness/internal/driver"
	"github.com/tickshot/tickshot/harness/internal/runner"
	"github.com/tickshot/tickshot/harness/internal/tour"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// opaque is a game as another process might offer it: it takes input and gives
// frames, and has no state to show.
type opaque struct {
	driver.Driver // nil: the runner must call nothing else
	steps         []int64
	tick          atomic.Int64
	closed        bool
}

const (
	noState    = driver.Unsupported("this engine gives no state")
	noTexts    = driver.Unsupported("this engine gives no texts")
	noSubjects = driver.Unsupported("this engine gives no subjects")
	noControls = driver.Unsupported("this engine gives no controls")
)

func (o *opaque) Name() string                             { return "opaque" }
func (o *opaque) Vocabulary() tour.Vocabulary              { return tour.Vocabulary{TickRate: 60} }
func (o *opaque) Open(driver.Setup) (driver.Driver, error) { return o, nil }
func (o *opaque) Boot() error                              { return nil }
func (o *opaque) Tick() int64                              { return o.tick.Load() }
func (o *opaque) State() (sim.State, error)                { return sim.State{}, noState }
func (o *opaque) Lookup(string) (any, error)               { return nil, noState }
func (o *opaque) Screen() (string, error)                  { return "", noState }
func (o *opaque) Controls() ([]sim.Control, error)         { return nil, noControls }

func (o *opaque) Compose() (driver.Scene, error) {
	return driver.Scene{NoTexts: noTexts, NoSubjects: noSubjects}, nil
}

func (o *opaque) Step(_ sim.Intent, ticks int64) error {
	o.steps = append(o.steps, ticks)
	o.tick.Add(ticks)
	return nil
}

func (o *opaque) Render() (*raster.Frame, error) {
	return &raster.Frame{Image: image.NewNRGBA(image.Rect(0, 0, 4, 4))}, nil
}

func (o *opaque) Close() error {
	o.closed = true
	return nil
}

func TestAGameThatGivesOnlyFrames(t *testing.T) {
	on := func(game *opaque, text string) runner.Plan {
		plan := planOf(t, dot, text)
		plan.Game = game
		return plan
	}
	game := &opaque{}
	run, pictures := mustPlay(t, on(game, "wait 700\nshot a"))
	const want = `{"format":1,"game":"opaque","tour":"t","pass":"monitor","ticks":700,"files":[{"file":"a.png","tick":700}]}` + "\n"
	if line, err := run.Result.JSON(); err != nil || string(line) != want {
		t.Errorf("got %s (%v)", line, err)
	}
	if !slices.Equal(game.steps, []int64{300, 300, 100}) || len(pictures) != 1 || len(run.Checkpoints) != 0 || !game.closed {
		t.Errorf("steps %v, %d pictures, %d checkpoints, closed %v", game.steps, len(pictures), len(run.Checkpoints), game.closed)
	}
	for line, why := range map[string]driver.Unsupported{
		"until x == 1": noState, "expect x != 1": noState, "expect not screen title": noState, "until screen play": noState,
		"expect text a": noTexts, "expect no text a": noTexts, "shot a subjects dot": noSubjects, "click Go": noControls,
	} {
		wantFailure(t, on(&opaque{}, line), "t.tour:1: at tick 0: "+string(why))
	}
}
