// This file is added to package guest, and joins it to the changed runtime.

package guest

import (
	"runtime"
	"time"
)

// Process is this process's session.
var Process = Open(Runtime{
	Hold: runtime.TickshotHold, Unhold: runtime.TickshotUnhold, AwaitTick: time.TickshotAwaitTick,
	Turn: runtime.TickshotTurn, Release: runtime.TickshotRelease, Callers: runtime.TickshotCallers, CPUs: cpus(),
})

func cpus() int {
	cpus, _, _ := runtime.TickshotMachine()
	return cpus
}
