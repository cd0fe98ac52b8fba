package live_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/tickshot/tickshot/harness/internal/live"
)

func TestATourIsShownAlikeHoweverItWasSaved(t *testing.T) {
	shown := func(source string) []live.Line {
		p := open(t, live.Config{Mode: live.TourMode, Plan: planOf(t, dot, walk), At: "walked", Source: []byte(source)})
		p.land()
		return p.outline.Lines
	}
	want := shown(walk)
	if len(want) != len(slices.Collect(strings.Lines(walk))) {
		t.Fatalf("the tour is shown as %+v", want)
	}
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(walk)
	if err != nil {
		t.Fatal(err)
	}
	for _, source := range []string{wide, "\ufeff" + strings.ReplaceAll(walk, "\n", "\r\n"), strings.ReplaceAll(walk, "\n", "\r")} {
		if got := shown(source); !slices.Equal(got, want) {
			t.Errorf("%q is shown as %+v", source, got)
		}
	}
}
