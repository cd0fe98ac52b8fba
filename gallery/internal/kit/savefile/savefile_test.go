package savefile

import (
	"errors"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/gallery/internal/kit/gametest"
)

type toy struct{ Lives int }

var toys = Kind[toy]{Title: "Toy", Format: 2, Playable: func(y *toy) bool { return y.Lives > 0 }}

func (y *toy) Save() ([]byte, error)  { return toys.Save(y) }
func (y *toy) Load(data []byte) error { return toys.Load(y, data) }

func TestABadSaveIsRefusedAndChangesNothing(t *testing.T) {
	for data, want := range map[string]string{
		`{"Format":3,"Title":"Toy","Game":"of another shape"}`: "upgrade",
		`{"Format":2,"Title":"Toy","Game":{"Lives":`:           "damaged; start a new game",
		`{"Format":2,"Title":"Toy","Game":{"Lives":0}}`:        "does not hold a game of Toy",
		`{"Format":2,"Title":"Kite","Game":{"Lives":1}}`:       "does not hold a game of Toy",
		`{"Title":"Toy","Game":{"Lives":1}}`:                   "does not hold a game of Toy",
	} {
		y := toy{7}
		if err := y.Load([]byte(data)); err == nil || !strings.Contains(err.Error(), want) || y.Lives != 7 {
			t.Errorf("%s gave %v and %+v, want %q and no change", data, err, y, want)
		}
	}
}

type fullDisk struct{ gametest.Storage }

func (fullDisk) Write(string, []byte) error { return errors.New("no room") }

func TestASlotSaysWhatHappened(t *testing.T) {
	slot, y := Slot{Storage: gametest.Storage{}, Saved: "Saved.", Loaded: "Loaded."}, toy{1}
	if said := slot.Load(&y); slot.Filled() || !strings.HasPrefix(said, "Not loaded: ") {
		t.Errorf("an empty slot said %q", said)
	}
	if said := slot.Save(&toy{3}); !slot.Filled() || said != "Saved." {
		t.Errorf("saving said %q", said)
	}
	if said := slot.Load(&y); y.Lives != 3 || said != "Loaded." {
		t.Errorf("loading said %q, and gave %+v", said, y)
	}
	if said := (Slot{Storage: fullDisk{}}).Save(&y); said != "Not saved: no room" {
		t.Errorf("a full disk said %q", said)
	}
}
