package driver

import (
	"fmt"
	"strings"

	"github.com/tickshot/tickshot/sim"
)

// Glancer is a [Driver] that can do the cheap half of a frame.
type Glancer interface {
	// Glance presents the views, and has none of them draw.
	Glance(alpha float32) error
}

// Reloader is a headless [Driver] that can move its state to a new boot.
type Reloader interface {
	// Reload saves the game, boots another and loads the save into that. The
	// run's storage and the input that is held stay as they were.
	Reload() error
}

// Stacker is a [Driver] that knows which of its views lies over which.
type Stacker interface {
	// Views names the views in the order that they draw.
	Views() []string
}

// Watch says from when to hash the sim round every call to a view, which is slow.
type Watch struct{ From int64 }

// Meddling is the error of a watched view that changed the sim.
type Meddling struct {
	View, Method string
	Fields       []string
}

func (m Meddling) Error() string {
	return fmt.Sprintf("view %s changed %s in its %s", m.View, ListFields(m.Fields), m.Method)
}

// ChangedFields names the fields that differ between two states, in order.
func ChangedFields(before, after sim.State) (names []string) {
	a, b := before.Fields, after.Fields
	for len(a)+len(b) > 0 {
		switch {
		case len(b) == 0 || len(a) > 0 && a[0].Name < b[0].Name:
			names, a = append(names, a[0].Name), a[1:]
		case len(a) == 0 || b[0].Name < a[0].Name:
			names, b = append(names, b[0].Name), b[1:]
		default:
			if a[0] != b[0] {
				names = append(names, a[0].Name)
			}
			a, b = a[1:], b[1:]
		}
	}
	return names
}

// ListFields spells the first few names for a message: "field x", "fields x, y".
func ListFields(names []string) string {
	const shown = 8
	list := strings.Join(names[:min(len(names), shown)], ", ")
	switch {
	case list == "":
		return "the state's hash"
	case len(names) == 1:
		return "field " + list
	case len(names) > shown:
		return fmt.Sprintf("fields %s and %d more", list, len(names)-shown)
	}
	return "fields " + list
}
