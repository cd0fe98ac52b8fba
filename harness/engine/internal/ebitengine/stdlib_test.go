//go:build slow

package ebitengine

import (
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/harness/engine/internal/adapter/adaptertest"
)

// A change to the digests is a change to users' goldens.
const repeats = `
seeded: 86549430 911848260 6EBJ4SCJJ2MHRHGZPLE6OCGHBI 8406176339807374975 1704110461000000000
date: 2024-01-01T12:01:01Z 4 1048576 0
timers: [tick@40m0s func@1h0m0s tick@1h20m0s done@1h30m0s] 0
spin: 16ms
workers: 432906675
loaded at tick: 11
maps: 2211820861 true 3000 1250
sync: 1382675203 99 98
floats: 3714729988 2147483647 246 0
`

func TestProgramRepeatsWithNoEdit(t *testing.T) {
	needGo(t)
	program, err := os.ReadFile("testdata/repeats/main.go")
	if err != nil {
		t.Fatal(err)
	}
	game := standIn.with(files{"main.go": string(program), "go.mod": strings.Replace(standIn["go.mod"], "go 1.21", "go 1.25.0", 1)})
	w, err := openWorkspace(t.Context(), adaptertest.Site(t, game.write(t)), nothingMore)
	if err != nil {
		t.Fatal(err)
	}
	build := func(t *testing.T, arch string) string {
		w.tool = w.tool.with("GOARCH=" + arch)
		if err := w.build(t.Context(), w.in(arch+".exe")); err != nil {
			t.Fatal(err)
		}
		return w.in(arch + ".exe")
	}
	run := func(t *testing.T, command []string, env ...string) string {
		cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
		cmd.Env = append(append(os.Environ(), "TICKSHOT_SEED=61", "TZ=Asia/Tokyo"), env...)
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return string(out)
	}

	native := []string{build(t, runtime.GOARCH)}
	for _, env := range []string{"GOMAXPROCS=1", "GOMAXPROCS=8", "GOGC=5", "GOGC=off", "GODEBUG=cpu.all=off"} {
		if got := run(t, native, env); got != repeats[1:] {
			t.Errorf("with %s:\n%s\nwant:%s", env, got, repeats)
		}
	}
	seeded, _, _ := strings.Cut(run(t, native, "TICKSHOT_SEED=18446744073709551615"), "\n")
	for _, word := range strings.Fields(seeded)[1:] {
		if strings.Contains(repeats, word) {
			t.Errorf("another seed gives %s too", word)
		}
	}
	t.Run("arm64", func(t *testing.T) {
		if _, err := exec.LookPath("qemu-aarch64"); err != nil {
			t.Skip("install qemu-user")
		}
		if got := run(t, []string{"qemu-aarch64", build(t, "arm64")}); got != repeats[1:] {
			t.Errorf("got:\n%s\nwant:%s", got, repeats)
		}
	})
}
