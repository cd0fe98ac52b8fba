package live_test

import (
	"bytes"
	"image/color"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/harness/internal/live"
	"github.com/tickshot/tickshot/harness/internal/replay"
	"github.com/tickshot/tickshot/harness/internal/runner"
	"github.com/tickshot/tickshot/harness/internal/testgame"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

var dot = testgame.Game(testgame.Rules{})

const walk = `# A walk.
shot title
click "New game"
hold right 30
shot walked subjects dot
reboot
shot again
press chop
goto 70
expect text "1 wood"
wait 300
shot last
`

const walkTicks = 402

func TestWatchedRunEqualsFastOne(t *testing.T) {
	_, line, pictures := fast(t, planOf(t, dot, walk))
	for name, meddle := range map[string]func(*page){
		"1x":        func(*page) {},
		"10x":       func(p *page) { p.do(speed(10)) },
		"run ahead": func(p *page) { p.do(toEnd) },
		"pauses": func(p *page) {
			for range 40 {
				p.do(pause)
				p.do(step, step)
				p.do(resume)
				p.ticks(3)
			}
		},
		"jumps": func(p *page) {
			p.do(jumpTo(200))
			p.do(jumpToShot("walked"))
			p.do(jumpTo(3), resume)
			p.ticks(50)
			p.do(restart)
		},
		"another pass": func(p *page) {
			p.do(live.Command{Do: live.SetPass, Name: "phone"}, toEnd)
			p.do(jumpTo(40), live.Command{Do: live.SetPass, Name: small.Name}, resume)
		},
	} {
		t.Run(name, func(t *testing.T) {
			c, finishes := live.Config{Mode: live.TourMode, Plan: planOf(t, dot, walk), Slice: 1}, 0
			got := capture(&c.Plan)
			c.Finished = func(run runner.Run, failure *runner.Failure) {
				if finishes++; failure != nil || run.Result.Pass != small.Name {
					t.Errorf("finished on pass %s with %v", run.Result.Pass, failure)
				}
			}
			p := open(t, c)
			meddle(p)
			p.toTheEnd(7 * time.Millisecond)
			p.want(live.Ended, walkTicks)
			if p.Result != line || !strings.Contains(line, p.Hash) || p.Length != walkTicks {
				t.Errorf("got  %s\nwant %s\nwith hash %s and length %d", p.Result, line, p.Hash, p.Length)
			}
			if !maps.EqualFunc(got, pictures, bytes.Equal) || !bytes.Equal(p.pixels, pictures["last.png"]) {
				t.Error("the pictures differ from the fast run's")
			}
			p.do(jumpTo(5))
			p.do(toEnd)
			if finishes != 1 {
				t.Errorf("Finished was called %d times", finishes)
			}
		})
	}
}

func TestShotOnShowHasItsOwnPixels(t *testing.T) {
	plan := planOf(t, dot, walk)
	_, _, pictures := fast(t, plan)
	p := open(t, live.Config{Mode: live.TourMode, Plan: plan, At: "walked", Source: []byte(walk)})
	p.land()
	p.want(live.Paused, 31)
	if line := p.outline.Lines[p.Line-1]; line.Text != "shot walked subjects dot" || p.outline.Lines[0].Text != "# A walk." {
		t.Errorf("the current line is %+v", line)
	}
	for _, name := range []string{"walked", "again", "title", "last", "last", "walked"} {
		p.do(jumpToShot(name))
		p.ticks(3)
		if p.Shot != name || !bytes.Equal(p.pixels, pictures[name+".png"]) {
			t.Errorf("at shot %q, the page does not have the pixels of %s", p.Shot, name)
		}
	}
	p.wantField("x", "30")
	p.wantField("scene", `"play"`)
	want := []live.Shot{
		{Name: "title", Line: 2}, {Name: "walked", Tick: 31, Line: 5}, {Name: "again", Tick: 31, Line: 7}, {Name: "last", Tick: walkTicks, Line: 12},
	}
	if !slices.Equal(p.Shots, want) {
		t.Errorf("the shots are %v", p.Shots)
	}
	plan.Pass = harness.Phone()
	_, _, pictures = fast(t, plan)
	p.do(live.Command{Do: live.SetPass, Name: "phone"})
	if p.Shot != "walked" || !bytes.Equal(p.pixels, pictures["walked.png"]) {
		t.Error("the phone does not show its own shot")
	}
}

var white color.Color = color.White

// gauge counts its frames, and draws that and alpha. It sounds a constant.
type gauge struct {
	frames int
	alpha  float32
}

func (g *gauge) Present(alpha float32) { g.frames, g.alpha = g.frames+1, alpha }
func (g *gauge) Draw(c *raster.Canvas) { c.Rect(100*g.alpha, 10, 4, 4, white) }
func (g *gauge) Sound(samples []float32) {
	for i := range samples {
		samples[i] += 0.25
	}
}

type counter struct{ Ticks int }

func (c *counter) Tick(sim.Input) { c.Ticks++ }

func gauged(views ...harness.View) harness.Game {
	return harness.Game{Name: "gauge", New: func(harness.Boot) (sim.Sim, []harness.View) { return &counter{}, views }}
}

func TestPace(t *testing.T) {
	g := &gauge{}
	p := watch(t, planOf(t, gauged(g), "wait 10000"))
	if p.frame(tick * 5 / 2); p.Tick != 2 || g.alpha < 0.49 || g.alpha > 0.51 || p.Length != 10000 {
		t.Errorf("tick %d of %d, with alpha %v", p.Tick, p.Length, g.alpha)
	}
	if p.Frame.Top != 10 || p.Frame.Rows != 4 {
		t.Errorf("the changed rows are %+v", p.Frame)
	}
	p.frame(10 * time.Minute)
	p.want(live.Playing, 2+15)
	p.do(speed(10))
	p.frame(10 * time.Minute)
	p.want(live.Playing, 17+150)

	p.do(pause)
	frames, hash := g.frames, p.Hash
	p.ticks(100)
	p.frame(time.Hour)
	p.want(live.Paused, 167)
	p.wantField("ticks", "167")
	if g.frames != frames || p.Hash != hash || p.Frame.Rows != 0 || p.Outline != nil || p.Fields != nil {
		t.Errorf("a paused game changed: %+v", p.Status)
	}
	p.do(step)
	p.want(live.Paused, 168)
	p.exchange(live.Request{Commands: []live.Command{resume}}, time.Hour)
	p.want(live.Playing, 168)

	reloaded := &page{T: t, session: p.session}
	if reloaded.frame(0); !bytes.Equal(reloaded.pixels, p.pixels) || reloaded.outline.Game != "gauge" || reloaded.fields["ticks"] != "168" {
		t.Errorf("a reloaded page lacks something: %+v", reloaded.Status)
	}
}

func TestJumpGoesInSlices(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slow := testgame.Game(testgame.Rules{Trap: func(harness.Boot) { time.Sleep(10 * time.Millisecond) }})
		p := watch(t, planOf(t, slow, "hold trap 1000"))
		p.exchange(live.Request{Commands: []live.Command{jumpTo(900)}}, 0)
		p.frame(tick)
		if p.want(live.Jumping, 6); p.Target != 900 {
			t.Errorf("the target is %d", p.Target)
		}
		p.do(pause)
		p.want(live.Paused, 6)
	})
}

