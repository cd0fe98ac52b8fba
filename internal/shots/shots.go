// Package shots lets benchmarks and audits play a tour without the harness exporting its runner.
package shots

import (
	"image"

	"github.com/tickshot/tickshot/harness"
)

// PlayTo plays a tour as far as a named shot, and leaves the game's views ready
// to draw it. Package player sets it.
var PlayTo func(game harness.Game, tourFile, shot string, pass harness.Pass) error

// Play plays a whole tour, and gives capture each picture, which lasts only for
// that call. Package player sets it.
var Play func(game harness.Game, tourFile string, pass harness.Pass, capture func(file string, img *image.NRGBA)) (Played, error)

// Played says how much a tour played.
type Played struct {
	Ticks int64
	Idle  int64 // the ticks with no input at all
}
