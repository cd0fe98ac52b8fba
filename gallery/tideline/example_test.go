package tideline_test

import (
	"fmt"

	"github.com/tickshot/tickshot/gallery/tideline"
)

// These are the actions that its tours can hold and press.
func ExampleGame() {
	fmt.Println(tideline.Game().Actions)
	// Output: [up down left right turn-left turn-right zoom use eat fire rest pause confirm]
}
