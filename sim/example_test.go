package sim_test

import (
	"fmt"

	"github.com/tickshot/tickshot/sim"
)

// farm lays an egg each hour, and sells them at midnight.
type farm struct {
	Clock       sim.Clock
	Eggs, Coins int
}

func (f *farm) Tick(in sim.Input) {
	span := f.Clock.Tick()
	if in.Pressed("sleep") {
		span.To = f.Clock.Skip(8 * sim.Hour).To
	}
	for event := range span.Events() {
		switch event.Kind {
		case sim.HourChanged:
			f.Eggs++
		case sim.DateChanged:
			f.Eggs, f.Coins = 0, f.Coins+f.Eggs
		}
	}
}

func Example() {
	f := &farm{Clock: sim.NewClock(sim.ClockOptions{Start: sim.At(1, 20, 0), Scale: sim.Hour})}
	var in sim.Input
	for range 2 * sim.DefaultTickRate {
		in = in.Next(sim.Intent{})
		f.Tick(in)
	}
	fmt.Println(f.Clock.Now(), f.Eggs, f.Coins)

	f.Tick(in.Next(sim.Intent{Held: []string{"sleep"}}))
	fmt.Println(f.Clock.Now(), f.Eggs, f.Coins)
	// Output:
	// day 1 22:00 2 0
	// day 2 06:01 7 3
}

func ExampleHash() {
	type player struct {
		HP    int
		onHit func()
	}
	_, err := sim.Hash(struct{ Player player }{player{HP: 3, onHit: func() {}}})
	fmt.Println(err)
	// Output:
	// cannot hash field player.onHit: it is a function; keep it out of the state, tag it `sim:"-"`, or give its owner a HashValue method
}
