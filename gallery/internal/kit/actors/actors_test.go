package actors

import (
	"math"
	"testing"

	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

func TestPoseAndMemoryAdvanceByTick(t *testing.T) {
	a := New(Spot{}, 0)
	a.Do(Stoop, 3)
	a.Memory.Notice(Spot{4, 5}, 5)
	for tick := 1; tick <= 6; tick++ {
		a.Tick()
		seen, recalls := a.Memory.Recall()
		if (a.Pose.Action == Stoop) != (tick < 3) || recalls != (tick < 5) || seen != (Spot{4, 5}) {
			t.Fatalf("on tick %d it is %+v", tick, a)
		}
	}
}

func TestWalkingTurnsAndIsShownBetweenTicks(t *testing.T) {
	a := New(Spot{}, 0)
	for range 10 {
		a.Tick()
		a.Walk(Spot{X: 0.5})
	}
	if a.At != (Spot{X: 5}) || math.Abs(float64(a.Facing)-math.Pi/2) > 1e-5 || a.Pose.Gait != 1 {
		t.Fatalf("after ten steps along x it is %+v", a)
	}
	if at, _ := a.Shown(0.5, func(x, _ float32) float32 { return 2 * x }); at != raster.V3(4.75, 9.5, 0) {
		t.Errorf("half way through the tick it is shown at %v", at)
	}
}

func TestWanderingKeepsNearHome(t *testing.T) {
	home, r, walked := Spot{10, 20}, sim.NewRand(1), float32(0)
	a := New(home, 0)
	for range 5000 {
		a.Tick()
		a.Walk(a.Wander(&r, 2, 0.05))
		if walked += a.Was.To(a.At).Length(); !a.At.Within(3, home) {
			t.Fatalf("it strayed to %v", a.At)
		}
	}
	if walked < 10 {
		t.Errorf("it walked only %v", walked)
	}
}
