package sim_test

import (
	"fmt"
	"time"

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

func ExampleHash_fields() {
	type player struct {
		HP, Wood int
		Path     []int `sim:"-"` // a cache
	}
	type game struct{ Player player }
	before, _ := sim.Hash(game{player{HP: 3}})
	after, _ := sim.Hash(game{player{HP: 2, Path: []int{4, 5}}})
	for i, field := range after.Fields {
		fmt.Println(field.Name, "changed:", field != before.Fields[i])
	}
	// Output:
	// player.hp changed: true
	// player.wood changed: false
}

func ExampleLookup() {
	type boat struct{ X float32 }
	harbour := struct{ Boats []boat }{[]boat{{X: 4}, {X: 0.1}}}
	fmt.Println(sim.Lookup(harbour, "boats"))
	fmt.Println(sim.Lookup(harbour, "boats.1.x"))
	// Output:
	// 2 <nil>
	// 0.1 <nil>
}

func ExampleInput_Next() {
	var in sim.Input
	for _, held := range [][]string{{"jump"}, {"jump"}, nil} {
		in = in.Next(sim.Intent{Held: held})
		fmt.Println(in.Pressed("jump"), in.Held("jump"), in.Released("jump"))
	}
	// Output:
	// true true false
	// false true false
	// false false true
}

func ExampleRand() {
	dice := sim.NewRand(7)
	saved := dice
	fmt.Println(1+dice.IntN(6), 1+dice.IntN(6), 1+dice.IntN(6))
	fmt.Println(1+saved.IntN(6), 1+saved.IntN(6), 1+saved.IntN(6))
	// Output:
	// 4 2 6
	// 4 2 6
}

func ExampleClock() {
	clock := sim.NewClock(sim.ClockOptions{Start: sim.At(1, 5, 0), Scale: sim.Hour})
	for tick := 1; tick <= 100; tick++ {
		if clock.Tick().Crossed(sim.At(1, 6, 0)) {
			fmt.Println("dawn at tick", tick)
		}
	}
	fmt.Println(clock.Now())
	// Output:
	// dawn at tick 60
	// day 1 06:40
}

func ExamplePacer() {
	pacer := sim.NewPacer(sim.PacerOptions{TickRate: 50})
	for range 3 {
		fmt.Println(pacer.Advance(15 * time.Millisecond))
	}
	// Output:
	// 0 0.75
	// 1 0.5
	// 1 0.25
}

func ExampleSin() {
	// The conversion stops a CPU from fusing the product with the sum.
	height := float32(8*sim.Sin(float32(0.5))) + 100
	fmt.Printf("%.3f\n", height)
	// Output: 103.835
}
