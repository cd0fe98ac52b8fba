package suite

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"
)

// A Split gives each of a test's tours to one shard. It keeps a tour's passes
// together, since they are compared with each other and share a golden.
type Split struct {
	// Shard holds each tour's shard, from 1.
	Shard map[string]int
	// Digest differs between splits that differ in a tour, a cost or a shard.
	Digest string
}

type pricedTour struct {
	name string
	cost int64
}

// A pile is one shard's tours.
type pile struct {
	tours []pricedTour
	cost  int64
}

// NewSplit shares out tours, given the cost of each, so that the dearest shard
// is cheap. It depends on nothing but its arguments. The test's name picks the
// shard to start from, so that many small tests do not all fall to the first.
func NewSplit(test string, costs map[string]int64, shards int) Split {
	var tours []pricedTour
	for _, name := range slices.Sorted(maps.Keys(costs)) {
		tours = append(tours, pricedTour{name, costs[name]})
	}
	slices.SortStableFunc(tours, func(a, b pricedTour) int { return cmp.Compare(b.cost, a.cost) })
	piles := make([]*pile, shards)
	for i := range piles {
		piles[i] = &pile{}
	}
	for _, tour := range tours {
		cheapest := slices.MinFunc(piles, byCost)
		cheapest.tours, cheapest.cost = append(cheapest.tours, tour), cheapest.cost+tour.cost
	}
	// The first few trades gain nearly all that there is to gain.
	const maxTrades = 32
	for range maxTrades {
		if !trade(piles) {
			break
		}
	}

	split := Split{Shard: map[string]int{}}
	first := int(xxh3.HashString(test) % uint64(shards))
	var listing strings.Builder
	for i, p := range piles {
		shard := (first+i)%shards + 1
		for _, tour := range p.tours {
			split.Shard[tour.name] = shard
			fmt.Fprintln(&listing, tour.name, tour.cost, shard, shards)
		}
	}
	split.Digest = fmt.Sprintf("%016x", xxh3.HashString(listing.String()))
	return split
}

func byCost(a, b *pile) int { return cmp.Compare(a.cost, b.cost) }

// trade makes the swap of two tours that best relieves the dearest pile, and
// reports whether there was one.
func trade(piles []*pile) bool {
	dearest := slices.MaxFunc(piles, byCost)
	var (
		gain       int64
		partner    *pile
		give, take *pricedTour
	)
	for _, other := range piles {
		for i := range dearest.tours {
			for j := range other.tours {
				moved := dearest.tours[i].cost - other.tours[j].cost
				if g := min(moved, dearest.cost-other.cost-moved); g > gain {
					gain, partner, give, take = g, other, &dearest.tours[i], &other.tours[j]
				}
			}
		}
	}
	if partner == nil {
		return false
	}
	dearest.cost -= give.cost - take.cost
	partner.cost += give.cost - take.cost
	*give, *take = *take, *give
	return true
}
