package worldtiles

import (
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

func counting() (*Streamer[Coord], *int) {
	builds := 0
	return NewStreamer(func(at Coord) Coord { builds++; return at }), &builds
}

func order(s *Streamer[Coord]) (chunks []Coord) {
	for _, chunk := range s.Chunks() {
		chunks = append(chunks, chunk)
	}
	return chunks
}

func TestOneFrameBuildsOneChunkAndSettleBuildsNine(t *testing.T) {
	s, builds := counting()
	s.Present(Coord{4, -2})
	if *builds != 1 || !s.Has(Coord{4, -2}) {
		t.Fatalf("one frame built %v, want only the focus", order(s))
	}
	s.Settle()
	for x := 3; x <= 5; x++ {
		for z := -3; z <= -1; z++ {
			if !s.Has(Coord{x, z}) {
				t.Errorf("Settle left %d,%d unbuilt", x, z)
			}
		}
	}
	if s.Present(Coord{4, -2}); *builds != 9 {
		t.Errorf("built %d chunks, want 9", *builds)
	}
}

func TestChunksAreDroppedTwoOutAndHistoryNeverShows(t *testing.T) {
	s, builds := counting()
	s.Present(Coord{0, 0})
	s.Settle()
	s.Present(Coord{1, 0})
	if s.Has(Coord{-1, 0}) || !s.Has(Coord{0, 1}) || len(s.built) != 7 || *builds != 10 {
		t.Fatalf("after a step it holds %v, from %d builds", slices.Collect(maps.Keys(s.built)), *builds)
	}
	fresh, _ := counting()
	fresh.Present(Coord{1, 0})
	fresh.Settle()
	if s.Settle(); !slices.Equal(order(s), order(fresh)) {
		t.Errorf("a streamer that moved has %v, and a fresh one %v", order(s), order(fresh))
	}
}

func TestSharedBuildsEachChunkOnce(t *testing.T) {
	builds := 0
	get := Shared(func(at Coord) int { builds++; return at.X })
	if sum := get(Coord{3, 0}) + get(Coord{4, 0}) + get(Coord{3, 0}); sum != 10 || builds != 2 {
		t.Errorf("sum %d from %d builds, want 10 from 2", sum, builds)
	}
}

func TestChunkAtRoundsDown(t *testing.T) {
	if got := ChunkAt(-0.5, 64, 2); got != (Coord{-1, 1}) {
		t.Errorf("got %v, want {-1 1}", got)
	}
}

func TestHeightsFollowTheFacetsAndStripsCoverThem(t *testing.T) {
	r := sim.NewRand(1)
	h := NewHeights(2, 2, func(_, _ float32) float32 { return float32(r.IntN(9)) / 2 })
	area := func(corners []raster.Vec3) (sum float64) {
		for i := 2; i < len(corners); i++ {
			sum += float64(corners[i-1].Sub(corners[0]).Cross(corners[i].Sub(corners[0])).Y / 2)
		}
		return sum
	}
	var total float64
	for f := range h.Facets(Coord{1, 0}, 1) {
		if m := f.Middle(); math.Abs(float64(h.At(m.X, m.Z)-m.Y)) > 1e-3 || area(f[:]) <= 0 {
			t.Fatalf("facet %v covers %v from above, and At gives %v at its middle", f, area(f[:]), h.At(m.X, m.Z))
		}
		for _, low := range []float32{0, 1, 2, 3, 4} {
			total += area(f.Between(nil, low, low+1))
		}
	}
	if math.Abs(total-64*64) > 0.1 {
		t.Errorf("the strips cover %v, want %v", total, 64*64)
	}
}

func TestNearestPicksWhatAFullScanPicks(t *testing.T) {
	r := sim.NewRand(2)
	ties := 0
	for round := range 300 {
		// Whole coordinates make many ties, and put entries on the edges of cells.
		coordinate := func(span int) float32 {
			if round%3 == 0 {
				return r.Range(float32(-span), float32(span))
			}
			return float32(r.IntN(2*span) - span)
		}
		entries := make([]Entry, r.IntN(200))
		for i := range entries {
			entries[i] = Entry{int32(i), coordinate(20), coordinate(20)}
		}
		r.Shuffle(len(entries), func(i, j int) { entries[i], entries[j] = entries[j], entries[i] })
		index, usedUp := NewIndex(entries, float32(1+round%7)), int32(r.IntN(6))
		skip := func(id int32) bool { return id%5 < usedUp }
		for range 60 {
			x, z, reach := coordinate(30), coordinate(30), []float32{5, float32(math.Inf(1))}[r.IntN(2)]
			var want Entry
			found, best := false, float64(reach)*float64(reach)
			for _, e := range entries {
				d := e.DistanceSquared(x, z)
				if skip(e.ID) || d > best {
					continue
				}
				if found && d == best {
					if ties++; e.ID > want.ID {
						continue
					}
				}
				want, found, best = e, true, d
			}
			if got, ok := index.Nearest(x, z, reach, skip); got != want || ok != found {
				t.Fatalf("round %d, from %v,%v: got %v %v, want %v %v", round, x, z, got, ok, want, found)
			}
		}
	}
	if ties < 500 {
		t.Errorf("only %d ties were tried", ties)
	}
}
