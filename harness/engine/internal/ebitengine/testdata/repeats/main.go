// This program does what keeps games from repeating, and prints a line about each.
package main

import (
	"context"
	secure "crypto/rand"
	"fmt"
	"hash/crc32"
	"hash/maphash"
	"iter"
	"maps"
	"math"
	old "math/rand"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

var early = fmt.Sprint(old.Intn(1e9), rand.IntN(1e9))

func digest(v ...any) uint32 { return crc32.ChecksumIEEE(fmt.Append(nil, v...)) }

func main() {
	fmt.Println("seeded:", early, secure.Text(), maphash.String(maphash.MakeSeed(), "moth"), time.Now().UnixNano())
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	fmt.Println("date:", time.Now().Format(time.RFC3339), runtime.NumCPU(), memory.Alloc, memory.NumGC)
	clocks()
	goroutines()
	orders()
	floats()
}

func clocks() {
	start := time.Now()
	var events []string
	note := func(what string) { events = append(events, fmt.Sprint(what, time.Since(start))) }
	ticker, stopped := time.NewTicker(40*time.Minute), time.NewTimer(time.Minute)
	time.AfterFunc(time.Hour, func() { note("func@") })
	ctx, cancel := context.WithTimeout(context.Background(), 90*time.Minute)
	defer cancel()
	for ctx.Err() == nil {
		select {
		case <-ticker.C:
			note("tick@")
		case <-ctx.Done():
			note("done@")
		}
	}
	ticker.Stop()
	stopped.Stop()
	fmt.Println("timers:", events, len(stopped.C))

	for start = time.Now(); time.Since(start) < 16*time.Millisecond; {
	}
	fmt.Println("spin:", time.Since(start).Round(time.Millisecond))
}

func goroutines() {
	var order []int
	var mu sync.Mutex
	var group sync.WaitGroup
	jobs, a, b := make(chan int), make(chan int, 200), make(chan int, 200)
	for worker := range 6 {
		group.Go(func() {
			next, stop := iter.Pull(func(yield func(int) bool) {
				for job := range jobs {
					yield(job)
				}
			})
			defer stop()
			for job, ok := next(); ok; job, ok = next() {
				// Work of uneven length, with system calls and garbage.
				_, _ = os.ReadDir(".")
				for range rand.IntN(40) {
					sink = make([]*int, 1<<13)
				}
				mu.Lock()
				runtime.Gosched()
				order = append(order, worker, job, rand.IntN(100))
				mu.Unlock()
				a <- job
				b <- -job
			}
		})
	}
	for job := range 200 {
		jobs <- job
	}
	close(jobs)
	group.Wait()
	for range 200 {
		select {
		case job := <-a:
			order = append(order, job)
		case job := <-b:
			order = append(order, job)
		}
	}
	fmt.Println("workers:", digest(order))

	var done, quit atomic.Bool
	go func() {
		for !quit.Load() {
			runtime.Gosched()
		}
	}()
	go func() {
		time.Sleep(time.Second)
		done.Store(true)
	}()
	ticks := 0
	for ; !done.Load(); ticks++ {
		time.TickshotAwaitTick(time.Second / 10)
	}
	quit.Store(true)
	fmt.Println("loaded at tick:", ticks)
}

var sink []*int

func orders() {
	type thing struct{ n int }
	words, things, mixed := map[string]int{}, map[*thing]int{}, map[any]int{}
	var all []*thing
	for i := range 3000 {
		all = append(all, &thing{i})
	}
	slices.Reverse(all)
	for i, t := range all {
		words[fmt.Sprint(i)], things[t], mixed[[]any{t, i}[i%2]] = i, i, i
		if i%3 == 0 {
			delete(things, all[i/2])
		}
	}
	inserted := slices.IsSorted(slices.Collect(maps.Values(things))) && slices.IsSorted(slices.Collect(maps.Values(maps.Clone(mixed))))
	seen := 0
	for t := range things {
		delete(things, all[min(things[t]+1, len(all)-1)])
		seen++
	}
	fmt.Println("maps:", digest(slices.Collect(maps.Keys(words))), inserted, len(mixed), seen)

	var shared sync.Map
	var pool sync.Pool
	var walk []any
	for i := range 100 {
		shared.Store(fmt.Sprint(i), i)
		pool.Put(i)
	}
	for key := range shared.Range {
		walk = append(walk, key)
	}
	runtime.GC()
	runtime.GC()
	fmt.Println("sync:", digest(walk), pool.Get(), pool.Get())
}

var x, y, huge = 0.1, 1e-17, 1e30

func floats() {
	var bits []uint64
	for i := range 1000 {
		v := x * float64(i)
		for _, result := range []float64{v*x - v*v + y, math.Exp(v / 9), math.Exp2(v), math.Log(v), math.Pow(v, x), math.Hypot(v, x), math.Sin(v), math.Tanh(v / 50)} {
			bits = append(bits, math.Float64bits(result))
		}
	}
	fmt.Println("floats:", digest(bits), int32(huge), uint8(-x*100), uint32(-x*100))
}
