package look

import (
	"slices"
	"testing"

	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

func TestCameraEasesAndSettleSnapsIt(t *testing.T) {
	start, goal := Behind(raster.V3(0, 0, 0), 0, 10, 3), Behind(raster.V3(40, 1, 7), 0.5, 10, 3)
	for _, frames := range []int{1, 2, 17} {
		c := Camera{Ease: 0.1}
		c.Present(start, Moment{})
		for i := range frames {
			c.Present(goal, Moment{Tick: i + 1})
		}
		if x := c.Now().Target.X; x <= 0 || x >= 40 {
			t.Errorf("after %d frames it looks at x = %v, want part of the way to 40", frames, x)
		}
		if c.Settle(); c.Now().Eye != goal.Eye || c.Now().Target != goal.Target {
			t.Errorf("after %d frames it settled at %v, want %v", frames, c.Now(), goal)
		}
	}
}

func TestCameraTrailsAWalkerAlikeAtAnyFrameRate(t *testing.T) {
	// Each is a run of frame lengths, in quarters of a tick.
	for _, lengths := range [][]int{{4}, {1}, {8}, {80}, {3, 13, 4, 0, 9}} {
		c := Camera{Ease: 0.1}
		for i, quarters := 0, 0; quarters < 4000; i++ {
			walker := raster.V3(float32(quarters)/40, 0, 0)
			if c.Present(Behind(walker, 0, 10, 3), Moment{quarters / 4, float32(quarters%4) / 4, walker}) && i > 0 {
				t.Fatalf("frames of %v: a cut during a walk", lengths)
			}
			if lag := walker.X - c.Now().Target.X; quarters > 1000 && (lag < 0.89 || lag > 0.91) {
				t.Fatalf("frames of %v: it trails by %v, want 0.9", lengths, lag)
			}
			quarters += lengths[i%len(lengths)]
		}
	}
}

func TestCameraCutsAtABreak(t *testing.T) {
	here, there := raster.V3(0, 0, 0), raster.V3(5, 0, 0)
	for name, next := range map[string]struct {
		goal Framing
		at   Moment
		cut  bool
	}{
		"a closer look":    {Behind(there, 0.3, 6, 1), Moment{101, 0, here}, false},
		"an earlier alpha": {Behind(there, 0, 10, 3), Moment{100, 0.2, here}, false},
		"a new place":      {Behind(there, 0, 10, 3), Moment{101, 0, there}, true},
		"an earlier tick":  {Behind(there, 0, 10, 3), Moment{40, 0, here}, true},
		"an about-turn":    {Behind(here, 3, 10, 3), Moment{101, 0, here}, true},
	} {
		c := Camera{Ease: 0.1}
		c.Present(Behind(here, 0, 10, 3), Moment{100, 0.5, here})
		cut := c.Present(next.goal, next.at)
		if arrived := c.Now().Eye.Sub(next.goal.Eye).Length() < 0.001; cut != next.cut || arrived != next.cut {
			t.Errorf("%s: cut is %v and arrived is %v, want both %v", name, cut, arrived, next.cut)
		}
	}
}

func lamps() (sources []Source) {
	for i := range 12 {
		sources = append(sources, Source{i, raster.Light{Position: raster.V3(float32(i), 0, 0), Range: 3, Strength: 1}})
	}
	return sources
}

func TestSlotOrderNeverShows(t *testing.T) {
	// From x = 5, lamps 3 and 7 tie for the last light.
	want := []raster.Light{lamps()[3].Light, lamps()[4].Light, lamps()[5].Light, lamps()[6].Light}
	r, orders := sim.NewRand(1), map[[4]int]bool{}
	for range 40 {
		p, sources := NewPool(4), lamps()
		for range r.IntN(6) {
			p.Present(raster.V3(r.Range(0, 12), 0, 0), sources)
		}
		p.Present(raster.V3(5, 0, 0), sources)
		p.Settle()
		orders[[4]int{p.slots[0].ID, p.slots[1].ID, p.slots[2].ID, p.slots[3].ID}] = true
		if got := p.Lights(); !slices.Equal(got, want) {
			t.Fatalf("slots %v gave %v, want %v", p.slots, got, want)
		}
	}
	if len(orders) < 4 {
		t.Errorf("only %d orders of the slots were tried", len(orders))
	}
}

func TestALentLightFadesIn(t *testing.T) {
	p := NewPool(2)
	p.Present(raster.Vec3{}, lamps()[:1])
	if got := p.Lights(); len(got) != 1 || got[0].Strength != 1.0/fadeFrames {
		t.Errorf("after one frame the lights are %v", got)
	}
}

func TestSkyChangesSmoothlyRoundTheClock(t *testing.T) {
	climate := Fair()
	if noon, midnight := climate.At(sim.At(1, 12, 0)), climate.At(sim.At(2, 0, 0)); noon.Dark != 0 || midnight.Dark != 1 || noon.Sun.Y <= 0 || midnight.Moon.Y <= 0 {
		t.Errorf("noon is %+v, and midnight %+v", noon, midnight)
	}
	for now := sim.Time(0); now < sim.Day; now += sim.Minute {
		a, b := climate.At(now), climate.At(now+sim.Minute)
		if step := int(a.Horizon.R) - int(b.Horizon.R); step < -4 || step > 4 || a.Light.From.Sub(b.Light.From).Length() > 0.1 {
			t.Fatalf("the sky jumps at %v, from %+v to %+v", now, a, b)
		}
	}
}

func TestSightKeepsAllThatTheCameraShows(t *testing.T) {
	f, frame, r := Behind(raster.V3(0, 2, 0), 1, 10, 2), raster.Box{W: 1280, H: 720}, sim.NewRand(3)
	cam := raster.Camera{Eye: f.Eye, Target: f.Target, FieldOfView: 0.8}
	sight, culled := SightOf(cam, frame), 0
	for range 2000 {
		p := raster.V3(r.Range(-80, 80), r.Range(0, 6), r.Range(-80, 80))
		if sight.Sees(p, 0.5) {
			continue
		}
		culled++
		if at, ok := cam.Project(p, frame); ok && at.X >= 0 && at.X < frame.W && at.Y >= 0 && at.Y < frame.H {
			t.Fatalf("%v was culled, but shows at %v", p, at)
		}
	}
	if culled < 1200 {
		t.Errorf("only %d points of 2000 were culled", culled)
	}
}
