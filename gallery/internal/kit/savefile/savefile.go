// Package savefile writes a game's state as JSON with its title and a format
// number, and refuses a save that it could not play.
package savefile

import (
	"encoding/json"
	"fmt"
)

type file[T any] struct {
	Format int
	Title  string // games share field names, so one would take another's save for its own
	Game   T
}

// A Kind is one game's saves.
type Kind[T any] struct {
	Title    string
	Format   int           // the newest that the game reads, and the one it writes
	Playable func(*T) bool // reports whether a loaded state is safe to play and draw
}

// Save returns a state's bytes.
func (k Kind[T]) Save(state *T) ([]byte, error) {
	return json.Marshal(file[T]{k.Format, k.Title, *state})
}

// Load replaces a state, or returns an error and leaves it alone.
func (k Kind[T]) Load(state *T, data []byte) error {
	var f file[T]
	err := json.Unmarshal(data, &f)
	switch {
	case f.Format > k.Format:
		return fmt.Errorf("the save has format %d, and this %s reads up to %d: upgrade it", f.Format, k.Title, k.Format)
	case err != nil:
		return fmt.Errorf("the save is damaged; start a new game: %w", err)
	case f.Format < 1 || f.Title != k.Title || !k.Playable(&f.Game):
		return fmt.Errorf("the save is damaged, and does not hold a game of %s; start a new game", k.Title)
	}
	*state = f.Game
	return nil
}
