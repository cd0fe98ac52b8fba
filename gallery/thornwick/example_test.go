package thornwick_test

import (
	"fmt"

	"github.com/tickshot/tickshot/gallery/thornwick"
)

// These are the actions that its tours can hold and press.
func ExampleGame() {
	fmt.Println(thornwick.Game().Actions)
	// Output: [up down left right use pause confirm]
}
