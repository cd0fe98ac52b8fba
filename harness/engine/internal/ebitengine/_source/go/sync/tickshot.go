// This file is added to package sync. What a Pool keeps depends on the collector
// and the processor, so for the game's goroutines it is a stack.

package sync

import (
	"runtime"
	"sync/atomic"
)

// mostPooled bounds a pool that is given more than it is asked for.
const mostPooled = 4096

type gamePool struct {
	// busy matters only beside a goroutine that is no longer waited for.
	busy  atomic.Bool
	items []any
}

// enter reports whether the caller has the stack, until it clears busy.
func (p *gamePool) enter() bool { return runtime.TickshotIsGame() && !p.busy.Swap(true) }

func (p *gamePool) put(x any) {
	if x != nil && len(p.items) < mostPooled {
		p.items = append(p.items, x)
	}
	p.busy.Store(false)
}

func (p *gamePool) get(otherwise func() any) (x any) {
	if last := len(p.items) - 1; last >= 0 {
		x, p.items[last], p.items = p.items[last], nil, p.items[:last]
	}
	if p.busy.Store(false); x == nil && otherwise != nil {
		return otherwise()
	}
	return x
}
