package tour

import (
	"strings"
	"testing"
)

func TestDrawOfAShot(t *testing.T) {
	for line, c := range map[string]struct {
		ticks     int64
		rewritten string
	}{
		"shot a":                               {0, "shot a draw 7"},
		"shot a DRAW 0.5s # why":               {30, "shot a draw 7"},
		`shot a subjects "draw" b tolerance 0`: {0, `shot a subjects "draw" b draw 7 tolerance 0`},
		"shot a subjects b draw 3 tolerance 0": {3, "shot a subjects b draw 7 tolerance 0"},
	} {
		parsed, mistakes := parse("t", "t.tour", []byte(line), Vocabulary{TickRate: 60})
		if mistakes != nil {
			t.Fatal(mistakes)
		}
		if step := parsed.Steps[0]; step.Draw != c.ticks || step.SourceDrawing(7) != c.rewritten {
			t.Errorf("%s: draws %d, and is rewritten as %s", line, step.Draw, step.SourceDrawing(7))
		}
	}
}

func TestDrawMistakes(t *testing.T) {
	for words, want := range map[string]string{
		"draw": "ends too soon", "draw 0": "less than one tick", "draw all": "not a length", "draw 1 draw 2": `unexpected "draw"`,
		"draw 2 subjects p": `unexpected "subjects" (write: shot NAME [subjects NAME...] [draw`, "tolerance 0 draw 2": "draw comes before tolerance",
	} {
		if _, mistakes := parse("t", "t.tour", []byte("shot a "+words), Vocabulary{TickRate: 60}); len(mistakes) != 1 || !strings.Contains(mistakes[0].Cause, want) {
			t.Errorf("%q: got %v, want %q", words, mistakes, want)
		}
	}
}
