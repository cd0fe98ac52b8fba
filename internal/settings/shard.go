package settings

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tickshot/tickshot/internal/outcome"
)

// A Shard is part Index, from 1, of Count. The zero Shard is a whole suite.
type Shard struct{ Index, Count int }

// IsSet reports whether the suite is split, even if into one shard.
func (s Shard) IsSet() bool { return s.Count > 0 }

// Leads reports whether this process reports what belongs to no run: orphans
// and mistakes in tours.
func (s Shard) Leads() bool { return s.Index <= 1 }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

func parseShard(value string) (Shard, error) {
	if strings.TrimSpace(value) == "" {
		return Shard{}, nil
	}
	before, after, _ := strings.Cut(value, "/")
	index, indexErr := strconv.Atoi(strings.TrimSpace(before))
	count, countErr := strconv.Atoi(strings.TrimSpace(after))
	var advice string
	switch {
	case indexErr != nil || countErr != nil:
		advice = "set it to i/n, such as 2/3 for the second of three shards, or unset it to play every run"
	case count < 1 || count > outcome.MaxShards:
		advice = fmt.Sprintf("the number of shards must be from 1 to %d", outcome.MaxShards)
	case index < 1 || index > count:
		advice = fmt.Sprintf("shards count from 1, so set it to one of 1/%d to %[1]d/%[1]d", count)
	default:
		return Shard{index, count}, nil
	}
	return Shard{}, fmt.Errorf("TICKSHOT_SHARD is %q: %s", value, advice)
}
