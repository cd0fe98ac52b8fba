package examples

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// inUpdate makes Starferry run a statement in its 60th tick.
func inUpdate(statement string) []edit {
	return []edit{
		{"game.go", "\tg.ticks++\n", "\tg.ticks++\nif g.ticks == 60 {\nprintln(\"the last words\")\n" + statement + "\n}\n"},
		{"game.go", "\t\"image\"\n", "\t\"image\"\n\"os\"\n\"time\"\n"},
		{file: "game.go", new: "var _, _ = os.Exit, time.Sleep\n"},
	}
}

// This one runs before the parallel tests, which would each compile the engine.
func TestEbitengine(t *testing.T) {
	need(t, "go")
	const log = "the last words"
	more := map[string]fault{
		"compile error": {edits: inUpdate("sink()"), want: []string{"does not compile", "undefined: sink"}, status: 2},
		"termination":   {edits: inUpdate("return ebiten.Termination"), want: []string{"returned ebiten.Termination", log}},
		"panic at boot": {
			edits: []edit{{file: "main.go", new: `func init() { panic("no oars") }`}},
			want:  []string{"crashed: panic: no oars", "main.go:"},
		},
		"state": {tour: "expect caught == 0\nshot after\n", want: []string{"faulty.tour:1", "nothing of a game's state"}},
		"text":  {tour: "expect text \"Cast off\"\nshot after\n", want: []string{"faulty.tour:1", "text as plain images"}},
	}
	program := goWithRelayedHost(t)
	for name, want := range relayFaults {
		more[name] = fault{settings: fmt.Sprintf("program = %q", program), env: []string{relayFault + "=" + name}, want: []string{want, relayLog}}
	}
	checkEngine(t, engine{
		folder: "ebitengine", tours: []string{"row", "log"}, proved: []string{"row"},
		forProofs:  []edit{{"tickshot.toml", `"monitor", "phone"`, `"320x180"`}},
		plant:      edit{"draw.go", "{176, 104, 62, 255}", "{177, 104, 62, 255}"},
		noSubjects: "does not name what it draws",

		scriptError: fault{edits: inUpdate("return os.ErrNotExist"), want: []string{"the game failed", "file does not exist", log}},
		crash:       fault{edits: inUpdate("g.round.falling[3] = nil"), want: []string{"crashed: panic: runtime error: index out of range", "game.go:"}},
		exit:        fault{edits: inUpdate("os.Exit(0)"), want: []string{"exited before the tour's end (exit status 0)", log}},
		hangAtBoot: fault{
			edits: []edit{{"main.go", "func main() {\n", "func main() {\nprintln(\"" + log + "\")\nfor {\n}\n"}},
			want:  []string{log},
		},
		hangMidTour: fault{edits: inUpdate("time.Sleep(time.Hour)"), want: []string{log, "still busy in", "(*game).Update"}},
		more:        more,
	})
}

// goWithRelayedHost returns a go command that puts the relay in front of the host that it builds.
func goWithRelayedHost(t *testing.T) string {
	p := emptyProject(t)
	self, err := os.Executable()
	p.must(err)
	p.must(os.WriteFile(p.path("go"), fmt.Appendf(nil, `#!/bin/sh
go "$@" || exit
for output; do
	case $output in */host)
		mv "$output" "$output.real"
		printf '#!/bin/sh\n%s="$0.real" exec "%s" "$@"\n' >"$output"
		chmod +x "$output"
	esac
done
`, relayProgram, self), 0o777))
	return p.path("go")
}

// goInExample runs the go command in the one module that requires Ebitengine.
func goInExample(t *testing.T, args ...string) string {
	t.Helper()
	var log strings.Builder
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir, cmd.Stderr = "ebitengine", &log
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", args[0], err, &log)
	}
	return strings.TrimSpace(string(out))
}

// These lie in the module cache, so they compile the engine again, and take turns to do so once.
func TestEbitenginesOwnExamples(t *testing.T) {
	need(t, "go")
	t.Parallel()
	examples := filepath.Join(goInExample(t, "list", "-f", "{{.Dir}}", "github.com/hajimehoshi/ebiten/v2"), "examples")
	// Each input takes 40 ticks. 2048 deals its tiles at random, and paint's mouse is not in the frame's pixels.
	for _, game := range []struct{ name, input string }{
		{"2048", "press key:left\nwait 19\npress key:down\nwait 19\n"},
		{"paint", "pointer down 100 100\npointer move 320 240\npointer move 540 380\npointer up\nwait 36\n"},
	} {
		t.Run(game.name, func(t *testing.T) {
			p := emptyProject(t)
			p.run(0, "init", "--game", filepath.Join(examples, game.name)).says("engine ebitengine")
			p.write("playtests/played.tour", "wait 20\n"+game.input+"shot end\n")
			p.run(0, "run", "--update").says("3 pictures updated")
			p.run(0, "run")
			p.write("playtests/played.tour", "wait 20\nwait 40\nshot end\n")
			p.run(1, "run", "played").says("end.png", "changed, up to")
		})
	}
}

// The game reports what it was given by failing, on a frame whose scale is no round number.
func TestEbitengineInputIsExact(t *testing.T) {
	need(t, "go")
	t.Parallel()
	p := copyExample(t, "ebitengine")
	p.apply(inUpdate(`return fmt.Errorf("saw%s.", seen)`)...)
	p.apply(
		edit{"tickshot.toml", `"monitor", "phone"`, `"1001x777"`},
		edit{"game.go", "\t\"image\"\n", "\t\"image\"\n\"fmt\"\n"},
		edit{"game.go", "\tg.ticks++\n", "\tg.ticks++\nnote(g.ticks - 1)\n"},
		edit{file: "game.go", new: `
var seen string

func note(tick int) {
	for _, key := range inpututil.AppendJustPressedKeys(nil) {
		seen += fmt.Sprintf(" %d:%v", tick, key)
	}
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		seen += fmt.Sprintf(" %d:%v", tick, image.Pt(ebiten.CursorPosition()))
	}
	if typed := ebiten.AppendInputChars(nil); len(typed) > 0 {
		seen += fmt.Sprintf(" %d:%s", tick, string(typed))
	}
}`})
	p.write("playtests/input.tour", "pointer tap 1 1\npointer tap 10 7\npointer tap 639 359\ntype \"Zoë\"\npress key:leftbracket\npress key:7\npress key:f12\nwait 60\nshot after\n")
	p.run(1, "run", "input").says("saw 1:(1,1) 3:(10,7) 5:(639,359) 7:Zoë 8:BracketLeft 9:Digit7 10:F12.")
	keys := "a z 0 9 f1 left right up down space enter escape tab backspace delete insert home end pageup pagedown shift control alt " +
		"minus equal comma period slash backslash semicolon quote backquote leftbracket rightbracket"
	p.write("playtests/input.tour", "press key:"+strings.ReplaceAll(keys, " ", " key:")+"\nwait 60\nshot after\n")
	p.run(1, "run", "input").says("1:ShiftLeft", "1:ControlLeft", "1:AltLeft", "1:BracketRight", "1:Backquote")
}
