// This file is added to the runtime, so that a game's goroutines run one at a
// time, in the order that they became ready. One keeps its turn until it blocks
// on something of the game's own: through system calls, collections and
// preemption. The runtime's goroutines, and tickshot's, run freely.

package runtime

import (
	"internal/stringslite"
	"unsafe"
)

// The values of g.tickshot.
const (
	tickshotFree     = iota // not the game's
	tickshotRunning         // it has the turn
	tickshotBlocked         // it needs the turn before it goes on
	tickshotQueued          // it waits for the turn
	tickshotReleased        // it runs without the turn, until it blocks
)

// After so many turns with no pause, the clock moves all the same: at first, and then until there is a pause.
const (
	tickshotFirstRush = 1 << 20
	tickshotLaterRush = 1 << 8
)

var tickshotTurns struct {
	lock       mutex
	holder     guintptr
	queue      gQueue
	clock      guintptr // the goroutine in TickshotAwaitIdle
	count      uint64
	rush       int
	rushed     bool
	awaitingIO int
}

func init() {
	getg().tickshot = tickshotRunning
	tickshotTurns.holder.set(getg())
}

// tickshotPass runs the next goroutine if none has the turn. It unlocks the turns.
func tickshotPass() {
	t := &tickshotTurns
	var next *g
	if t.holder == 0 {
		t.rush++
		overdue := t.rush > tickshotFirstRush || t.rushed && t.rush > tickshotLaterRush
		if t.clock != 0 && (t.queue.empty() || overdue) {
			next, t.clock, t.rush, t.rushed = t.clock.ptr(), 0, 0, !t.queue.empty()
		} else {
			next = t.queue.pop()
		}
	}
	if next != nil {
		next.tickshot = tickshotRunning
		t.holder.set(next)
		t.count++
	}
	unlock(&t.lock)
	if next != nil {
		ready(next, 0, true)
	}
}

// tickshotReady queues a goroutine of the game's in place of readying it.
func tickshotReady(gp *g) bool {
	if gp.tickshot != tickshotBlocked {
		return false
	}
	lock(&tickshotTurns.lock)
	gp.tickshot = tickshotQueued
	tickshotTurns.queue.pushBack(gp)
	tickshotPass()
	return true
}

// tickshotLeave ends a goroutine's turn, if it still has it.
func tickshotLeave(gp *g) {
	lock(&tickshotTurns.lock)
	tickshotGiveUp(gp)
}

// tickshotGiveUp is tickshotLeave with the turns locked. It unlocks them.
func tickshotGiveUp(gp *g) {
	if tickshotTurns.holder.ptr() == gp {
		tickshotTurns.holder = 0
	}
	tickshotPass()
}

// TickshotIsGame reports whether the caller runs by turns and by the game's clock.
func TickshotIsGame() bool { return getg().tickshot != tickshotFree && getg().tickshotHolds == 0 }

// tickshotParks is called on the system stack as a goroutine parks, and reports whether that ends its turn.
func tickshotParks(gp *g) bool {
	if gp.tickshot == tickshotFree || gp.tickshotHolds > 0 {
		return false
	}
	switch gp.waitreason {
	case waitReasonChanReceive, waitReasonChanSend, waitReasonChanReceiveNilChan, waitReasonChanSendNilChan,
		waitReasonSelect, waitReasonSelectNoCases, waitReasonSleep, waitReasonIOWait,
		waitReasonSyncCondWait, waitReasonSyncMutexLock, waitReasonSyncRWMutexRLock, waitReasonSyncRWMutexLock, waitReasonSyncWaitGroupWait:
		lock(&tickshotTurns.lock)
		gp.tickshot = tickshotBlocked
		if gp.waitreason == waitReasonIOWait {
			tickshotTurns.awaitingIO++
		}
		unlock(&tickshotTurns.lock)
		return true
	}
	return false
}

// tickshotWoke waits for the turn after a wakening that did not go through ready, such as the network's.
func tickshotWoke(reason waitReason) {
	if reason == waitReasonIOWait && TickshotIsGame() {
		lock(&tickshotTurns.lock)
		tickshotTurns.awaitingIO--
		unlock(&tickshotTurns.lock)
	}
	if getg().tickshot == tickshotBlocked {
		tickshotYield()
	}
}

