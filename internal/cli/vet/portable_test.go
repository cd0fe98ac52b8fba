package vet_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/internal/cli/vet"
	"github.com/tickshot/tickshot/internal/dev/testfiles"
)

// Each line that must be reported ends in "// want" and a part of the finding.
var planted = map[string]string{
	"game/fused.go": `package game

import "planted/lib"

func Add(a, b, c float32) float32 { return a*b + c } // want float32(a*b) + c
func Sub(a, b, c float64) float64 { return c - a*b } // want float64(a*b) + c
func Less(a, b, c float32) float32 { return a*b - c } // want fused
func Variable(a, b, c float64) float64 {
	product := a * b
	return product + c // want fused
}
func InlinedProduct(a, b float64) float64 { return lib.Square(a) + b } // want fused
func InlinedSum(a, b float64) float64     { return lib.Step(a, b) + lib.Step(b, a) }
func Generic(a, b, t float32) float32     { return lib.Mix(a, b, t) }
func Complex(a, b complex128) complex128  { return a * b } // want fused

var Closure = func(a, b float64) float64 { return a*b + 1 } // want fused
`,
	"game/calls.go": `package game

import (
	maths "math"
	"math/cmplx"
	"math/rand/v2"

	"planted/lib"
)

func Renamed(x float64) float64 { return maths.Sin(x) } // want use sim.Sin
func Never[F ~float64](x F) F { return F(maths.Pow(float64(x), 3)) } // want use sim.Pow
func Phase(z complex128) float64 { return cmplx.Phase(z) } // want math/cmplx.Phase
func Normal(r *rand.Rand) float64 { return r.NormFloat64() } // want NormFloat64
func Hidden(x float64) float64 { return lib.Wave(x) }

var Value = maths.Exp // want use sim.Exp
`,
	"game/dot.go": `package game

import . "math"

func Dotted(y, x float64) float64 { return Atan2(y, x) } // want use sim.Atan2
`,
	"lib/lib.go": `package lib

import "math"

func Square(a float64) float64 { return a * a }
func Step(x, v float64) float64 { return x + v*0.1 } // want fused
func Wave(x float64) float64 { return math.Cos(x) } // want use sim.Cos
func Unused(a, b, c float64) float64 { return a*b + c + math.Tan(a) }

//go:noinline
func Mix[F ~float32 | ~float64](a, b, t F) F { return a + (b-a)*t } // want float32(a*b) + c
`,
	"main/main.go": `package main

var a, b float64

func main() { a += a * b } // want fused
`,
	"sound/sound.go": `package sound

import "math"

type table struct{}

func (table) Sin(x float64) float64 { return x }

func Rounded(a, b, c float32) float32 { return float32(a*b) + c }
func Whole(a, b, c int) int           { return a*b + c }
func Exact(x float64) float64         { return math.Sqrt(math.Abs(math.Floor(x))) + math.Mod(x, math.Pi) }
func Shadowed(x float64) (float64, string) {
	var math table
	return math.Sin(x), "math.Sin FMADDD"
}
`,
}

func needGo(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("this test compiles packages: put go on the PATH")
	}
}

// module writes a module, in a folder whose name is awkward for a listing's reader.
func module(t *testing.T, files map[string]string) string {
	t.Helper()
	needGo(t)
	dir := filepath.Join(t.TempDir(), "my game (2)")
	testfiles.Write(t, dir, map[string]string{"go.mod": "module planted\n\ngo 1.26\n"})
	testfiles.Write(t, dir, files)
	return dir
}

func TestEachPlantedFaultIsFoundAndNothingElse(t *testing.T) {
	dir := module(t, planted)
	for _, round := range []struct{ name, goflags string }{
		{"cold", ""}, {"from the build cache", ""}, {"with flags that would hide faults", "-trimpath -gcflags=all=-N"},
	} {
		t.Run(round.name, func(t *testing.T) {
			t.Setenv("GOFLAGS", round.goflags)
			findings, err := vet.Check(t.Context(), dir, "./game/", "planted/main", "./sound/...")
			if err != nil {
				t.Fatal(err)
			}
			for name, text := range planted {
				for i, line := range strings.Split(text, "\n") {
					_, want, ok := strings.Cut(line, "// want ")
					if !ok {
						continue
					}
					place := fmt.Sprintf("%s:%d: ", filepath.Join(dir, name), i+1)
					at := slices.IndexFunc(findings, func(f vet.Finding) bool {
						return strings.HasPrefix(f.String(), place) && strings.Contains(f.String(), want)
					})
					if at < 0 {
						t.Errorf("%sno finding says %q", place, want)
						continue
					}
					findings = slices.Delete(findings, at, at+1)
				}
			}
			for _, f := range findings {
				t.Errorf("unexpected: %v", f)
			}
		})
	}
}

func TestWhatCannotBeCheckedIsAnError(t *testing.T) {
	dir := module(t, map[string]string{
		"broken/a.go":      "package broken\n\nvar X = missing\n",
		"other/a_amd64.go": "package other\n",
		"empty/notes.txt":  "",
		"fine/a.go":        "package fine\n",
	})
	for patterns, want := range map[string]string{
		"":                   "no packages to check",
		"./broken":           "undefined: missing",
		"./other":            "build constraints exclude",
		"./absent":           "absent",
		"./fine ./empty/...": "./empty/... names no package",
	} {
		if _, err := vet.Check(t.Context(), dir, strings.Fields(patterns)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Check(%q) = %v, want an error with %q", patterns, err, want)
		}
	}
}
