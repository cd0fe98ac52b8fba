package pierpressure_test

import (
	"fmt"

	"github.com/tickshot/tickshot/gallery/pierpressure"
)

// These are the actions that its tours can hold and press.
func ExampleGame() {
	fmt.Println(pierpressure.Game().Actions)
	// Output: [up right down left work confirm pause]
}
