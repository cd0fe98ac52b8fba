package store_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tickshot/tickshot/internal/store"
)

func TestCountChangesCountsWhatEachChangeVisits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 300 {
		a := image.NewNRGBA(image.Rect(0, 0, 100, 5))
		for i := range a.Pix {
			a.Pix[i] = uint8(random.IntN(3) * 127)
		}
		b := &image.NRGBA{Pix: slices.Clone(a.Pix), Stride: a.Stride, Rect: a.Rect}
		for range trial / 10 {
			b.Pix[random.IntN(len(b.Pix))] ^= 1 << random.IntN(8)
		}
		area := image.Rect(random.IntN(20), random.IntN(2), 100-random.IntN(20), 5)
		var want int
		var wantBounds image.Rectangle
		store.EachChange(a, b, area, func(x, y, _ int) { want, wantBounds = want+1, wantBounds.Union(image.Rect(x, y, x+1, y+1)) })
		if got, bounds := store.CountChanges(a, b, area); got != want || bounds != wantBounds {
			t.Fatalf("trial %d: %d pixels in %v, want %d in %v", trial, got, bounds, want, wantBounds)
		}
	}
}