// trail draws how many frames it has had since it was last told to forget them.
type trail struct {
	game   *counter
	frames int
}

func (v *trail) Present(float32) { v.frames++ }
func (v *trail) Ticked() {
	if v.game.Ticks == 11 {
		v.frames = 0
	}
}
func (v *trail) Draw(c *raster.Canvas) { c.Rect(0, 0, float32(v.frames), 4, color.White) }

func TestShotWindowGetsOneFrameATick(t *testing.T) {
	plan := planOf(t, harness.Game{Name: "trail", New: func(harness.Boot) (sim.Sim, []harness.View) {
		c := &counter{}
		return c, []harness.View{&trail{game: c}}
	}}, "wait 20\nshot trail draw 10")
	_, _, want := fast(t, plan)
	got := capture(&plan)
	if watch(t, plan).toTheEnd(tick / 3); !bytes.Equal(got["trail.png"], want["trail.png"]) {
		t.Error("the watched shot had other frames")
	}
}

func TestSoundFollowsWallTime(t *testing.T) {
	p := watch(t, planOf(t, gauged(&gauge{}, &gauge{}), "wait 10000"))
	p.do(speed(10))
	for range 300 {
		p.frame(time.Second / 300)
	}
	if n := len(p.sound); n < harness.SampleRate-1 || n > harness.SampleRate || slices.Min(p.sound) != 0.5 || slices.Max(p.sound) != 0.5 {
		t.Errorf("a second gave %d samples", n)
	}
	p.sound = nil
	if p.frame(time.Hour); len(p.sound) != harness.SampleRate/4 {
		t.Errorf("an hour gave %d samples", len(p.sound))
	}
	p.sound, p.deaf = nil, true
	p.ticks(3)
	p.deaf = false
	p.do(jumpTo(5000))
	if p.ticks(3); len(p.sound) > 0 {
		t.Errorf("%d samples came while muted, jumping or paused", len(p.sound))
	}
}

