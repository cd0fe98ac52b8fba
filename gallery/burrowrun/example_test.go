package burrowrun_test

import (
	"fmt"

	"github.com/tickshot/tickshot/gallery/burrowrun"
)

// These are the actions that its tours can hold and press.
func ExampleGame() {
	fmt.Println(burrowrun.Game().Actions)
	// Output: [up right down left confirm pause]
}
