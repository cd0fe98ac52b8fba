package acornrooftops_test

import (
	"fmt"

	"github.com/tickshot/tickshot/gallery/acornrooftops"
)

// These are the actions that its tours can hold and press.
func ExampleGame() {
	fmt.Println(acornrooftops.Game().Actions)
	// Output: [left right jump up down confirm pause]
}
