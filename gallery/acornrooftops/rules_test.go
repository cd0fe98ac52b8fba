package acornrooftops

import (
	"strings"
	"testing"

	"github.com/tickshot/tickshot/gallery/internal/kit/gametest"
	"github.com/tickshot/tickshot/gallery/internal/kit/platformer"
	"github.com/tickshot/tickshot/sim"
)

// placed returns a game in play, with the squirrel in the air at a place.
func placed(street, x, y int) *game {
	g := newGame()
	g.choose("start")
	g.begin(street, playing)
	g.Dash.Squirrel = newSquirrel(x, y)
	g.Dash.Squirrel.Grounded = false
	return g
}

// hold returns the highest that the squirrel's feet got, in texels.
func hold(g *game, ticks int, actions ...string) (top int) {
	var in sim.Input
	top = streetBottom
	for range ticks {
		in = in.Next(sim.Intent{Held: actions})
		g.Tick(in)
		top = min(top, g.Dash.Squirrel.Pos.Y/platformer.Texel)
	}
	return top
}

func TestSteamLiftsOnlyASpreadTail(t *testing.T) {
	if top := hold(placed(2, 123, 150), 60); top < 150 {
		t.Errorf("a falling squirrel rose to %d", top)
	}
	if top := hold(placed(2, 123, 150), 60, "jump"); top > 80 {
		t.Errorf("a gliding squirrel rose only to %d", top)
	}
}

func TestAnAwningThrowsTheSquirrelAboveTheNextRoof(t *testing.T) {
	if top := hold(placed(1, 366, 180), 60); top >= streets[1].houses[2].y {
		t.Errorf("it rose only to %d", top)
	}
}

func TestAnimalsHurtFromTheSideAndBounceFromAbove(t *testing.T) {
	for _, at := range []struct{ street, x, y int }{{0, 345, 166}, {1, 545, 116}} {
		side, above := placed(at.street, at.x+8, at.y), placed(at.street, at.x+4, at.y-14)
		if hold(side, 2); side.Phase != hurt || side.Hearts != 2 {
			t.Errorf("beside %v: screen %s, %d hearts", at, side.Phase, side.Hearts)
		}
		if top := hold(above, 30); above.Hearts != 3 || top > at.y-30 {
			t.Errorf("above %v: %d hearts, rose to %d", at, above.Hearts, top)
		}
	}
}

func TestTheOakAsksForItsToll(t *testing.T) {
	g := placed(0, oakX, 170)
	g.Dash.Taken = 1<<(toll-1) - 1
	if hold(g, 2); g.Phase != playing || !strings.Contains(g.Message.Text, "1 more") {
		t.Errorf("one short: screen %s, message %q", g.Phase, g.Message.Text)
	}
	g.Dash.Taken = 1<<toll - 1
	if hold(g, 1); g.Phase != cleared {
		t.Errorf("with enough: screen %s", g.Phase)
	}
}

func TestTheSquirrelComesBackOnItsFeetOnEveryRoof(t *testing.T) {
	for i, s := range streets {
		for perch := range s.houses {
			d := dash{Perch: perch}
			d.comeBack(&s)
			for _, b := range s.blocks {
				if b.Overlaps(d.Squirrel.Bounds()) {
					t.Errorf("street %d, house %d: inside a block", i, perch)
				}
			}
			if !d.survives(&s, stick{}) || !d.Squirrel.Grounded {
				t.Errorf("street %d, house %d: not safe on a roof", i, perch)
			}
		}
	}
}

func TestATappedButtonMovesTheSquirrelALittle(t *testing.T) {
	g := placed(0, startX, 170)
	gametest.Activate(g, "right")
	hold(g, 60)
	if q := g.Dash.Squirrel; q.Vel.X != 0 || q.Pos.X < (startX+16)*platformer.Texel {
		t.Errorf("place %v, velocity %v", q.Pos, q.Vel)
	}
}

func TestASaveIsExactAtEveryTick(t *testing.T) {
	g, twin := placed(2, startX, 190), newGame()
	for tick := range 400 {
		gametest.Reload(t, g, twin)
		move := stick{1, tick%70 < 50}.intent().Held
		hold(g, 1, move...)
		hold(twin, 1, move...)
		if gametest.Hash(t, g) != gametest.Hash(t, twin) {
			t.Fatalf("tick %d: the loaded game played differently", tick)
		}
	}
}

func TestAnUnplayableSaveIsRefused(t *testing.T) {
	gametest.RefusesEdits(t, placed(1, 100, 100), map[string]string{
		`"Street":1`:   `"Street":3`,
		`"Perch":0`:    `"Perch":-1`,
		`"play"`:       `"nap"`,
		`"Hoard":null`: `"Hoard":[10,10,10]`,
	})
}

func TestGatherRefusesWhatItCannotDo(t *testing.T) {
	for _, line := range []string{"", "oak", "to", "to -1", "to 9999", "to elm", "to 5 6"} {
		if _, err := parseGather(strings.Fields(line)); err == nil {
			t.Errorf("gather %s was accepted", line)
		}
	}
	errand, err := parseGather([]string{"to", "170"})
	if err != nil {
		t.Fatal(err)
	}
	if _, _, err := errand(newGame()); err == nil {
		t.Error("it set off from the title screen")
	}
	if _, _, err := errand(placed(0, 168, 240)); err == nil {
		t.Error("it found a way out of a fatal fall")
	}
}
