package raster

import (
	"testing"

	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/raster/internal/outline"
)

// The public constants are spelt out, so that the documentation names nothing internal.
func TestConstantsMatchTheirInternalTwins(t *testing.T) {
	for name, pair := range map[string][2]int{
		"MaxSide":   {MaxSide, display.MaxSide},
		"CapRound":  {int(CapRound), int(outline.CapRound)},
		"CapButt":   {int(CapButt), int(outline.CapButt)},
		"CapSquare": {int(CapSquare), int(outline.CapSquare)},
		"JoinRound": {int(JoinRound), int(outline.JoinRound)},
		"JoinMiter": {int(JoinMiter), int(outline.JoinMiter)},
		"JoinBevel": {int(JoinBevel), int(outline.JoinBevel)},
	} {
		if pair[0] != pair[1] {
			t.Errorf("%s is %d, and its twin %d", name, pair[0], pair[1])
		}
	}
}
