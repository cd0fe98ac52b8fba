package live

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/harness/internal/driver"
	"github.com/tickshot/tickshot/internal/outcome"
	"github.com/tickshot/tickshot/reports"
	"github.com/tickshot/tickshot/sim"
)

const (
	defaultSlice = 25 * time.Millisecond
	maxSpeed     = 10
	endless      = math.MaxInt64
)

// Session is one game on one page. Any goroutine may call its methods.
type Session struct {
	mu      sync.Mutex
	config  Config
	outline Outline
	passes  []harness.Pass
	pass    harness.Pass
	pacer   *sim.Pacer
	person  *person // nil for a tour or a replay
	shelf   shelf

	take *take // nil until the first exchange
	// playing is whether to keep the game's rate once any jump is over.
	playing bool
	jump    *jump
	// rewind says that the jump needs a new take.
	rewind           bool
	reported, closed bool

	status Status
	screen screen
}

// jump is a run ahead that may take many exchanges.
type jump struct {
	goal
	// stepping says that each further step adds to it.
	stepping bool
}

// New checks a config. The game boots in the first exchange.
func New(c Config) (*Session, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	c.Plan.Headless, c.Slice = false, cmp.Or(c.Slice, defaultSlice)
	s := &Session{config: c, pass: c.Plan.Pass, passes: []harness.Pass{harness.Monitor(), harness.Phone()}, playing: true}
	if i := slices.IndexFunc(s.passes, func(p harness.Pass) bool { return p.Name == s.pass.Name }); i >= 0 {
		s.passes[i] = s.pass
	} else {
		s.passes = append(s.passes, s.pass)
	}
	s.pacer = sim.NewPacer(sim.PacerOptions{Rate: c.Plan.Game.Vocabulary().TickRate})
	s.pacer.SetSpeed(cmp.Or(c.Speed, 1))
	s.status = Status{Length: Unknown, Shots: []Shot{}}
	s.screen.session = s
	if c.Mode == PersonMode {
		if err := s.seatPerson(); err != nil {
			return nil, err
		}
	} else {
		s.prepareTour()
	}
	s.outline = s.describe()
	return s, s.open()
}

func (c Config) check() error {
	if c.Speed != 0 {
		if err := checkSpeed(c.Speed); err != nil {
			return err
		}
	}
	if c.Plan.Game == nil || (c.Plan.Tour == nil) != (c.Mode == PersonMode) {
		return errors.New("a session needs a game, and a tour unless a person plays")
	}
	d, err := c.Plan.Game.Open(driver.Setup{Pass: c.Plan.Pass})
	if err != nil {
		return err
	}
	if _, ok := d.(driver.Playable); !ok {
		err = fmt.Errorf("game %s cannot be shown in a page (watch it in its own engine)", c.Plan.Game.Name())
	}
	return errors.Join(err, d.Close())
}

func checkSpeed(speed float64) error {
	if speed >= 1 && speed <= maxSpeed {
		return nil
	}
	return fmt.Errorf("there is no speed %v (choose from 1 to %d)", speed, maxSpeed)
}

// open sets the first jump, if the config asks for one.
func (s *Session) open() error {
	at := s.config.At
	tick, err := strconv.ParseInt(at, 10, 64)
	switch {
	case at != "" && (err != nil || s.shotNamed(at) != nil):
		return s.jumpToShot(at)
	case at != "":
		return s.jumpToTick(tick)
	case s.config.RunAhead || s.config.Continue != nil:
		return s.jumpToTick(endless)
	}
	return nil
}

// Exchange carries out a request, and plays what is due for the wall time since
// the last. It returns once the game does, or the watchdog gives up on it.
func (s *Session) Exchange(r Request, elapsed time.Duration) Reply {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.screen.begin(elapsed)
	s.status.Notice = nil
	if s.closed {
		return s.reply(r.Seen)
	}
	// Time spent standing still is not made up.
	if s.take == nil || s.state() != Playing {
		elapsed = 0
	}
	if s.take == nil {
		s.startTake()
	}
	for _, c := range r.Commands {
		if err := s.obey(c); err != nil {
			s.complain(err)
		}
	}
	if s.rewind {
		s.startTake()
	}
	if s.person != nil {
		for _, e := range r.Events {
			s.feel(e)
		}
	}
	switch s.state() {
	case Jumping:
		s.runAhead()
	case Playing:
		s.play(elapsed, r.Sound)
	}
	if s.state() == Paused {
		s.screen.stand()
	}
	s.screen.inspectIfDue()
	return s.reply(r.Seen)
}

// Close ends the run. A person's recordings stay in [Session.Unsaved].
func (s *Session) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closed {
		s.dropTake()
		s.closed, s.playing, s.jump = true, false, nil
	}
}

