package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func usersModule(t *testing.T) sandbox {
	t.Helper()
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("this test compiles packages: put go on the PATH")
	}
	return newSandbox(t, files{
		"mine/go.mod":         []byte("module example.com/mine\n\ngo 1.26\n"),
		"mine/game/ball.go":   []byte("package game\n\nimport \"math\"\n\nfunc Move(x, v, dt float32) float32 { return x + v*dt }\nfunc Bob(t float64) float64 { return math.Sin(t) }\n"),
		"mine/mended/ball.go": []byte("package mended\n\nfunc Move(x, v, dt float32) float32 { return x + float32(v*dt) }\n"),
		"mine/broken/a.go":    []byte("package broken\n\nvar X = missing\n"),
		"mine/window/a.go":    []byte("package window\n\nimport \"C\"\n"),
	})
}

func TestVet(t *testing.T) {
	s := usersModule(t)
	ball := filepath.Join("game", "ball.go")
	for _, c := range []struct {
		name, dir, args, env string
		status               exitStatus
		says                 []string
	}{
		{name: "faults", dir: "mine", args: "./game ./mended", status: exitDiffers, says: []string{
			"\n" + ball + ":5: a product is fused", "float32(a*b) + c",
			"\n" + ball + ":6: math.Sin gives different results on different CPUs: use sim.Sin\n2 places can differ",
		}},
		{name: "an import path, from another folder", dir: "mine/mended", args: "example.com/mine/game", status: exitDiffers, says: []string{string(filepath.Separator) + ball + ":5: "}},
		{name: "mended", dir: "mine", args: "./mended/...", status: exitHolds, says: []string{"no fused multiply-add"}},
		{name: "no packages", dir: "mine", status: exitTrouble, says: []string{"such as ./...", "vet --help"}},
		{name: "a compile error", dir: "mine", args: "./...", status: exitTrouble, says: []string{"undefined: missing"}},
		{name: "a folder as an import path", dir: "mine", args: "game", status: exitTrouble, says: []string{"write ./game"}},
		{name: "cgo", dir: "mine", args: "./window", status: exitTrouble, says: []string{"leave out the packages that need cgo"}},
		{name: "no module", args: "./...", status: exitTrouble, says: []string{"no go.mod"}},
		{name: "no go command", dir: "mine", args: "./game", env: "PATH=" + s.dir, status: exitTrouble, says: []string{"put it on the PATH"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			command := s.command(append([]string{"vet"}, strings.Fields(c.args)...)...)
			command.Dir = s.path(c.dir)
			if c.env != "" {
				command.Env = append(command.Env, c.env)
			}
			printed, err := command.CombinedOutput()
			if got := exitStatus(command.ProcessState.ExitCode()); got != c.status {
				t.Errorf("%v, want %v (%v):\n%s", got, c.status, err, printed)
			}
			for _, want := range c.says {
				if !strings.Contains("\n"+string(printed), want) {
					t.Errorf("it does not say %q:\n%s", want, printed)
				}
			}
		})
	}
}
