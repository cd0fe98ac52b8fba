// Package grid is the gallery's kit for games played on square cells.
//
// Logic snaps: a [Mover] is in its new cell on the tick that its move begins,
// and rules read only that cell. The slide between cells is worked out for each
// frame from the tick the move began, so a view has nothing to remember.
package grid

import "iter"

// A Cell is a column and a row, counted from the top left.
type Cell struct{ X, Y int }

// A Dir is one of the four ways out of a cell, or None.
type Dir int

// The directions, clockwise.
const (
	None Dir = iota
	Up
	Right
	Down
	Left
)

// Dirs returns the four directions, in the order that breaks ties.
func Dirs() [4]Dir { return [4]Dir{Up, Right, Down, Left} }

// Valid reports whether d is a direction or None, which a loaded one may not be.
func (d Dir) Valid() bool { return d >= None && d <= Left }

// String returns the name of the action that goes this way.
func (d Dir) String() string { return [...]string{"none", "up", "right", "down", "left"}[d] }

// Opposite returns the way back.
func (d Dir) Opposite() Dir { return [...]Dir{None, Down, Left, Up, Right}[d] }

// Step returns the next cell in a direction.
func (c Cell) Step(d Dir) Cell {
	return Cell{c.X + [...]int{0, 0, 1, 0, -1}[d], c.Y + [...]int{0, -1, 0, 1, 0}[d]}
}

// A Board holds a T for each cell of a rectangle.
type Board[T any] struct {
	Width, Height int
	Cells         []T // row by row
}

// Parse makes a board from rows of text, one byte a cell. It panics on ragged
// rows, which are a mistake in a game's source.
func Parse[T any](rows []string, cell func(at Cell, symbol byte) T) Board[T] {
	b := Board[T]{Height: len(rows)}
	for y, row := range rows {
		if b.Width = len(rows[0]); len(row) != b.Width {
			panic("grid: the row " + row + " is not as long as the first")
		}
		for x := range b.Width {
			b.Cells = append(b.Cells, cell(Cell{x, y}, row[x]))
		}
	}
	return b
}

// Contains reports whether c is on the board.
func (b Board[T]) Contains(c Cell) bool {
	return c.X >= 0 && c.Y >= 0 && c.X < b.Width && c.Y < b.Height
}

// At returns what is in a cell, or the zero T if it is off the board.
func (b Board[T]) At(c Cell) (v T) {
	if b.Contains(c) {
		v = b.Cells[c.Y*b.Width+c.X]
	}
	return v
}

// Set changes a cell. It does nothing off the board.
func (b Board[T]) Set(c Cell, v T) {
	if b.Contains(c) {
		b.Cells[c.Y*b.Width+c.X] = v
	}
}

// All yields every cell, row by row.
func (b Board[T]) All() iter.Seq2[Cell, T] {
	return func(yield func(Cell, T) bool) {
		for i, v := range b.Cells {
			if !yield(Cell{i % b.Width, i / b.Width}, v) {
				return
			}
		}
	}
}
