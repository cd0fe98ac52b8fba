package adapter

import (
	"slices"
	"testing"
)

func TestNeighboursAreFoundInPathsAndNotInProse(t *testing.T) {
	got := NeighboursIn("../a.py", "--data=../../b/c", `load("./../my art/%d.png", "..\\d\\e") // see ../docs`,
		`Join("..", "..", "f", name)`, "`../g`", `"..." + "../" + "a/../h" + "../.git"`)
	if want := []string{"../a.py", "../../b", "../my art", "../d", "../../f", "../g"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
