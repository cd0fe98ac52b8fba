package fogsignal_test

import (
	"fmt"

	"github.com/tickshot/tickshot/gallery/fogsignal"
)

// These are the actions that its tours can hold and press.
func ExampleGame() {
	fmt.Println(fogsignal.Game().Actions)
	// Output: [up down left right horn pause confirm]
}
