// This file is added to the runtime. It has the game's clock, its random
// choices, and what the rest of tickshot needs to know of the machine.

package runtime

import (
	"internal/cpu"
	"internal/runtime/atomic"
	"internal/stringslite"
	"unsafe"
)

// A game that reads the clock this often while it stands still is waiting for it, so each further reading moves it.
const (
	tickshotSpinReadings = 20000
	tickshotSpinStep     = 10000
)

var (
	tickshotSeed     = tickshotReadSeed()
	tickshotClock    atomic.Int64 // nanoseconds since the start
	tickshotReadings atomic.Int64
	tickshotStreams  [3]atomic.Uint64
)

func tickshotReadSeed() (seed uint64) {
	for _, digit := range []byte(gogetenv("TICKSHOT_SEED")) {
		seed = seed*10 + uint64(digit-'0')
	}
	return seed
}

// TickshotNano returns the game's monotonic time, which is never 0.
func TickshotNano() int64 { return tickshotClock.Load() + 1e9 }

// TickshotAdvance moves the clock on to a monotonic time.
func TickshotAdvance(to int64) {
	if to > TickshotNano() {
		tickshotClock.Store(to - 1e9)
		tickshotReadings.Store(0)
	}
}

func tickshotRead() int64 {
	if TickshotIsGame() && tickshotReadings.Add(1) > tickshotSpinReadings {
		tickshotClock.Add(tickshotSpinStep)
	}
	return TickshotNano()
}

// tickshotNow starts at a date that the seed chooses, since games seed their generators from it.
func tickshotNow() (sec int64, nsec int32, mono int64) {
	const epoch = 1704110400 // noon on 1 January 2024
	mono = tickshotRead()
	return epoch + int64(tickshotSeed%(1<<24)) + mono/1e9 - 1, int32(mono % 1e9), mono
}

// The streams of TickshotRandom.
const (
	tickshotForSelect = iota
	TickshotForCrypto
	TickshotForHashes
)

// TickshotRandom is SplitMix64, from the tour's seed.
func TickshotRandom(stream int) uint64 {
	x := (tickshotStreams[stream].Add(1)+uint64(stream)<<56)*0x9e3779b97f4a7c15 + tickshotSeed
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

func tickshotChoose(n uint32) uint32 {
	if !TickshotIsGame() {
		return cheaprandn(n)
	}
	return uint32(TickshotRandom(tickshotForSelect) % uint64(n))
}

// tickshotFixHashes keeps maps off the AES instructions, whose hashes differ between processors.
func tickshotFixHashes() {
	for i := range hashkey {
		hashkey[i] = uintptr(0x9e3779b97f4a7c15 * uint64(2*i+1))
	}
}

// TickshotCallers is Callers from frame pointers, which is many times quicker.
//
//go:noinline
func TickshotCallers(pcs []uintptr) int {
	if GOARCH != "amd64" && GOARCH != "arm64" {
		return callers(1, pcs)
	}
	return fpTracebackPCs(unsafe.Pointer(getfp()), pcs)
}

// TickshotMachine returns what the rasterizer may use.
func TickshotMachine() (cpus int, avx2, avx512 bool) {
	return int(min(numCPUStartup, gomaxprocs)), cpu.X86.HasAVX2, cpu.X86.HasAVX512 && cpu.X86.HasAVX512VBMI2
}

// tickshotFatal is the cause of an error that cannot be recovered from. It is written where no pointer may be.
var (
	tickshotFatal       [200]byte
	tickshotFatalLength int
)

// tickshotLastWords follows the stacks of all the goroutines with that cause and its innermost calls.
func tickshotLastWords(gp *g) {
	print("\nthe game crashed: fatal error: ")
	gwrite(tickshotFatal[:tickshotFatalLength])
	print("\n")
	if gp == nil {
		return
	}
	var pcs [8]uintptr
	for _, pc := range pcs[:gcallers(gp, 0, pcs[:])] {
		if f := findfunc(pc); f.valid() && !stringslite.HasPrefix(funcname(f), "runtime.") {
			u, frame := newInlineUnwinder(f, pc-1)
			file, line := u.fileLine(frame)
			print(u.srcFunc(frame).name(), "\n\t", file, ":", line, "\n")
		}
	}
}
