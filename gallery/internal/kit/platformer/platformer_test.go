package platformer

import "testing"

var floor = Block{Rect: Area(-100, 0, 200, 1)}

func bodyAt(x, y int) Body { return Body{Track: Still(At(x, y)), Size: At(10, 10)} }

func TestBlocksStopABodyAtAnySpeed(t *testing.T) {
	line, spring := floor, floor
	line.OneWay, spring.Bounce = true, 900
	left, right := Block{Rect: Area(-51, -50, 1, 50)}, Block{Rect: Area(50, -50, 1, 50)}
	for _, c := range []struct {
		name             string
		blocks           []Block
		y                int
		vel, want, after Vec
		grounded         bool
	}{
		{"the nearer floor", []Block{floor, {Rect: Area(-9, 9, 18, 1)}}, -20, At(0, 999), At(0, 0), Vec{}, true},
		{"ceiling", []Block{floor}, 50, At(0, -999), At(0, 11), Vec{}, false},
		{"right wall", []Block{floor, left, right}, 0, At(999, 1), At(45, 0), Vec{}, true},
		{"left wall", []Block{floor, left, right}, 0, At(-999, 1), At(-45, 0), Vec{}, true},
		{"on to a line", []Block{line}, -20, At(0, 99), At(0, 0), Vec{}, true},
		{"up through a line", []Block{line}, 50, At(0, -99), At(0, -49), At(0, -99), false},
		{"spring", []Block{spring}, -20, At(0, 99), At(0, 0), Vec{0, -900}, false},
		{"past the edge", []Block{floor}, 0, At(105, 1), At(105, 1), At(105, 1), false},
	} {
		b := bodyAt(0, c.y)
		b.Vel = c.vel
		b.Move(c.blocks)
		if b.Pos != c.want || b.Vel != c.after || b.Grounded != c.grounded || b.Was != At(0, c.y) {
			t.Errorf("%s: got %+v, want place %v, velocity %v, grounded %v", c.name, b, c.want, c.after, c.grounded)
		}
	}
}

func TestAJumpForgivesAFewTicksAndNoMore(t *testing.T) {
	for gap := 1; gap <= grace+1; gap++ {
		var early, late Jump
		var landing, leaving Body
		for tick := range gap + 1 {
			landing.Grounded, leaving.Grounded = tick == gap, tick == 0
			early.Tick(&landing, true, 100)
			late.Tick(&leaving, tick == gap, 100)
		}
		if want := gap < grace; (landing.Vel.Y < 0) != want || (leaving.Vel.Y < 0) != want {
			t.Errorf("%d ticks out: speeds %d early and %d late, want a jump: %v", gap, landing.Vel.Y, leaving.Vel.Y, want)
		}
	}
}

func TestLettingGoCutsAJumpOnceAndGivesNoSecond(t *testing.T) {
	var j Jump
	b := Body{Grounded: true}
	for i, step := range []struct {
		held  bool
		speed int
	}{{true, -100}, {true, -100}, {false, -50}, {false, -50}, {true, -50}} {
		if j.Tick(&b, step.held, 100); b.Vel.Y != step.speed {
			t.Errorf("tick %d: speed %d, want %d", i, b.Vel.Y, step.speed)
		}
	}
}

func TestACameraEasesArrivesAndStaysInTheWorld(t *testing.T) {
	rig := Rig{View: At(100, 50), Anchor: At(50, 25), Slack: At(10, 10), Ease: 4, World: Area(0, 0, 500, 40)}
	var c Camera
	c.Cut(rig, At(150, 0))
	if c.Follow(rig, At(160, 0)); c.Track != Still(At(100, 0)) {
		t.Errorf("within the slack, it moved: %+v", c)
	}
	if c.Follow(rig, At(200, 0)); c.Track != (Track{At(110, 0), At(100, 0)}) {
		t.Errorf("a tick did not close a quarter of the gap: %+v", c)
	}
	for alpha, want := range map[float32]float32{0: 100, 0.25: 102.5, 1: 110, 7: 110} {
		if x, _ := c.Between(alpha); x != want {
			t.Errorf("at alpha %v, x is %v, want %v", alpha, x, want)
		}
	}
	for range 100 {
		c.Follow(rig, At(900, 900))
	}
	if c.Track != Still(At(400, 0)) {
		t.Errorf("it did not come to rest at the world's edge: %+v", c)
	}
}
