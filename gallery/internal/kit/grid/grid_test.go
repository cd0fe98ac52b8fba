package grid

import (
	"slices"
	"testing"

	"github.com/tickshot/tickshot/sim"
)

func TestLogicSnapsWhileTheViewSlides(t *testing.T) {
	m := Place(Cell{2, 5}, Up)
	m.Move(Right, 100, 8)
	if m.At != (Cell{3, 5}) || m.Facing != Right || m.Ready(107) || !m.Ready(108) {
		t.Fatalf("mover = %+v", m)
	}
	for _, c := range []struct {
		tick     int
		alpha, x float32
	}{{100, 0, 2}, {100, 1, 2.125}, {101, 0, 2.125}, {103, 0.5, 2.4375}, {107, 1, 3}, {9000, 0, 3}} {
		if x, y := m.Slide(c.tick, c.alpha); x != c.x || y != 5 {
			t.Errorf("tick %d, alpha %v: at %v,%v, want %v,5", c.tick, c.alpha, x, y, c.x)
		}
	}
}

func TestSteering(t *testing.T) {
	var s Steering
	var in sim.Input
	for i, c := range []struct {
		intent sim.Intent
		ready  bool
		want   Dir
	}{
		{sim.Intent{Held: []string{"left"}}, true, Left},
		{sim.Intent{Held: []string{"left", "down"}}, false, None},
		{sim.Intent{Held: []string{"left"}}, true, Down}, // the tap was kept
		{sim.Intent{Held: []string{"left"}}, true, Left},
		{sim.Intent{}, true, None},
		{sim.Intent{Activate: []string{"up"}}, true, Up},
	} {
		in = in.Next(c.intent)
		got := None
		if s.Listen(in); c.ready {
			got = s.Steer(in)
		}
		if got != c.want {
			t.Errorf("tick %d: %v, want %v", i, got, c.want)
		}
	}
}

func TestBoardEdges(t *testing.T) {
	b := Parse([]string{"ab", "cd"}, func(_ Cell, symbol byte) byte { return symbol })
	b.Set(Cell{2, 0}, 'x')
	b.Set(Cell{1, 1}, 'e')
	if string(b.Cells) != "abce" || b.At(Cell{0, 1}) != 'c' || b.At(Cell{-1, 1}) != 0 {
		t.Errorf("board = %q", b.Cells)
	}
}

func TestRouteWaitsForAHazard(t *testing.T) {
	end := func(c Cell) bool { return c.X == 2 }
	corridor := func(c Cell, step int) bool { return c.Y == 0 && c.X >= 0 && (c.X != 1 || step >= 2) }
	if got, _ := Route(Cell{}, 4, end, corridor); !slices.Equal(got, []Dir{None, None, Right, Right}) {
		t.Errorf("route = %v", got)
	}
	if got, ok := Route(Cell{}, 3, end, corridor); ok {
		t.Errorf("route = %v, which is over the limit", got)
	}
}
