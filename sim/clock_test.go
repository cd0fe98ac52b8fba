package sim_test

import (
	"slices"
	"testing"

	"github.com/tickshot/tickshot/sim"
)

func run(c *sim.Clock, ticks int) {
	for range ticks {
		c.Tick()
	}
}

func TestASecondOfTicksIsExactlyTheScale(t *testing.T) {
	for _, rate := range []int{1, 7, 30, 50, 60, 144, 1001} {
		for _, scale := range []sim.Time{1, sim.Second, sim.Second / 3, sim.Minute, sim.Day} {
			c := sim.NewClock(sim.ClockOptions{TickRate: rate, Scale: scale})
			for second := sim.Time(1); second <= 10; second++ {
				if run(&c, rate); c.Now() != second*scale {
					t.Fatalf("rate %d, scale %d: %d after %d seconds", rate, scale, c.Now(), second)
				}
			}
		}
	}
}

func TestAHundredDaysDoNotDrift(t *testing.T) {
	// A tick is 7,200,000,000/7 microseconds, which is not whole.
	const ticksADay = 7 * 12
	c := sim.NewClock(sim.ClockOptions{TickRate: 7, Scale: 2 * sim.Hour})
	hours, dates := 0, 0
	for tick := 1; tick <= 100*ticksADay; tick++ {
		for e := range c.Tick().Events() {
			switch e.Kind {
			case sim.HourChanged:
				if hours++; e.At != sim.Time(hours)*sim.Hour {
					t.Fatalf("hour %d began at %v", hours, e.At)
				}
			case sim.DateChanged:
				if dates++; tick != dates*ticksADay || c.Now() != sim.At(dates+1, 0, 0) {
					t.Fatalf("day %d began on tick %d, at %d", dates+1, tick, c.Now())
				}
			}
		}
	}
	if hours != 2400 || dates != 100 {
		t.Errorf("%d hours and %d dates, want 2400 and 100", hours, dates)
	}
}

func TestAThousandSavesDoNotDrift(t *testing.T) {
	// A start beyond 2^53 would be rounded by a save that went through a float.
	kept := sim.NewClock(sim.ClockOptions{Start: 1<<55 + 1})
	saved, r := kept, sim.NewRand(5)
	for cycle := range 1000 {
		ticks, scale, pause := 1+r.IntN(50), sim.Time(r.IntN(1e9)), r.Chance(0.1)
		for _, c := range []*sim.Clock{&kept, &saved} {
			run(c, ticks)
			c.Resume()
			c.SetScale(scale)
			if pause {
				c.Pause()
			}
		}
		if saved = reload(t, saved, cycle%2 == 0); saved != kept {
			t.Fatalf("cycle %d: %+v, want %+v", cycle, saved, kept)
		}
	}
}

func TestEventsFireOnceWhenATickCrossesSeveral(t *testing.T) {
	c := sim.NewClock(sim.ClockOptions{TickRate: 1, Start: sim.At(1, 22, 30), Scale: 150 * sim.Minute})
	event := func(kind sim.EventKind, day, hour, minute int) sim.Event {
		return sim.Event{Kind: kind, At: sim.At(day, hour, minute)}
	}
	got := slices.AppendSeq(slices.Collect(c.Tick().Events()), c.Skip(sim.Minute).Events())
	want := []sim.Event{
		event(sim.HourChanged, 1, 23, 0), event(sim.DateChanged, 2, 0, 0), event(sim.HourChanged, 2, 0, 0),
		event(sim.HourChanged, 2, 1, 0), event(sim.TimeAdvanced, 2, 1, 0), event(sim.TimeAdvanced, 2, 1, 1),
	}
	if !slices.Equal(got, want) {
		t.Errorf("events = %v\nwant %v", got, want)
	}
	count := map[sim.EventKind]int{}
	for e := range c.Skip(3 * sim.Day).Events() {
		count[e.Kind]++
	}
	if count[sim.DateChanged] != 3 || count[sim.HourChanged] != 72 || count[sim.TimeAdvanced] != 1 {
		t.Errorf("three days at once: %v", count)
	}
}

func TestEachMomentIsCrossedOnce(t *testing.T) {
	for _, moment := range []sim.Time{1, sim.Second, sim.Second + 1} {
		var c sim.Clock
		crossed := 0
		for range 120 {
			if c.Tick().Crossed(moment) {
				crossed++
			}
		}
		if crossed != 1 {
			t.Errorf("%d was crossed %d times", moment, crossed)
		}
	}
}

func TestScaleAndPause(t *testing.T) {
	var c sim.Clock
	run(&c, 30)
	c.Pause()
	if events := slices.Collect(c.Tick().Events()); len(events) > 0 || !c.Paused() {
		t.Errorf("a paused clock gave %v", events)
	}
	c.Resume()
	c.SetScale(sim.Minute)
	run(&c, 30)
	if want := sim.Second/2 + sim.Minute/2; c.Now() != want {
		t.Errorf("now = %d, want %d", c.Now(), want)
	}
}

func TestCalendar(t *testing.T) {
	for want, at := range map[string]sim.Time{
		"day 1 00:00": 0, "day 1 23:59": sim.Day - 1, "day 3 07:05": sim.At(3, 7, 5), "day 0 23:59": -1,
	} {
		if at.String() != want {
			t.Errorf("%d is %v, want %s", at, at, want)
		}
	}
}

func TestMisusePanics(t *testing.T) {
	for name, misuse := range map[string]func(){
		"rate":  func() { sim.NewClock(sim.ClockOptions{TickRate: -1}) },
		"start": func() { sim.NewClock(sim.ClockOptions{Start: -1}) },
		"scale": func() { new(sim.Clock).SetScale(-1) },
		"skip":  func() { new(sim.Clock).Skip(-1) },
		"IntN":  func() { new(sim.Rand).IntN(-1) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if _, ok := recover().(string); !ok {
					t.Error("a negative value did not panic with a message")
				}
			}()
			misuse()
		})
	}
}
