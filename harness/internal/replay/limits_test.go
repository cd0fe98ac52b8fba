package replay

import (
	"bytes"
	"strings"
	"testing"
)

// The limits are lowered, since a replay at the real ones takes a gigabyte.
func TestLimits(t *testing.T) {
	whole, err := Decode(bytes.NewReader(sample(t)))
	must(t, err)
	events := len(whole.events)
	if _, err := decodeWithin(bytes.NewReader(sample(t)), events, maxBytes); err != nil {
		t.Error(err)
	}
	if _, err := decodeWithin(bytes.NewReader(sample(t)), events-1, maxBytes); err == nil || !strings.Contains(err.Error(), "has more than") {
		t.Errorf("too many events: got %v", err)
	}
	if _, err := decodeWithin(bytes.NewReader(sample(t)), events, 100); err == nil || !strings.Contains(err.Error(), "larger than any replay") {
		t.Errorf("too many bytes: got %v", err)
	}
}
