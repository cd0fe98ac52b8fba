package tideline

import (
	"math"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/gallery/internal/kit/worldtiles"
	"github.com/tickshot/tickshot/sim"
)

// picked returns a game in which a third of the props are used up.
func picked() *game {
	g := begin(sim.At(1, 8, 0))
	for id := 0; id < len(g.isle.props); id += 3 {
		g.Used = append(g.Used, int32(id))
	}
	return g
}

// Ties are tried in package worldtiles, on places chosen to make them.
func TestGotoPicksWhatAFullScanOfTheIslandPicks(t *testing.T) {
	g, random := picked(), sim.NewRand(1)
	if n := len(g.isle.props); n < 10_000 {
		t.Fatalf("the island has %d props, want 10,000 or more", n)
	}
	for i := range 1200 {
		k, x, z := kind(i)%kinds, random.Range(0, worldSize), random.Range(0, worldSize)
		want, best := -1, math.Inf(1)
		for id, p := range g.isle.props {
			if d := (worldtiles.Entry{X: p.at.X, Z: p.at.Z}).DistanceSquared(x, z); p.kind == k && id%3 != 0 && d < best {
				want, best = id, d
			}
		}
		g.put(actors.Spot{X: x, Z: z})
		if got, ok := g.nearest(k, math.MaxFloat32); !ok || int(got.ID) != want {
			t.Fatalf("the nearest %s to %v,%v is %d, want %d", kindNames[k], x, z, got.ID, want)
		}
	}
}

func TestGotoExplainsItsMistakes(t *testing.T) {
	for args, want := range map[string]string{"prop:wood": "it has driftwood, flint", "": "such as", "10 999": "from 0 to 383"} {
		if _, err := gotoVerb.Parse(strings.Fields(args)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("goto %s: got %v, want %q", args, err, want)
		}
	}
	g := begin(sim.At(1, 8, 0))
	for id := range g.isle.props {
		g.Used = append(g.Used, int32(id))
	}
	errand, _ := gotoVerb.Parse([]string{"prop:flint"})
	if _, _, err := errand(g); err == nil || !strings.Contains(err.Error(), "used up") {
		t.Errorf("with nothing left it gave %v", err)
	}
}

// BenchmarkGoto is one tick of the verb: from anywhere, and from the peak to the
// shore, which is the longest search.
func BenchmarkGoto(b *testing.B) {
	for _, c := range []struct {
		name, prop string
		spread     float32
	}{{"anywhere", "prop:driftwood", 160}, {"furthest", "prop:mussels", 0}} {
		b.Run(c.name, func(b *testing.B) {
			g, random := picked(), sim.NewRand(1)
			errand, _ := gotoVerb.Parse([]string{c.prop})
			for b.Loop() {
				g.put(actors.Spot{X: 192, Z: 170}.Plus(actors.Spot{X: random.Range(-1, 1), Z: random.Range(-1, 1)}, c.spread))
				if _, _, err := errand(g); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkTick(b *testing.B) {
	g := begin(sim.At(1, 21, 0))
	g.Clock.Pause()
	in := sim.Input{}.Next(sim.Intent{Held: []string{"up", "turn-left"}})
	for b.Loop() {
		g.Player.Health = full
		g.Tick(in)
	}
}
