package suite

import (
	"cmp"
	"slices"
	"sync"
)

// maxWorkers bounds memory, since each run holds its frames and its world.
// Further cores are not idle: the runs share them to draw their frames.
const maxWorkers = 8

// queue does work on a few goroutines, the heaviest first, so that no long run
// is left to finish alone. The zero queue is ready to use.
type queue struct {
	mu      sync.Mutex
	pending []work // the heaviest last
	working int
}

type work struct {
	weight int64
	do     func()
}

// add queues work, and returns a channel that is closed when it is done.
func (q *queue) add(weight int64, do func()) <-chan struct{} {
	done := make(chan struct{})
	q.mu.Lock()
	defer q.mu.Unlock()
	i, _ := slices.BinarySearchFunc(q.pending, weight, func(t work, w int64) int { return cmp.Compare(t.weight, w) })
	q.pending = slices.Insert(q.pending, i, work{weight, func() {
		defer close(done)
		do()
	}})
	return done
}

// start sees that all the work added so far gets done, on up to the given
// number of goroutines. It does not wait.
func (q *queue) start(workers int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.pending) > 0 && q.working < min(max(workers, 1), maxWorkers) {
		q.working++
		go func() {
			for do := q.next(); do != nil; do = q.next() {
				do()
			}
		}()
	}
}

// next returns the heaviest work, or nil to a worker that must then stop.
func (q *queue) next() func() {
	q.mu.Lock()
	defer q.mu.Unlock()
	last := len(q.pending) - 1
	if last < 0 {
		q.working--
		return nil
	}
	do := q.pending[last].do
	q.pending = slices.Delete(q.pending, last, last+1)
	return do
}