func (s *Session) state() State {
	switch {
	case s.jump != nil:
		return Jumping
	case s.status.Failure != "":
		return Failed
	case s.status.Result != "":
		return Ended
	case s.playing:
		return Playing
	}
	return Paused
}

func (s *Session) running() bool { return s.take != nil && !s.take.over }

func (s *Session) complain(err error) { s.status.Notice = &Notice{Text: err.Error(), Error: true} }

func (s *Session) dropTake() {
	if s.running() && s.person != nil {
		s.secure()
	}
	if s.take != nil {
		s.take.drop()
		s.take.over = true
	}
}

// startTake begins the run again, and parks it before its first tick.
func (s *Session) startTake() {
	s.dropTake()
	t := newTake()
	plan := s.config.Plan
	if plan.Pass = s.pass; s.reported || s.pass != s.config.Plan.Pass {
		plan.Capture = nil
	}
	if s.person != nil {
		s.person.steer(t, &plan, s.config.Options)
	}
	if s.jump != nil {
		t.goal.shot = s.jump.shot
	}
	s.shelf.leading = s.take == nil && s.config.Continue == nil || s.person != nil && s.person.empty()
	s.take, s.rewind = t, false
	st := &s.status
	st.Tick, st.Line, st.Shot, st.Failure, st.Result, st.Checks = 0, 0, "", "", "", ""
	t.start(plan)
	s.arrive()
}

// advance plays up to a goal.
func (s *Session) advance(to goal) {
	s.take.advance(to)
	s.arrive()
}

// do runs a job on the game's goroutine, and reports whether the run survived it.
func (s *Session) do(job func() error) bool {
	if !s.running() {
		return false
	}
	if s.take.do(job); s.take.over || s.take.closing {
		s.arrive()
	}
	return s.running()
}

// arrive takes in where the run has got to.
func (s *Session) arrive() {
	t, st := s.take, &s.status
	if !t.over {
		st.Tick, st.Shot = t.game.Tick(), ""
		if t.step != nil && s.config.Mode == TourMode {
			st.Line = t.step.Line
		}
		s.noteShots(t.shots)
		s.screen.moved()
		if t.atShot != nil {
			st.Shot = t.step.Name
			s.screen.showShot(t.atShot)
		}
		s.storeSaves()
		st.Furthest = max(st.Furthest, st.Tick)
		if !t.closing {
			return
		}
		s.screen.lastLook()
		for !t.over {
			t.do(nil)
		}
	}
	s.finish()
}

// finish takes in the outcome of a run that is over.
func (s *Session) finish() {
	t, st := s.take, &s.status
	s.jump, s.playing = nil, false
	st.Checks = strings.TrimSuffix(reports.Text(outcome.Run{Checks: t.run.Checks}), "\n")
	if t.failure != nil {
		st.Failure, st.Tick = t.failure.String(), t.failure.Tick
		if len(t.failure.PlayedFor) > 0 {
			st.Tick = 0 // the tick is another tour's
		} else if s.config.Mode == TourMode {
			st.Line = t.failure.Line
		}
		st.Furthest = max(st.Furthest, st.Tick)
	} else if line, err := t.run.Result.JSON(); err != nil {
		st.Failure = err.Error()
	} else {
		st.Result, st.Length = strings.TrimSuffix(string(line), "\n"), st.Tick
	}
	switch {
	case s.person != nil:
		s.person.stopped(t.failure)
	case !s.reported && s.pass == s.config.Plan.Pass:
		if s.reported = true; s.config.Finished != nil {
			s.config.Finished(t.run, t.failure)
		}
	}
}

// play keeps the game's rate for one frame.
func (s *Session) play(elapsed time.Duration, listening bool) {
	ticks, alpha := s.pacer.Advance(elapsed)
	to, behind := s.status.Tick+int64(ticks), s.behind()
	if behind && to >= s.person.length() {
		to, s.playing = s.person.length(), false
		s.status.Notice = &Notice{Text: "This is the end of the recording. Resume to play on."}
	}
	if to > s.status.Tick {
		s.advance(goal{tick: to})
	}
	if s.state() == Playing {
		s.screen.play(alpha, elapsed, listening)
	}
}

// runAhead plays one slice of the jump.
func (s *Session) runAhead() {
	to := s.jump.goal
	arrived := func() bool { return s.status.Tick >= to.tick || to.shot != "" && s.status.Shot == to.shot }
	if !arrived() {
		to.deadline = time.Now().Add(s.config.Slice)
		s.advance(to)
	}
	if arrived() {
		s.jump = nil
		s.screen.settle()
	}
}
