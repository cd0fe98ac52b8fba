package suite

import (
	"fmt"
	"maps"
	"slices"
	"testing"
)

func loads(split Split, costs map[string]int64, shards int) []int64 {
	sums := make([]int64, shards)
	for name, cost := range costs {
		sums[split.Shard[name]-1] += cost
	}
	return sums
}

func TestSplitIsEvenWhereDearestFirstIsNot(t *testing.T) {
	costs := map[string]int64{"a": 3, "b": 3, "c": 2, "d": 2, "e": 2}
	if got := loads(NewSplit("T", costs, 2), costs, 2); !slices.Equal(got, []int64{6, 6}) {
		t.Errorf("the shards cost %v", got)
	}
}

func TestSplitOfManyToursIsEvenAndRepeats(t *testing.T) {
	costs := map[string]int64{}
	for i := range int64(300) {
		costs[fmt.Sprint("tour", i)] = 2000 + i*i%37*1000 // many are equal
	}
	for _, shards := range []int{1, 2, 3, 8, 20} {
		split := NewSplit("T", costs, shards)
		if sums := loads(split, costs, shards); slices.Max(sums) > slices.Min(sums)*101/100 {
			t.Errorf("%d shards cost %v", shards, sums)
		}
		if again := NewSplit("T", costs, shards); !maps.Equal(split.Shard, again.Shard) || split.Digest != again.Digest {
			t.Errorf("two splits into %d differ", shards)
		}
	}
}

func TestDigestTellsSplitsApart(t *testing.T) {
	digests := map[string]bool{}
	for _, costs := range []map[string]int64{{"a": 5, "b": 2}, {"a": 5, "b": 3}, {"a": 5, "c": 2}, {"a": 5}} {
		digests[NewSplit("T", costs, 2).Digest], digests[NewSplit("T", costs, 3).Digest] = true, true
	}
	if len(digests) != 8 {
		t.Errorf("8 splits have %d digests", len(digests))
	}
}

func TestSmallTestsSpreadOverTheShards(t *testing.T) {
	used := map[int]bool{}
	for i := range 40 {
		used[NewSplit(fmt.Sprint("Test", i), map[string]int64{"only": 1}, 4).Shard["only"]] = true
	}
	if len(used) != 4 {
		t.Errorf("they fell to %v", used)
	}
}
