package sim_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/tickshot/tickshot/sim"
)

type function struct {
	name       string
	ours, std  func(x, y float64) float64
	low, high  float64
	tolerance  float64 // relative, or absolute for results below 1
	frozenBits string
}

func unary(f func(float64) float64) func(x, y float64) float64 {
	return func(x, _ float64) float64 { return f(x) }
}

var functions = []function{
	{"Sin", unary(sim.Sin[float64]), unary(math.Sin), -1000, 1000, 5e-16, "6b1685ae46061398"},
	{"Cos", unary(sim.Cos[float64]), unary(math.Cos), -1000, 1000, 5e-16, "5c661b70774f58f9"},
	{"Tan", unary(sim.Tan[float64]), unary(math.Tan), -1.5, 1.5, 1e-15, "786e24fea4f6c9f6"},
	{"Asin", unary(sim.Asin[float64]), unary(math.Asin), -0.99, 0.99, 1e-15, "56cc18c8528277a4"},
	{"Acos", unary(sim.Acos[float64]), unary(math.Acos), -0.99, 0.99, 1e-15, "7f0b169b2e27ab42"},
	{"Exp", unary(sim.Exp[float64]), unary(math.Exp), -30, 700, 1e-15, "97d8fd59d5ab7824"},
	{"Log", unary(sim.Log[float64]), unary(math.Log), 0, 50, 1e-15, "21c3a6e09c741938"},
	{"Atan2", sim.Atan2[float64], math.Atan2, -10, 10, 1e-15, "a690d4449054b6b5"},
	{"Pow", sim.Pow[float64], math.Pow, 0, 40, 1e-12, "27ac18d3add07030"},
	{"Hypot", sim.Hypot[float64], math.Hypot, -1e200, 1e200, 1e-15, "c28c680906bcb1d5"},
}

func near(got, want, tolerance float64) bool {
	return math.Abs(got-want) <= tolerance*max(1, math.Abs(want))
}

// The frozen bits must hold on every CPU: CI runs this on each.
func TestMathsIsAccurateAndFrozen(t *testing.T) {
	for _, f := range functions {
		r, results := sim.NewRand(1), make([]float64, 20_000)
		for i := range results {
			x, y := sim.Lerp(f.low, f.high, r.Float64()), sim.Lerp(f.low, f.high, r.Float64())
			results[i] = f.ours(x, y)
			if want := f.std(x, y); !near(results[i], want, f.tolerance) {
				t.Errorf("%s(%v, %v) = %v, want %v", f.name, x, y, results[i], want)
				break
			}
		}
		if got := fmt.Sprintf("%016x", hash(t, results).Hash); got != f.frozenBits {
			t.Errorf("%s: bits = %s, want %s", f.name, got, f.frozenBits)
		}
	}
}

func TestSpecialValuesFollowPackageMath(t *testing.T) {
	special := []float64{0, math.Copysign(0, -1), 1, -1, 0.5, -0.5, 2, -3, 1e300, -1e300, math.Inf(1), math.Inf(-1), math.NaN()}
	for _, f := range functions {
		for _, x := range special {
			for _, y := range special {
				got, want := f.ours(x, y), f.std(x, y)
				alike := got == want || !math.IsInf(want, 0) && near(got, want, 1e-12)
				if bothNaN := math.IsNaN(got) && math.IsNaN(want); !bothNaN && (!alike || math.Signbit(got) != math.Signbit(want)) {
					t.Errorf("%s(%v, %v) = %v, want %v", f.name, x, y, got, want)
				}
			}
		}
	}
}

func TestHugeAngles(t *testing.T) {
	for x := float64(1<<20 - 1); x < 1e308; x *= 1234.5 {
		if got, want := sim.Sin(x), math.Sin(x); !near(got, want, 1e-15) {
			t.Errorf("Sin(%v) = %v, want %v", x, got, want)
		}
	}
	if got := sim.WrapAngle(7 * math.Pi / 2); !near(got, -math.Pi/2, 1e-14) {
		t.Errorf("WrapAngle(7π/2) = %v", got)
	}
}

func TestEasing(t *testing.T) {
	var all []float32
	for i, c := range []struct {
		ease    func(float32) float32
		quarter float32
	}{
		{sim.Smoothstep[float32], 0.15625}, {sim.EaseIn[float32], 0.015625}, {sim.EaseOut[float32], 0.578125},
		{sim.EaseInOut[float32], 0.0625}, {sim.EaseOutBack[float32], 0.82421875},
	} {
		for at, want := range map[float32]float32{-1: 0, 0: 0, 0.25: c.quarter, 1: 1, 9: 1, float32(math.NaN()): 0} {
			if got := c.ease(at); got != want {
				t.Errorf("curve %d at %v = %v, want %v", i, at, got, want)
			}
		}
		for step := range 1000 {
			all = append(all, sim.Lerp(0.1, 7.3, c.ease(float32(step)/999)))
		}
	}
	if got, want := fmt.Sprintf("%016x", hash(t, all).Hash), "4502d4415cbfe49e"; got != want {
		t.Errorf("bits = %s, want %s", got, want)
	}
}