// tickshotYield goes to the back of the queue.
func tickshotYield() {
	gopark(func(gp *g, _ unsafe.Pointer) bool {
		lock(&tickshotTurns.lock)
		gp.tickshot = tickshotQueued
		tickshotTurns.queue.pushBack(gp)
		tickshotGiveUp(gp)
		return true
	}, nil, waitReasonZero, traceBlockGeneric, 1)
}

func tickshotIsRuntime(pc uintptr) bool {
	name := funcname(findfunc(pc))
	return stringslite.HasPrefix(name, "runtime.") || stringslite.HasPrefix(name, "os/signal.")
}

// tickshotGosched yields, unless the runtime itself asked, which it does at no fixed moment.
//
//go:yeswritebarrierrec
func tickshotGosched(pc uintptr) bool {
	if !TickshotIsGame() || tickshotIsRuntime(pc) {
		return false
	}
	tickshotYield()
	return true
}

// tickshotGo starts a goroutine of the game's at the back of the queue.
func tickshotGo(fn *funcval, pc uintptr) bool {
	gp := getg()
	if fn == nil || !TickshotIsGame() || tickshotIsRuntime(fn.fn) {
		return false
	}
	systemstack(func() {
		started := newproc1(fn, gp, pc, true, waitReasonSleep)
		started.tickshot = tickshotBlocked
		tickshotReady(started)
	})
	return true
}

func tickshotExit() {
	if gp := getg(); gp.tickshot != tickshotFree {
		systemstack(func() {
			lock(&tickshotTurns.lock)
			gp.tickshot, gp.tickshotHolds = tickshotFree, 0
			unlock(&tickshotTurns.lock)
			tickshotLeave(gp)
		})
	}
}

// tickshotSwitch passes the turn to the other side of a coroutine.
func tickshotSwitch(c *coro) {
	gp, next := getg(), c.gp.ptr()
	if next == nil {
		return
	}
	lock(&tickshotTurns.lock)
	gp.tickshot, next.tickshot = tickshotFree, gp.tickshot
	if tickshotTurns.holder.ptr() == gp {
		tickshotTurns.holder.set(next)
	}
	unlock(&tickshotTurns.lock)
}

// TickshotHold keeps the turn until TickshotUnhold, whatever the caller waits
// for. The goroutines that it starts meanwhile are not the game's.
func TickshotHold() { getg().tickshotHolds++ }

// TickshotUnhold ends a TickshotHold.
func TickshotUnhold() { getg().tickshotHolds-- }

// TickshotAwaitIdle returns when no other goroutine of the game's can run, and
// reports whether one waits for the network.
func TickshotAwaitIdle() bool {
	gopark(func(gp *g, _ unsafe.Pointer) bool {
		lock(&tickshotTurns.lock)
		gp.tickshot = tickshotQueued
		tickshotTurns.clock.set(gp)
		tickshotGiveUp(gp)
		return true
	}, nil, waitReasonZero, traceBlockGeneric, 1)
	return tickshotTurns.awaitingIO > 0
}

// TickshotTurn returns the number of the present turn and the goroutine that has it, or zeros if none has, or it is held.
func TickshotTurn() (turn, goroutine uint64) {
	lock(&tickshotTurns.lock)
	if gp := tickshotTurns.holder.ptr(); gp != nil && gp.tickshot == tickshotRunning && gp.tickshotHolds == 0 {
		turn, goroutine = tickshotTurns.count+1, gp.goid
	}
	unlock(&tickshotTurns.lock)
	return turn, goroutine
}

// TickshotRelease ends a turn that has gone on too long. Its goroutine runs on beside the others.
func TickshotRelease(turn uint64) {
	systemstack(func() {
		lock(&tickshotTurns.lock)
		if gp := tickshotTurns.holder.ptr(); gp != nil && gp.tickshot == tickshotRunning && tickshotTurns.count+1 == turn {
			gp.tickshot, tickshotTurns.holder = tickshotReleased, 0
		}
		tickshotPass()
	})
}
