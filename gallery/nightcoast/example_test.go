package nightcoast_test

import (
	"fmt"

	"github.com/tickshot/tickshot/gallery/nightcoast"
)

// These are the actions that its tours can hold and press.
func ExampleGame() {
	fmt.Println(nightcoast.Game().Actions)
	// Output: [up down left right use flare pause confirm]
}
