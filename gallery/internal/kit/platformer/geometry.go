// Package platformer is the gallery's kit for side-on games: bodies that land
// on blocks, a forgiving jump, and a camera that is eased by tick.
//
// Everything is plain integer data for a sim to keep, so it hashes and saves
// exactly. Whatever moves remembers where it was a tick ago, so a view can draw
// it between ticks and carry nothing from one frame to the next.
package platformer

import "github.com/tickshot/tickshot/sim"

// Texel is the number of units in one dot of a game's art. Lengths are in
// units, speeds in units a tick, and y runs downwards.
const Texel = 256

// A Vec is a place, a size or a velocity.
type Vec struct{ X, Y int }

// At returns a place given in texels.
func At(x, y int) Vec { return Vec{x * Texel, y * Texel} }

// A Rect is an area. Its right and bottom edges lie outside it.
type Rect struct{ Left, Top, Right, Bottom int }

// Area returns the rectangle with this top left corner and size, in texels.
func Area(x, y, w, h int) Rect {
	return Rect{x * Texel, y * Texel, (x + w) * Texel, (y + h) * Texel}
}

// Overlaps reports whether two areas share more than an edge.
func (r Rect) Overlaps(o Rect) bool { return r.sharesColumn(o) && r.sharesRow(o) }

func (r Rect) sharesColumn(o Rect) bool { return r.Left < o.Right && o.Left < r.Right }

func (r Rect) sharesRow(o Rect) bool { return r.Top < o.Bottom && o.Top < r.Bottom }

// A Track is a place now and a tick ago.
type Track struct{ Pos, Was Vec }

// Still returns a track that has not moved, for what has just been put in place.
func Still(at Vec) Track { return Track{at, at} }

// Rest plays a tick without moving. Call it while a game is paused, or frames
// would go on showing the last step over and over.
func (t *Track) Rest() { t.Was = t.Pos }

// Between returns the place, in texels, alpha of the way through the last tick.
func (t Track) Between(alpha float32) (x, y float32) {
	along := func(from, to int) float32 {
		return float32((float32(to) - float32(float32(to-from)*(1-sim.Clamp(alpha, 0, 1)))) / Texel)
	}
	return along(t.Was.X, t.Pos.X), along(t.Was.Y, t.Pos.Y)
}

// Approach moves a value towards a target by at most step.
func Approach(value, target, step int) int {
	return value + min(max(target-value, -step), step)
}