func TestFramesAllocateNothing(t *testing.T) {
	p := watch(t, planOf(t, gauged(&gauge{}), "wait 10000"))
	p.ticks(5)
	request := live.Request{Seen: p.Serial, Sound: true}
	if n := testing.AllocsPerRun(200, func() { request.Seen = p.session.Exchange(request, tick/4).Status.Serial }); n >= 1 {
		t.Errorf("a frame makes %v allocations", n)
	}
}

func TestFailedTourStaysOnItsTick(t *testing.T) {
	_, _, pictures := fast(t, planOf(t, dot, "hold right 20\nshot here"))
	p := watch(t, planOf(t, dot, "hold right 20\nexpect x == 3\nwait 9"))
	p.do(toEnd)
	p.do(step, resume)
	p.ticks(3)
	p.want(live.Failed, 20)
	p.wantField("x", "20")
	if !strings.Contains(p.Failure, "walk.tour:2: at tick 20: x is 20") || p.Line != 2 || !bytes.Equal(p.pixels, pictures["here.png"]) {
		t.Errorf("on line %d: %s", p.Line, p.Failure)
	}
	p.do(jumpTo(19))
	p.want(live.Paused, 19)
}

func TestReplayIsWatchedLikeATour(t *testing.T) {
	plan := planOf(t, dot, walk)
	recorder := replay.Record(&plan, nil)
	_, line, pictures := fast(t, plan)
	plan, err := recorder.Replay(nil).Plan(plan.Game, "walk.replay")
	if err != nil {
		t.Fatal(err)
	}
	p := open(t, live.Config{Mode: live.ReplayMode, Plan: plan, At: "300"})
	p.land()
	p.want(live.Paused, 300)
	if p.do(jumpToShot("walked")); p.Length != walkTicks || !bytes.Equal(p.pixels, pictures["walked.png"]) {
		t.Errorf("the shot differs, or the length: %d", p.Length)
	}
	p.do(resume)
	if p.toTheEnd(tick); p.Result != line {
		t.Errorf("got  %s\nwant %s", p.Result, line)
	}
}

func TestRefusals(t *testing.T) {
	plan := planOf(t, dot, walk)
	p := watch(t, plan)
	p.do(jumpTo(9))
	for want, c := range map[string]live.Command{
		`no shot "wakled" (did you mean "walked"?)`: jumpToShot("wakled"),
		"no tick -1":                jumpTo(-1),
		"no speed 11":               speed(11),
		`no pass "tv"`:              {Do: live.SetPass, Name: "tv"},
		"nothing is being recorded": {Do: live.SaveTour},
		`unknown command "fly"`:     {Do: "fly"},
	} {
		if p.do(c); !p.notice.Error || !strings.Contains(p.notice.Text, want) {
			t.Errorf("got %+v, want %s", p.notice, want)
		}
		p.want(live.Paused, 9)
	}
	for _, c := range []live.Config{{Plan: plan, At: "nowhere"}, {Plan: plan, At: "-4"}, {Plan: plan, Speed: 0.5}, {}} {
		if _, err := live.New(c); err == nil {
			t.Errorf("New took %+v", c)
		}
	}
}

// A bubble fails if any goroutine that began in it is left.
func TestPauseIsNoHangAndCloseLeavesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := watch(t, planOf(t, dot, walk))
		p.do(jumpTo(200))
		p.do(jumpToShot("walked"))
		time.Sleep(time.Hour)
		p.do(step)
		p.want(live.Paused, 32)
		p.session.Close()
		p.do(resume, restart)
		p.want(live.Paused, 32)
	})
}

// The key for the shot before would otherwise lead to the failure again.
func TestAShotAfterAFailureHasNoTick(t *testing.T) {
	p := watch(t, planOf(t, dot, "wait 2\nshot before\nwait 3\nexpect x == 1\nshot after"))
	p.do(toEnd)
	if p.want(live.Failed, 5); p.Shots[0].Tick != 2 || p.Shots[1].Tick != live.Unknown {
		t.Errorf("the shots are %+v", p.Shots)
	}
}

func TestTheTimelineCountsEveryDevicesTicks(t *testing.T) {
	p := watch(t, planOf(t, dot, "wheel up\npointer by 1 0 10\ntouch down 1 5 5\ntouch up\ntouch tap 2 5 5\nshot a"))
	foreseen := p.Shots[0].Tick
	if p.do(jumpToShot("a")); foreseen != p.Tick || p.Length != p.Tick {
		t.Errorf("the shot is at tick %d, and the timeline had it at %d of %d", p.Tick, foreseen, p.Length)
	}
}
