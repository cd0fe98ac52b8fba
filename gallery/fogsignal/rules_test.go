package fogsignal

import (
	"strings"
	"testing"

	"github.com/tickshot/tickshot/gallery/internal/kit/gametest"
	"github.com/tickshot/tickshot/raster"
)

func onWatch() *game {
	g := newGame()
	gametest.Hold(g, 1, "confirm")
	return g
}

// withBoat returns a game whose first boat is at sea, and whose pool of light is at 0, 60.
func withBoat(place raster.Vec3, heading float32) *game {
	g := onWatch()
	g.Lamp, g.Boats[0] = lamp{Reach: 60}, boat{Voyage: atSea, At: place, Heading: heading}
	return g
}

func TestEveryBlindCourseEndsOnItsRock(t *testing.T) {
	for i, p := range fleet {
		g := onWatch()
		g.Watch, g.Lamp = p.due, lamp{-maxBearing, minReach}
		for range 3000 {
			g.sail(i)
		}
		if want := rocks[p.peril].name; g.Lost != 1 || !strings.Contains(g.fate(i), want) {
			t.Errorf("%d lost and %q, want one wreck on %s", g.Lost, g.fate(i), want)
		}
	}
}

func TestThickFogHidesThePool(t *testing.T) {
	for watch, want := range map[int]bool{0: true, fogTicks: false} {
		g := withBoat(spot(12, 60), 0)
		g.Watch = watch
		if gametest.Hold(g, 1); g.Boats[0].Led != want {
			t.Errorf("at tick %d a boat 12 from the pool is led: %v, want %v", watch, !want, want)
		}
	}
}

func TestALedBoatComesToRestInThePool(t *testing.T) {
	g := withBoat(spot(5, 60), 1.5)
	gametest.Hold(g, 590)
	if b := g.Boats[0]; distance(b.At, g.Lamp.pool()) > 1 || b.Speed != 0 {
		t.Errorf("the boat is %+v, want it stopped at %v", b, g.Lamp.pool())
	}
}

func TestTheHornHoldsOnlyBoatsInTheDark(t *testing.T) {
	g := withBoat(spot(0, 70), 3)
	g.Boats[1] = boat{Voyage: atSea, At: spot(40, 70), Speed: blindSpeed}
	gametest.Hold(g, 30, "horn")
	if led, blind := g.Boats[0].Speed, g.Boats[1].Speed; led == 0 || blind != 0 {
		t.Errorf("the led boat makes %v and the blind one %v", led, blind)
	}
	gametest.Hold(g, blastTicks)
	gametest.Hold(g, 1, "horn")
	if g.Boats[1].Speed == 0 || g.Blasts != 1 {
		t.Errorf("after the blast the blind boat makes %v, and there have been %d blasts", g.Boats[1].Speed, g.Blasts)
	}
}

func TestEndings(t *testing.T) {
	for _, c := range []struct {
		place      raster.Vec3
		home, lost int
		fate       string
		want       phase
	}{
		{spot(22, 6), 0, 0, "safe", playing},
		{spot(22, 6), 3, 1, "safe", won},
		{spot(40, 3), 0, 0, "struck the shore", playing},
		{spot(0, 99), 3, 1, "lost in the fog", lost},
	} {
		g := withBoat(c.place, 0)
		g.Home, g.Lost = c.home, c.lost
		if gametest.Hold(g, 1); g.Phase != c.want || !strings.Contains(g.Message.Text, c.fate) {
			t.Errorf("%+v: got %s and %q", c, g.Phase, g.Message.Text)
		}
	}
}

func TestASaveAtAnyTickPlaysOnAlike(t *testing.T) {
	g := onWatch()
	for g.Phase == playing {
		loaded := newGame()
		gametest.Reload(t, g, loaded)
		gametest.Hold(g, 1, "left", "horn")
		if gametest.Hold(loaded, 1, "left", "horn"); *loaded != *g {
			t.Fatalf("tick %d: loaded %+v, want %+v", g.Now, loaded, g)
		}
	}
}

func TestAnUnplayableSaveIsRefused(t *testing.T) {
	gametest.RefusesEdits(t, onWatch(), map[string]string{
		`"LastLost":0`: `"LastLost":9`,
		`"expected"`:   `"aloft"`,
	})
}

func TestLeadNamesItsMistakes(t *testing.T) {
	for line, want := range map[string]string{"Puffin": "a place", "Gull home": "Puffin, Dunlin", "Tern 3 x": "whole numbers"} {
		if _, err := parseLead(strings.Fields(line)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("lead %s: got %v, want %q", line, err, want)
		}
	}
}

func TestThePauseMenuAlwaysOpensOnResume(t *testing.T) {
	g := onWatch()
	gametest.Hold(g, 100)
	for _, key := range []string{"pause", "down", "pause", "pause", "confirm"} {
		gametest.Hold(g, 1, key)
	}
	if g.Phase != playing || g.Watch != 100 {
		t.Errorf("on screen %s at tick %d of the watch, want it resumed at 100", g.Phase, g.Watch)
	}
}
