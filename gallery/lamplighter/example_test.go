package lamplighter_test

import (
	"fmt"

	"github.com/tickshot/tickshot/gallery/lamplighter"
)

// These are the actions that its tours can hold and press.
func ExampleGame() {
	fmt.Println(lamplighter.Game().Actions)
	// Output: [up right down left undo confirm pause]
}
