// Package shots lets a benchmark play a tour without the harness exporting its runner.
package shots

import "github.com/tickshot/tickshot/harness"

// PlayTo plays a tour as far as a named shot, and leaves the game's views ready
// to draw it. Package player sets it.
var PlayTo func(game harness.Game, tourFile, shot string, pass harness.Pass) error
