package ebitengine

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
)

// stdlibEdits join Go's standard library to the files in _source/go, so that a game repeats with no edit of its own.
var stdlibEdits = edits{
	// Goroutines run by turns.
	"runtime/runtime2.go": {replace("\tgcAssistBytes int64\n", "\tgcAssistBytes int64; tickshot, tickshotHolds int32\n")},
	"runtime/proc.go": {
		prepend("ready", "if tickshotReady(gp) { return }"),
		prepend("newproc", "if tickshotGo(fn, sys.GetCallerPC()) { return }"),
		prepend("goexit1", "tickshotExit()"),
		prepend("Gosched", "if tickshotGosched(sys.GetCallerPC()) { return }"),
		// The collector's workers must not be preempted here, as any call allows.
		inFunction("gopark", replace("mcall(park_m)", "mcall(park_m); if gp.tickshot != tickshotFree { tickshotWoke(reason) }")),
		prepend("park_m", "tickshotLeaves := tickshotParks(gp)"),
		inFunction("park_m",
			replace("execute(gp, true)", "if tickshotLeaves { tickshotLeave(gp) }; execute(gp, true)"),
			replace("\tschedule()", "\tif tickshotLeaves { tickshotLeave(gp) }; schedule()")),
	},
	"runtime/coro.go":     {prepend("coroswitch", "tickshotSwitch(c)"), prepend("coroexit", "tickshotSwitch(c)")},
	"runtime/mgc.go":      {prepend("gcBgMarkStartWorkers", hold)},
	"runtime/sigqueue.go": {prepend("signal_enable", hold), prepend("signal_disable", hold), prepend("signal_ignore", hold)},
	"runtime/sema.go":     {instead("internal_sync_nanotime", "return 0")},
	"runtime/select.go":   {replace("cheaprandn(", "tickshotChoose(")},
	"runtime/debug.go":    {instead("NumCPU", "return "+gameCPUs)},
	// The heap includes tickshot's own, and games put its size on the screen.
	"runtime/mstats.go": {instead("ReadMemStats", "const size = 1 << 20; *m = MemStats{Alloc: size, TotalAlloc: size, Sys: size, HeapAlloc: size, HeapSys: size, HeapInuse: size}; return")},
	// A long stack would push a crash's cause out of the part of the log that is quoted.
	"runtime/panic.go": {
		inFunction("fatalpanic", replace("exit(2)", `print("the game crashed: "); printpanics(msgs); exit(2)`)),
		inFunction("throw", keepsCause), inFunction("fatal", keepsCause),
		inFunction("fatalthrow", replace("exit(2)", "tickshotLastWords(gp.m.curg); exit(2)")),
	},

	// Time is the ticks.
	"runtime/time.go": {
		instead("time_runtimeNow", "return tickshotNow()"),
		instead("time_runtimeNano", "return tickshotRead()"),
		replace("//go:linkname timeSleep time.Sleep", "//go:linkname timeSleep time.realSleep"),
	},
	"time/sleep.go": {
		replace("func Sleep(", "func realSleep("),
		replace(":= newTimer(", ":= newGameTimer("), replace("return newTimer(", "return newGameTimer("),
		replace("return stopTimer(", "return stopGameTimer("), replace("return resetTimer(", "return resetGameTimer("),
	},
	"time/tick.go":     {replace("newTimer(", "newGameTimer("), replace("stopTimer(", "stopGameTimer("), replace("resetTimer(", "resetGameTimer(")},
	"time/zoneinfo.go": {replace("localOnce.Do(initLocal)", `localOnce.Do(func() { localLoc.name = "UTC" })`)},

	// Maps have one order.
	"runtime/alg.go":                           {instead("alginit", "tickshotFixHashes(); return")},
	"runtime/rand.go":                          {instead("maps_rand", "return 0")},
	"internal/runtime/maps/runtime_fast32.go":  {unseeded},
	"internal/runtime/maps/runtime_faststr.go": {unseeded},
	"internal/runtime/maps/table.go": {
		unseeded,
		replace("type table struct {", "type table struct { insertions *insertions"),
		replace("func (it *Iter) Init(", "func (it *Iter) initBySlots("),
		prepend("Next", "if it.dirIdx == byCopies { it.nextCopy(); return }"),
	},
	"internal/runtime/maps/map.go":     {unseeded, replace("func (m *Map) Clone(", "func (m *Map) cloneSlots(")},
	"internal/runtime/maps/runtime.go": {unseeded, prepend("runtime_mapassign", "if m.numbersKeys(typ) { return m.putNumbered(typ, key) }")},
	"internal/runtime/maps/runtime_fast64.go": {
		unseeded,
		prepend("runtime_mapassign_fast64ptr", "if m.numbersKeys(typ) { key := key; return m.putNumbered(typ, abi.NoEscape(unsafe.Pointer(&key))) }"),
	},
	"internal/sync/hashtriemap.go": {replace("uintptr(runtime_rand())", "0")},

	// A pool gives back the last thing that it was given.
	"sync/pool.go": {
		replace("type Pool struct {", "type Pool struct { game gamePool"),
		prepend("Put", "if p.game.enter() { p.game.put(x); return }"),
		prepend("Get", "if p.game.enter() { return p.game.get(p.New) }"),
	},

	// Random numbers take the seed.
	"crypto/internal/sysrand/rand.go": {replace("func Read(", "func readMachine(")},
	"hash/maphash/maphash.go":         {replace("randUint64()", "seededUint64()")},

	// These have assembly, whose last bits differ between processors.
	"math/exp.go":   {replace("if haveArchExp", "if false && haveArchExp")},
	"math/log.go":   {replace("if haveArchLog", "if false && haveArchLog")},
	"math/hypot.go": {replace("if haveArchHypot", "if false && haveArchHypot")},
}

// unseeded ignores a map's seed, which the compiler's own code may have drawn.
var unseeded = replace("m.seed)", "0)")

var keepsCause = replace(`print("fatal error: ")`, `tickshotFatalLength = copy(tickshotFatal[:], s); print("fatal error: ")`)

const hold = "TickshotHold(); defer TickshotUnhold()"

// gameCPUs is how many processors a game sees, since it may divide its work by them.
const gameCPUs = "4"

// compilerFlags fuse no multiply with an add, and convert a float that is out of range alike everywhere.
// They also leave out a debugger's tables, which take a tenth of the first build.
const compilerFlags = "-gcflags=all=-d=fmahash=qn,converthash=qy -dwarf=false"

// writeOverlay writes the changed standard library to a folder, and returns the file for go's -overlay.
func writeOverlay(goroot, dir string) (string, error) {
	files := map[string]string{}
	for name, edits := range stdlibEdits {
		original, err := os.ReadFile(filepath.Join(goroot, "src", name))
		if err != nil {
			return "", err
		}
		if files[name], err = apply(name, string(original), edits); err != nil {
			return "", err
		}
	}
	added, _ := fs.Sub(source, "_source/go")
	if err := eachFile(added, func(name, text string) { files[name] = text }); err != nil {
		return "", err
	}
	replaced := map[string]string{}
	for name := range files {
		replaced[filepath.Join(goroot, "src", name)] = filepath.Join(dir, name)
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replaced})
	if err != nil {
		return "", err
	}
	files["overlay.json"] = string(overlay)
	return filepath.Join(dir, "overlay.json"), writeFiles(dir, files)
}
